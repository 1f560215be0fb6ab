"""The larger parts of applications: forms, toolbars, trees, tables and lists."""

import string
from collections.abc import Callable
from html import escape

from . import charts, emblems, icons, measures, tokens, typography
from .controls import control, marked
from .prose import caption, heading, prose, turned
from .style import Style, css
from .widgets import Part, badge, button, choice, field, padding_of, row, several, slider, text


def form(style: Style) -> str:
    def entry(style: Style) -> str:
        name = text(style, style.label() + style.random.choice(("", ":", ":", " *")))
        return style.random.choice((
            lambda: row(name, field(style), button(style) * style.chance(0.3)),
            lambda: row(name, field(style), *several(style, icons.tool, 1, 2), gap=0.2),
            lambda: row(name, field(style), choice(style) * style.chance(0.3)),
            lambda: row(*several(style, choice, 1, 3), gap=style.random.uniform(0.6, 2)),
            lambda: row(*several(style, choice, 1, 2), gap=style.random.uniform(0.6, 2)),
            lambda: row(name, slider(style), text(style, tokens.count(style.random))),
            lambda: row(*several(style, button, 1, 4)),
        ))()  # fmt: skip

    gap = style.random.uniform(0.1, 0.7)
    entries = (
        f'<div class="column" style="gap:{gap:.2f}em">{"".join(several(style, entry, 3, 7))}</div>'
    )
    if style.chance(0.5):
        return entries
    frame = f"all:revert;border:{style.rule()};border-radius:{style.radius}px;padding:.3em .6em"
    return (
        f'<fieldset style="{frame}"><legend style="all:revert">'
        f"{style.label()}</legend>{entries}</fieldset>"
    )


def toolbar(style: Style) -> str:
    def divider(style: Style) -> str:
        return f'<span style="border-left:1px solid {style.shade(0.4)};height:1.2em"></span>'

    def tab(style: Style) -> str:
        close = icons.icon(style, 0.7, "^(close|x|dismiss)") * style.chance(0.5)
        edge = f"border-{style.random.choice(('bottom', 'right', 'top'))}:{style.rule()}"
        return row(
            icons.icon(style) * style.chance(0.4),
            text(style),
            close,
            extra=f"{edge};{padding_of(style)}",
        )

    def menu(style: Style) -> str:
        return f"<span>{text(style)}{icons.chevron(style) * style.chance(0.3)}</span>"

    kinds = style.random.choice((
        (menu,), (tab,), (icons.icon,) * 5 + (divider, menu), (button, field, icons.icon, badge),
        (icons.tool, icons.tool, menu, field),
        (menu, icons.icon, icons.dot, divider, lambda s: text(s, s.token())),
    ))  # fmt: skip
    parts = [style.random.choice(kinds)(style) for _ in range(style.random.randint(4, 12))]
    fill = f"background:{style.shade(style.random.choice((0, 0.06, 0.12)))};padding:.2em"
    return row(*parts, gap=style.random.uniform(0.4, 1.6), extra=fill)


def title_bar(style: Style) -> str:
    """Of a window or of a phone."""
    names = (
        "chrome-minimize",
        style.random.choice(("chrome-maximize", "chrome-restore")),
        "chrome-close",
    )
    buttons = [icons.named("codicon", name, style.size * 1.15, "currentColor") for name in names]
    status = [icons.icon(style, like=kind) for kind in ("wifi", "signal|cellular", "battery")]
    start, end = style.random.choice((
        (icons.icon(style) + " " + style.label(), row(*buttons, gap=2)),
        *[(f"{icons.window_lights(style)} {style.label() * style.chance(0.5)}", style.label())] * 2,
        (f"{tokens.clock(style.random)[:5]} {icons.icon(style)}",
         row(*status, f"<span>{style.random.randint(5, 100)}%</span>", gap=0.2)),
    ))  # fmt: skip
    return row(f"<span>{start}</span>", f'<span class="far">{end}</span>', extra="min-width:22em")


def tree(style: Style) -> str:
    random, depth, rows = style.random, 0, []
    height, has_icons, has_boxes = random.uniform(1.2, 2), style.chance(0.7), style.chance(0.4)
    guide = f"border-left:1px {random.choice(('dotted', 'solid'))} {style.shade(0.4)}"
    indent = (
        f'<span style="align-self:stretch;margin-left:.4em;width:.5em;'
        f'{guide * style.chance(0.5)}"></span>'
    )
    twig = f'<span style="width:.5em;{guide.replace("left", "top")}"></span>' * style.chance(0.2)
    opener = random.choice(("(chevron|caret|triangle)-(down|right)", "(plus|minus)-(box|square)"))
    for _ in range(random.randint(4, 14)):
        depth = random.randint(0, min(depth + 1, 3))
        name = escape(tokens.file_name(random)) if style.chance(0.3) else style.label()
        whole, part = (style.selection() * style.chance(0.08) for _ in "12")
        rows.append(row(
            indent * depth,
            icons.icon(style, 0.75, opener) * style.chance(0.5),
            twig,
            control(style, "checkbox") if has_boxes else "",
            icons.icon(style) * has_icons,
            f'<span style="{part}">{name}</span>',
            (
                f'<span class="far">'
                f'{random.choice((badge, icons.icon, _keys))(style)}</span>'
            ) * style.chance(0.3),
            gap=0.1 + style.seed / 4, extra=f"height:{height:.2f}em;{whole}",
        ))  # fmt: skip
    return "".join(rows)


def _keys(style: Style) -> str:
    start = style.random.choice(("Ctrl+", "Ctrl+Shift+", "Alt+", "⌘", "⇧⌘", "⌥⌘", "F"))
    return text(style, start + style.random.choice("ABCDEFGIKLNOPSTVWXZ1230/,"))


def _trend(style: Style) -> str:
    return (
        f"{style.random.choice('▲▼▲▼▲▼↑↓')} "
        f"{style.random.uniform(0, 40):.1f}{style.random.choice('%%% ')}"
    )


def table(style: Style) -> str:
    random = style.random

    def value(maker: Callable) -> Part:
        return lambda style: escape(maker(random))

    kinds: tuple[Part, ...] = (
        *[value(tokens.count), value(tokens.amount), Style.label, Style.token] * 3,
        *map(value, (tokens.date, tokens.file_name, tokens.clock)), badge,
        lambda s: escape(random.choice("+-<>=*/?%#~–—–--ABCCDFGMNOSXYx✓✗")),
        _trend, _trend, _trend,
        lambda s: f"{random.choice((icons.icon, icons.dot))(s)} {s.label()}",
        lambda s: " ".join(several(s, icons.icon, 1, 4)),
        icons.tool,
        lambda s: charts.plot(s, s.size * 5, s.size * 1.1),
        lambda s: control(s, "checkbox"),
    )  # fmt: skip
    columns = [
        (random.choice(kinds), random.choice(("left", "left", "right", "center")), style.emphasis())
        for _ in range(random.randint(3, 8))
    ]
    sides = random.choice(
        ("border", "border", "border-bottom", "border-bottom", "border-right", "x")
    )
    cell = f"{padding_of(style)};{sides}:{style.rule()};line-height:{random.uniform(1.1, 1.5):.2f}"
    letters = iter(string.ascii_uppercase[random.choice((0, 0, 6, 12, 18)) :])
    is_a_sheet = style.chance(0.25)
    heads = (
        f'<td style="{cell};font-weight:{600 if style.seed < 0.6 else 400};text-align:{side}">'
        f"{next(letters) if is_a_sheet else style.label()} "
        f"{icons.chevron(style) * style.chance(0.15)}</td>"
        for _, side, _ in columns
    )
    rows = [f'<tr style="background:{style.shade(0.1)}">{"".join(heads)}</tr>']
    for _ in range(random.randint(3, 9)):
        cells = (
            f'<td style="{cell};text-align:{side};{look}">{make(style) * style.chance(0.93)}</td>'
            for make, side, look in columns
        )
        rows.append(f'<tr style="{style.selection() * style.chance(0.08)}">{"".join(cells)}</tr>')
    return f'<table class="plain">{"".join(rows)}</table>'


def settings(style: Style) -> str:
    random = style.random
    kind = random.choice(("switch", "switch", "switch", "checkbox", "radio"))
    has_icons, padding = style.chance(0.5), random.uniform(0.2, 0.7)
    zoom = random.choice((1, 1, 1.3, 1.7))  # A switch may be far larger than its label.

    def entry(style: Style) -> str:
        detail = f'<div style="font-size:.82em;color:{style.shade(0.55)}">{style.label()}</div>'
        ending = random.choice((
            *[control(style, kind, zoom)] * 4, "", icons.chevron(style), icons.chevron(style),
            text(style) + " " + icons.chevron(style),
            marked(icons.named("mdi", "check", style.size * 1.3, css(style.accent)), True),
        ))  # fmt: skip
        return row(
            random.choice((icons.icon, icons.avatar))(style) * has_icons,
            f"<div>{style.label()}{detail * style.chance(0.4)}</div>",
            f'<span class="far">{ending}</span>', icons.icon(style) * (style.seed < 0.15),
            gap=0.8, extra=f"padding:{padding:.2f}em;border-bottom:{style.rule()};max-width:26em",
        )  # fmt: skip

    return "".join(several(style, entry, 3, 7))


def cards(style: Style) -> str:
    random = style.random

    def card(style: Style) -> str:
        unit = f'<span style="font-size:.65em">{random.choice(("ms", " GB", "%", "", ""))}</span>'
        figure = escape(random.choice((tokens.count, tokens.amount))(random))
        strong = (
            f"font-size:{random.uniform(1.1, 1.5):.2f}em;font-weight:800;color:{css(style.accent)}"
        )
        measures = (
            f'<span style="{strong}">{tokens.count(random)}{unit}</span> {style.label()}'
            for _ in "123"
        )
        body = random.choice((
            f"<div>{'<br>'.join(measures)}</div>",
            f'<div style="font-size:{random.uniform(1.2, 2.6):.1f}em">{figure}{unit}</div>',
            row(icons.avatar(style), text(style), badge(style)),
            f'<div style="height:4em;background:{icons.photograph(random)}"></div>',
            charts.plot(style, 110, 30), icons.icon(style, random.uniform(1.5, 4)),
        ))  # fmt: skip
        look = random.choice(
            (
                f"border:{style.rule()}",
                f"background:{style.shade(0.07)}",
                "box-shadow:0 1px 4px #0005",
            )
        )
        shape = f"padding:.6em;border-radius:{min(style.radius, 10)}px"
        return (
            f'<div style="{look};{shape}">{text(style)}{body}<div>'
            f"{text(style, _trend(style) * style.chance(0.3))}</div></div>"
        )

    return row(*several(style, card, 2, 5), gap=0.8)


PARTS: dict[Part, float] = {
    form: 5, toolbar: 4, tree: 3, table: 3.5, prose: 7, heading: 2, settings: 3.2, cards: 1.5,
    title_bar: 1.5, charts.barcode: 0.15, charts.chart: 0.8, caption: 0.35, turned: 0.45,
    typography.typeset: 3, typography.contents: 0.3, typography.display: 0.3, emblems.counts: 0.6,
    emblems.initials: 0.5, emblems.steps: 0.4, emblems.keys: 0.3, emblems.grid: 0.3,
    measures.measure: 1.5, measures.tallies: 0.7, measures.opening: 0.15, typography.banner: 0.6,
}  # fmt: skip
