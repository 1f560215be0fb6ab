"""Screens of lists, in which controls stand among the things that are taken for them."""

import re
from functools import cache
from pathlib import Path
from random import Random

from PIL import Image

from ..screens import corpus, icons, libraries, widgets
from ..screens.assets import files
from ..screens.compose import Screen
from ..screens.controls import control, marked
from ..screens.fonts import Fonts
from ..screens.style import Style, css, hue

_SIZES = (11, 12, 12, 13, 13, 13, 14, 14, 15, 16)
_PANE = 190
_THEMES = (
    "breeze breeze oxygen/base/16x16 oxygen/base/22x22 gnome/16x16 mate/22x22 Adwaita/16x16 "
    "Adwaita/scalable Papirus/16x16 Papirus/24x24 Tango/16x16 silk elementary-xfce"
).split()
# These may show just what a control does, so they teach nothing.
_LIKE_A_CONTROL = re.compile(
    r"check|toggle|radio|switch|select|record|task|tick|done|blank|crop|maximi|lens|panorama|"
    r"\b(ok|apply|accept|default|success|pass|square|circle|rectangle|ellipse|round|stop|app)"
    r"(-(fill|filled|regular|outline|line|bold|light|thin|duotone|symbolic|large|small))*$"
)
# Those that have a square or a round frame.
_FRAMED = re.compile(
    r"folder|file|doc|text|window|view|image|box|square|circle|error|info|warn|help|clock|close|"
    r"calendar|copy|paste|save|new|mail|tab|cancel|play|note|book|database|camera|drive|eye|visib"
)


def compose_lists(toolkits: Path, random: Random, scale: float, _: bool, kept_out: bool) -> Screen:
    width, height = (round(side / scale**0.6 / _PANE) * _PANE for side in (1330, 950))
    fonts, library = Fonts(random, kept_out, {}), random.choice(libraries.TRAINING)
    fonts.sheets[libraries.sheet_of(library, random)] = None
    panes = []
    for left in range(0, width, _PANE):
        for top in range(0, height, _PANE):
            style = Style.pick(random, fonts, corpus.pick_language(random), _SIZES)
            place = f"left:{left}px;top:{top}px;width:{_PANE}px;height:{_PANE}px;padding:4px"
            look = f"background:{style.shade(0)};color:{style.shade(1)};"
            look += f"font:{style.size}px/1.3 {style.font}"
            rows = _rows(style, toolkits, library)
            panes.append(f'<div class="pane" style="{place};{look}">{rows}</div>')
    return Screen(width, height, "".join(panes), list(fonts.sheets), random.choice(library.roots))


def _rows(style: Style, toolkits: Path, library: libraries.Library) -> str:
    random = style.random
    kind = random.choice(("checkbox", "checkbox", "checkbox", "radio", "radio", "switch"))
    choice = random.choice((
        lambda: control(style, kind), lambda: _native(style, toolkits, kind),
        lambda: _native(style, toolkits, kind), lambda: libraries.control(library, style),
    ))  # fmt: skip
    other = random.choice((_themed, _themed, _themed, _drawn, _drawn, _part, _patch, _patch))
    patterns = random.choice((
        ["ct"], ["cit", "ict"], ["t-c", "it-c"], ["ctct", "ict", "cc-t"], *[["it", "iit"]] * 3,
        ["it-i", "itit"], ["iiiit", "tiiii"], ["it", "it", "ct"],
    ))  # fmt: skip
    parts = {
        "c": choice,
        "i": lambda: other(style),
        "t": lambda: (
            f'<span style="max-width:{_PANE * 0.4}px;overflow:hidden">{widgets.text(style)}</span>'
        ),
        "-": lambda: '<span class="far"></span>',
    }
    gap, padding = random.uniform(0.1, 0.7), random.choice((0, 1, 2, 3, 5))
    rule = f"border-bottom:{style.rule()};" * style.chance(0.25)
    stripe = f"background:{style.shade(random.choice((0, 0, 0.05)))};"
    return "".join(
        widgets.row(
            *(parts[letter]() for letter in random.choice(patterns)),
            gap=gap,
            extra=f"padding:{padding}px;{rule}{stripe * (number % 2)}"
            + style.selection() * style.chance(0.08),
        )
        for number in range(10)
    )


def _native(style: Style, toolkits: Path, kind: str) -> str:
    steady, is_on = Random(style.seed), style.chance(0.5)
    themes = sorted((toolkits / ("dark" if sum(style.background) < 380 else "light")).iterdir())
    name, zoom = ("off", "on")[is_on], steady.choice((1, 2))
    state = "disabled" if style.chance(0.15) else "enabled"
    paths = [theme / f"a-{kind}-{state}-{zoom}-{name}.png" for theme in themes]
    path = steady.choice([path for path in paths if path.exists()])
    width = Image.open(path).width * steady.choice((1, 1, 1, 0.85, 1.2)) / zoom
    return marked(f'<img src="{path.as_uri()}" style="width:{width:.0f}px">', is_on)


@cache
def _pictures(theme: str, is_framed: bool) -> list[Path]:
    return [
        path
        for path in files(f"/usr/share/icons/{theme}", "*.[ps][nv]g")
        if not _LIKE_A_CONTROL.search(path.name.partition(".")[0])
        and (_FRAMED.search(path.name) or not is_framed)
    ]


def _themed(style: Style) -> str:
    steady = Random(style.seed)
    picture = style.random.choice(_pictures(steady.choice(_THEMES), style.chance(0.6)))
    is_inverted = sum(style.background) < 380 and steady.random() < 0.6
    look = "filter:invert(1) hue-rotate(180deg);" * is_inverted
    look += "opacity:.45;filter:grayscale(1)" * style.chance(0.1)
    side = steady.choice((16, 16, 16, 16, 14, 18, 22, 24, 32))
    return f'<img src="{picture.as_uri()}" style="width:{side}px;height:{side}px;{look}">'


@cache
def _names(collection: str, is_framed: bool) -> list[str]:
    names = [name for name in icons.drawings_of(collection) if not _LIKE_A_CONTROL.search(name)]
    return [name for name in names if _FRAMED.search(name) or not is_framed]


def _drawn(style: Style) -> str:
    random, steady = style.random, Random(style.seed)
    collection = steady.choice(icons.SETS)
    name = random.choice(_names(collection, style.chance(0.7)))
    colour = random.choice(("currentColor", style.shade(0.55), css(hue(random, 0.5))))
    return icons.named(collection, name, style.size * steady.uniform(0.9, 1.6), colour)


def _patch(style: Style) -> str:
    """One strong colour with no rim, as in a legend, a placeholder or an avatar."""
    random, steady = style.random, Random(style.seed)
    side = round(style.size * steady.choice((steady.uniform(0.7, 1.3), steady.uniform(0.7, 2.6))))
    grey = style.shade(random.uniform(0.4, 1))
    fill = random.choice((grey, css(style.accent), css(hue(random, 0.45, random.uniform(0.2, 1)))))
    shape = f"width:{side}px;height:{side}px;border-radius:{steady.choice((0, 2, 3, 4, 99, 99))}px"
    return f'<span style="{shape};margin:0 {steady.randint(0, 6)}px;background:{fill}"></span>'


def _part(style: Style) -> str:
    """A swatch, a tree's opener, a small button or field, a slider, or a round letter."""
    random, side = style.random, style.random.randint(8, 18)
    box = f"display:block;width:{side}px;height:{side}px;border:1px solid {style.shade(0.6)}"
    plus = f"M3 {side / 2}H{side - 3}" + f"M{side / 2} 3V{side - 3}" * style.chance(0.5)
    field = f"display:block;border:{style.rule()};padding:0 .3em;border-radius:{style.radius}px"
    return random.choice((
        lambda: f'<span style="{box};background:{css(hue(random, random.uniform(0.3, 0.65)))}">'
        "</span>",
        lambda: f'<svg style="{box}" viewBox="0 0 {side} {side}">'
        f'<path d="{plus}" stroke="currentColor"/></svg>',
        lambda: f'<span style="{field}">{random.choice((*"0123456789?", "..."))}</span>',
        lambda: f'<span style="font-size:{random.uniform(1, 2.2):.1f}em;line-height:1">'
        f"{random.choice(('O', 'Q', 'D', '0', 'o', 'B', 'G', '@', '©'))}{corpus.word(random)[:2]}"
        "</span>",
        *(lambda make=make: make(style) for make in (
            icons.tool, icons.dot, icons.avatar, icons.window_lights, icons.chevron,
            widgets.slider, widgets.field, widgets.badge,
        )),
    ))()  # fmt: skip
