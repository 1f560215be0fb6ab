"""A whole screen: panes of applications, editors and terminals, with things on top of them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from . import charts, corpus, icons, libraries, prose, views
from .editor import editor
from .fonts import WINDOWS, Fonts
from .style import Style, css, hue
from .terminal import terminal

_SIZES = (10, 11, 11, 12, 12, 12, 13, 13, 13, 13, 14, 14, 14, 14, 15, 16, 16, 16, 17, 18, 20)

Pane = tuple[int, int, int, int]


@dataclass(frozen=True)
class Screen:
    width: int
    height: int
    html: str
    sheets: list[str]
    root: str


def window_at(scale: float) -> tuple[int, int]:
    """Its width and height. `scale` is the device's pixels for each CSS pixel."""
    return round(160 / scale**0.6) * 8, round(112 / scale**0.6) * 8


def compose(random: Random, scale: float, is_hinted: bool, kept_out: bool) -> Screen:
    width, height = window_at(scale)
    fonts = Fonts(random, kept_out, {})
    library = random.choice(libraries.KEPT_OUT if kept_out else libraries.TRAINING)
    library = library if random.random() < 0.3 else None
    if library:
        fonts.sheets[libraries.sheet_of(library, random)] = None
    parts = []
    for pane in _panes(random, (0, 0, width, height), 0):
        style = Style.pick(random, fonts, corpus.pick_language(random), _SIZES)
        if is_hinted and not kept_out and style.language == "en" and style.chance(0.4):
            name, size = random.choice(WINDOWS)
            style = replace(style, font=f"'{name}'", size=size)
        parts.append(_pane(style, pane, library, scale))
    parts += _overlays(replace(style, language="en"), width, height)
    root = random.choice(library.roots) if library else ""
    return Screen(width, height, "".join(parts), list(fonts.sheets), root)


def _panes(random: Random, pane: Pane, depth: int) -> Iterator[Pane]:
    x, y, width, height = pane
    if depth > 2 or width * height < 150_000 or (depth == 2 and random.random() < 0.5):
        yield pane
    elif width > 1.5 * height or (width > 700 and random.random() < 0.6):
        cut = int(width * random.uniform(0.35, 0.65))
        yield from _panes(random, (x, y, cut, height), depth + 1)
        yield from _panes(random, (x + cut, y, width - cut, height), depth + 1)
    else:
        cut = int(height * random.uniform(0.3, 0.7))
        yield from _panes(random, (x, y, width, cut), depth + 1)
        yield from _panes(random, (x, y + cut, width, height - cut), depth + 1)


def _pane(style: Style, pane: Pane, library: libraries.Library | None, scale: float) -> str:
    random, (x, y, width, height) = style.random, pane
    kind = random.random() if style.language == "en" else random.uniform(0.3, 1)
    if kind < 0.18:
        body = editor(style, height)
    elif kind < 0.42:
        body = terminal(style, width, height, scale == 1)
    elif style.language in ("ja", "zh") and style.chance(0.4):
        body = prose.columns(style)
    else:
        body = _application(style, height, library if style.chance(0.6) else None)
    fill = random.choices(
        (style.shade(0), f"linear-gradient({random.randint(0, 360)}deg,"
                         f"{style.shade(0)},{style.shade(0.25)})",
         f"{charts.pattern(random, style.shade(random.uniform(0.1, 0.45)))},{style.shade(0)}",
         f"linear-gradient({style.shade(0)}cc 0 0),{icons.photograph(random)}"),
        (86, 4, 7, 3),
    )[0]  # fmt: skip
    dimmed = f"filter:brightness({random.uniform(0.35, 0.6):.2f})" * style.chance(0.03)
    return (
        f'<div class="pane" style="left:{x}px;top:{y}px;width:{width}px;height:{height}px;'
        f"background:{fill};color:{style.shade(1)};font:{style.size}px/1.3 {style.font};{dimmed};"
        f'padding:{random.choice((0, 2, 6, 12, 20))}px;border:{style.rule() * style.chance(0.5)}">'
        f"{body}{_scroll_bar(style) * style.chance(0.2)}</div>"
    )


def _scroll_bar(style: Style) -> str:
    random = style.random
    up, down = (
        icons.named("mdi", f"{random.choice(('menu', 'chevron'))}-{way}", 14, "#777")
        for way in ("up", "down")
    )
    thumb = (
        f"height:{random.randint(10, 60)}%;margin:0 {random.randint(0, 4)}px;"
        f"background:{style.shade(0.3)}"
    )
    track = (
        f"position:absolute;inset:0 0 0 auto;background:{style.shade(0.06)};"
        f"justify-content:space-between"
    )
    return f'<div class="cover column" style="{track}">{up}<div style="{thumb}"></div>{down}</div>'


def _application(style: Style, height: int, library: libraries.Library | None) -> str:
    random = style.random
    if library:
        parts = [libraries.component(library, style) for _ in range(2 + height // 300)]
    else:
        count = 3 + int(height / style.size / 4.5)
        makers = random.choices(list(views.PARTS), list(views.PARTS.values()), k=count)
        parts = [make(style) for make in makers]
    gap = f"gap:{random.uniform(0.2, 1):.2f}em 1.5em"
    gap += f";letter-spacing:{random.uniform(-0.04, -0.01):.3f}em" * style.chance(0.2)
    return (
        f'<div class="flow" style="{gap}">{"".join(f"<div>{part}</div>" for part in parts)}</div>'
    )


def _overlays(style: Style, width: int, height: int) -> Iterator[str]:
    random = style.random

    def anywhere() -> str:
        return (
            f"position:absolute;left:{random.randrange(width)}px;top:{random.randrange(height)}px"
        )

    if style.chance(0.3):
        look = (
            f"background:{style.shade(0.03)};color:{style.shade(1)};"
            f"font:{style.size}px {style.font}"
        )
        frame = f"padding:.4em;border:{style.rule()};box-shadow:0 3px 12px #0006;white-space:nowrap"
        yield f'<div class="cover" style="{anywhere()};{look};{frame}">{views.tree(style)}</div>'
    for _ in range(random.randint(0, 3)):
        yield icons.pointer(random, anywhere())
    if style.chance(0.15):
        size = f"width:{random.randint(60, 300)}px;height:{random.randint(20, 90)}px"
        edge = (
            f"border:2px solid {css(hue(random, 0.5))};border-radius:{random.choice((0, 8, 99))}px"
        )
        yield f'<div style="{anywhere()};{size};{edge}"></div>'
    for _ in range(random.randint(1, 3) * style.chance(0.15)):
        line = (
            f"border-top:{random.choice((1, 2))}px {random.choice(('solid', 'dashed'))} "
            f"{css(hue(random, 0.5))}"
        )
        yield (
            f'<div style="{anywhere()};width:400px;'
            f'rotate:{random.randint(0, 180)}deg;{line}"></div>'
        )
    if style.chance(0.06):
        words, angle = style.label().upper()[:14].rpartition("&")[2], -random.uniform(15, 45)
        look = f"font:bold {random.randint(18, 44)}px {style.font};color:#808080;white-space:nowrap"
        look += f";opacity:{random.uniform(0.12, 0.4):.2f}"
        for _ in range(random.randint(5, 22)):
            yield prose.slanted(f"<span>{words}</span>", angle, f"{anywhere()};{look}")
