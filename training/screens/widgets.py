"""The small parts that applications are made of, as HTML in a pane's style."""

from collections.abc import Callable

from . import corpus, icons, tokens
from .controls import control
from .style import Style, css, hue, mix

Part = Callable[[Style], str]


def text(style: Style, content: str | None = None, extra: str = "") -> str:
    return f'<span style="{style.emphasis()};{extra}">{content or style.label()}</span>'


def row(*parts: str, gap: float = 0.5, extra: str = "") -> str:
    return f'<div class="row" style="gap:{gap:.2f}em;{extra}">{"".join(parts)}</div>'


def several(style: Style, part: Part, low: int, high: int) -> list[str]:
    return [part(style) for _ in range(style.random.randint(low, high))]


def padding_of(style: Style) -> str:
    return f"padding:{style.random.uniform(0, 0.5):.2f}em {style.random.uniform(0.2, 1):.2f}em"


def button(style: Style) -> str:
    random, accent = style.random, css(style.accent)
    look = random.choice((
        f"background:{accent};color:{css(style.background)}",
        f"background:{css(hue(random, 0.4))};color:#fff",
        f"border:{style.rule()};background:{style.shade(0.08)}",
        f"border:1px solid {accent};color:{accent}",
        f"border:2px outset {style.shade(0.2)};outline:1px dotted;outline-offset:-5px",
        f"background:linear-gradient({style.shade(0)},{style.shade(0.2)});border:{style.rule()}",
    ))  # fmt: skip
    parts = [icons.icon(style)] * style.chance(0.25) + [f"<span>{style.label()}</span>"]
    parts += [icons.chevron(style)] * style.chance(0.15)
    return row(*parts, gap=0.35, extra=f"{look};{padding_of(style)};border-radius:{style.radius}px")


def badge(style: Style) -> str:
    random, colour = style.random, hue(style.random, 0.45)
    content = random.choice((tokens.count(random), style.label(), corpus.word(random)))
    look = random.choice((
        f"background:{css(colour)};color:#fff",
        f"background:{css(mix(style.background, colour, 0.2))}",
        f"border:1px solid {css(colour)}",
    ))  # fmt: skip
    shape = f"border-radius:{random.choice((3, 20))}px;padding:0 .45em;font-size:.85em"
    return f'<span style="display:inline-block;{look};{shape}">{content}</span>'


def field(style: Style) -> str:
    random = style.random
    value = random.choice((style.token(), style.token(), style.label(), tokens.count(random), ""))
    if style.chance(0.03):
        value = "•" * random.randint(4, 12)
    if style.chance(0.12):
        value = f'<span style="{style.selection()}">{value}</span>'
    value = f"<span>{value}{style.caret() * style.chance(0.25)}&#8203;</span>"
    before = icons.icon(style, like="search|magn") * style.chance(0.15)
    after = f'<span class="far">{icons.chevron(style)}</span>' * style.chance(0.35)
    edge = random.choice(
        (style.rule(), f"1px solid {style.shade(0.6)}", f"2px solid {css(style.accent)}")
    )
    look = f"{random.choice(('border', 'border', 'border-bottom'))}:{edge}"
    size = f"min-width:{random.uniform(3, 14):.0f}em;padding:{random.uniform(0, 0.4):.2f}em "
    size += (
        f"{random.uniform(0.1, 0.7):.2f}em;border-radius:{style.radius * ('bottom' not in look)}px"
    )
    faint = f"color:{style.shade(0.45)}" * style.chance(0.2)
    return row(before, value, after, gap=0.3, extra=f"{look};{size};{faint}")


def choice(style: Style) -> str:
    kind = style.random.choice(("checkbox", "checkbox", "radio", "switch"))
    picture = icons.icon(style) * style.chance(0.15)
    return row(control(style, kind), picture, text(style), gap=style.random.uniform(0.2, 0.8))


def slider(style: Style) -> str:
    share, side = style.random.randint(5, 90), round(style.size)
    track = f"linear-gradient(90deg,{css(style.accent)} {share}%,{style.shade(0.2)} 0)"
    knob = (
        f"margin:-{side // 2 - 2}px 0 0 {share}%;width:{side}px;height:{side}px;border-radius:50%"
    )
    thumb = f'<div style="{knob};background:{css(style.accent)}"></div>' * style.chance(0.6)
    height = 4 if thumb else style.random.choice((2, 4, 8, 14))
    return f'<div style="width:9em;height:{height}px;background:{track}">{thumb}</div>'
