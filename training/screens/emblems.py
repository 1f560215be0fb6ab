"""One or two characters within a shape: counts, initials, steps, keys and the cells of a grid."""

import calendar

from . import icons
from .style import Style, css, hue, mix
from .widgets import row, text

_LETTERS = "ABCDEFGHJKLMNPQRSTUVWYZ"  # Within a shape, I, O and X look like icons and controls.
_CENTRED = "display:inline-flex;align-items:center;justify-content:center;flex:none;line-height:1"


def _shaped(content: str, side: float, look: str) -> str:
    size = f"min-width:{side:.2f}em;height:{side:.2f}em;padding:0 {0.3 * (len(content) > 2)}em"
    return f'<span style="{_CENTRED};box-sizing:border-box;{size};{look}">{content}</span>'


def _fill(style: Style) -> str:
    colour = hue(style.random, style.random.uniform(0.3, 0.5), style.random.choice((0, 0.7, 0.9)))
    return style.random.choice((
        *[f"background:{css(colour)};color:#fff"] * 3,
        f"background:{css(mix(style.background, colour, 0.25))}",
        f"border:{style.random.choice((1, 1, 2))}px solid {css(colour)}",
    ))  # fmt: skip


def _lettering(style: Style, least: float, most: float) -> str:
    size = max(style.random.uniform(least, most), 9.5 / style.size)
    return f"font-size:{size:.2f}em;font-weight:{style.random.choice((400, 400, 600, 700))}"


def counts(style: Style) -> str:
    """A list of folders or channels, each with its number of unread items."""
    random = style.random
    look = f"{_lettering(style, 0.7, 1)};border-radius:{random.choice((3, 99, 99, 99))}px"
    side, place = random.uniform(1.35, 1.9), random.choice(("", "margin-left:auto"))

    def entry() -> str:
        number = str(random.randint(0, random.choice((9, 9, 9, 60))))
        number = "99+" if style.chance(0.05) else number
        badge = _shaped(number, side, f"{look};{_fill(style)};{place}") * style.chance(0.8)
        name = text(style) if style.chance(0.85) else icons.icon(style, 1.4)
        return row(name, badge, gap=random.uniform(0.3, 1), extra="padding:.2em;max-width:18em")

    return "".join(entry() for _ in range(random.randint(2, 5)))


def initials(style: Style) -> str:
    """People without a picture, files with a status, or grades."""
    random = style.random
    is_small = style.chance(0.45)
    side = random.uniform(1.3, 1.7) if is_small else random.uniform(1.9, 2.8)
    look = _lettering(style, *((0.7, 1) if is_small else (0.9, 1.4)))
    look += f";border-radius:{random.choice((2, 4, 99) if is_small else (6, 99, 99))}px"

    def entry() -> str:
        letters = "".join(random.choices(_LETTERS, k=1 if is_small else random.randint(1, 2)))
        name = text(style) * (style.seed < 0.7)
        return row(_shaped(letters, side, f"{look};{_fill(style)}"), name, extra="padding:.2em")

    entries = [entry() for _ in range(random.randint(2, 4))]
    return "".join(entries) if style.chance(0.6) else row(*entries, gap=random.uniform(0.3, 2))


def steps(style: Style) -> str:
    """The steps of a form, or the pages of a list."""
    random = style.random
    first, side = random.choice((1, 1, random.randint(1, 30))), random.uniform(1.5, 2.5)
    shape = f"{_lettering(style, 0.85, 1.1)};border-radius:{random.choice((0, 4, 99, 99))}px"
    usual = random.choice((_fill(style), f"border:{style.rule()}", "border:2px solid"))
    between = random.choice(("", "", f'<span style="width:3em;border-top:{style.rule()}"></span>'))
    parts = (
        _shaped(str(number), side, f"{shape};{_fill(style) if style.chance(0.25) else usual}")
        + (text(style) if style.seed < 0.3 else "")
        for number in range(first, first + random.randint(3, 8))
    )
    return row(between.join(parts), gap=random.choice((0, 0.3, random.uniform(0.4, 2))))


def keys(style: Style) -> str:
    random = style.random
    edge = style.shade(random.uniform(0.25, 0.8))
    look = f"border:1px solid {edge};border-radius:{random.randint(2, 6)}px"
    look += f";box-shadow:0 {random.randint(0, 2)}px {edge};background:{style.shade(0.06)}"
    names = random.choices((*_LETTERS, *"123456789", "Ctrl", "Alt", "Esc", "F5", "⌘", "⇧"), k=6)
    side = random.uniform(1.4, 2.3)
    caps = [_shaped(name, side, look) for name in names[: random.randint(2, 6)]]
    joint = "<span>+</span>" * (len(caps) < 4 and style.chance(0.6))
    return row(text(style) * style.chance(0.6), joint.join(caps), gap=random.uniform(0.2, 1.2))


def grid(style: Style) -> str:
    """A month, or a puzzle's ruled squares."""
    random = style.random
    if is_a_month := style.chance(0.5):
        weeks = calendar.monthcalendar(random.randint(2000, 2030), random.randint(1, 12))
        rows = [list("MTWTFSS"), *([str(day or "") for day in week] for week in weeks)]
    else:
        signs = [*random.choice(("123456789", "0123456789", _LETTERS + "IOX")), "", ""]
        rows = [random.choices(signs, k=6) for _ in range(4)]
    rule = random.choice((style.rule(), "1px solid", "none" if is_a_month else style.rule()))
    side, size = random.uniform(1.5, 2.4), _lettering(style, 0.9, 1 if is_a_month else 1.6)

    def cell(content: str) -> str:
        look = f"{_fill(style)};border-radius:99px" * bool(content and style.chance(0.05))
        return f'<td style="border:{rule};padding:0">{_shaped(content, side, look)}</td>'

    body = "".join(f"<tr>{''.join(map(cell, own))}</tr>" for own in rows)
    return f'<table class="plain" style="{size}">{body}</table>'
