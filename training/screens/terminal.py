"""Terminals: xterm.js itself, and cells drawn as native terminals draw them."""

import json
import re
import unicodedata
from html import escape
from random import Random

from zero_vision.engines.screen.recognition.alphabet import BOX_DRAWING

from .fonts import PIXEL_FONTS
from .programs import PROGRAMS
from .style import Style, css, hue, mix

_LINE_ART = re.compile(f"([{BOX_DRAWING.rstrip('█░')}])")
_UNDERLINES = ("solid", "dotted", "dashed", "double", "wavy")
_ARMS = {"HORIZONTAL": ("LEFT", "RIGHT"), "VERTICAL": ("UP", "DOWN")}


def output_of_programs(random: Random, rows: int, columns: int, language: str) -> list[str]:
    lines: list[str] = []
    while len(lines) < rows:
        (program,) = random.choices(list(PROGRAMS), list(PROGRAMS.values()))
        lines += program(random, columns, language)
    return lines[:rows]


def terminal(style: Style, width: float, height: float, is_unscaled: bool) -> str:
    random, size, font = style.random, round(style.size), style.fonts.pick("mono")
    line_height = round(size * random.choice((1.1, 1.17, 1.2, 1.25, 1.35, 1.5)))
    is_bitmap = is_unscaled and style.chance(0.3) and not style.fonts.kept_out
    if is_bitmap:
        name = random.choice(("6x13", "6x13", "9x15", *PIXEL_FONTS))
        font, size = f"'{name}'", PIXEL_FONTS[name]
        line_height = size
    columns = int(width / size / 0.6)
    language = "en" if is_bitmap or style.chance(0.5) else style.language
    lines = output_of_programs(random, int(height / line_height) + 1, columns, language)
    if not is_bitmap and style.chance(0.12):
        return _xterm_js(style, lines, font, size, columns)
    draws_lines = not is_bitmap and style.chance(0.6)
    body = "\n".join(_line(style, line, line_height * draws_lines, is_bitmap) for line in lines)
    ligatures = "font-variant-ligatures:none" * style.chance(0.25)
    spacing = f"letter-spacing:{random.uniform(-0.3, 0.9):.2f}px" * (
        not draws_lines and not is_bitmap and style.chance(0.3)
    )
    look = f"font:{size}px/{line_height}px {font},'DejaVu Sans Mono';{ligatures};{spacing}"
    return f'<div style="white-space:pre;{look}">{body}</div>'


def _line(style: Style, line: str, drawn_height: int, is_bitmap: bool) -> str:
    random, is_dark = style.random, sum(style.background) < 380
    pieces, is_bar = [], line.endswith(" \1")
    for number, piece in enumerate(line.split("\1")):
        vivid = css(
            hue(random, random.uniform(0.45, 0.7) if is_dark else random.uniform(0.25, 0.45))
        )
        bold = "text-shadow:1px 0" if is_bitmap else "font-weight:700"
        look = random.choice((
            f"color:{vivid}", f"color:{vivid}", f"color:{vivid};{bold}", bold,
            f"color:{style.shade(0.45)}",
            f"color:{vivid};text-decoration:underline;text-decoration-skip-ink:none",
            f"color:{vivid};text-decoration:underline {random.choice(_UNDERLINES)};"
            f"text-underline-offset:{random.randint(0, 2)}px;text-decoration-skip-ink:none",
            f"background:{random.choice((vivid, style.shade(0.9)))};color:{style.shade(0)}",
            f"background:{css(mix(style.background, hue(random, 0.5), 0.3))};color:{vivid}",
        ))  # fmt: skip
        if is_bar:
            look = f"background:{random.choice((vivid, style.shade(0.8)))};color:{style.shade(0)}"
        if "background" in look and (is_bar or style.chance(0.6)):  # It fills its cells.
            look += ";display:inline-block;vertical-align:top"
        piece = escape(piece)
        if drawn_height:
            piece = _LINE_ART.sub(lambda match: _drawn(match[0], drawn_height), piece)
        is_coloured = number % 2 or style.chance(0.06)
        if is_bitmap and style.chance(0.2):  # Struck twice, an `m` is nearly a block.
            look, is_coloured = f"color:{vivid};{bold}", True
        pieces.append(f'<span style="{look}">{piece}</span>' if is_coloured else piece)
    cursor = random.choice(("background:currentColor", "outline:1px solid;outline-offset:-1px"))
    cursor = f'{random.choice(("", " "))}<span style="{cursor}"> </span>'
    return "".join(pieces) + cursor * style.chance(0.06)


def _drawn(character: str, height: int) -> str:
    """Native terminals draw light and heavy lines themselves, so that they join up."""
    words = unicodedata.name(character).removeprefix("BOX DRAWINGS ")
    if "DOUBLE" in words or "ARC" in words:
        return character
    strokes = []
    for clause in words.split(" AND "):
        thickness = 3 if "HEAVY" in clause or words.startswith("HEAVY") else 1
        for word in clause.split():
            for arm in _ARMS.get(word, (word,)):
                reach = "calc(50% + 1px)"
                place = {
                    "LEFT": f"0 50%/{reach} {thickness}px",
                    "RIGHT": f"100% 50%/{reach} {thickness}px",
                    "UP": f"50% 0/{thickness}px {reach}", "DOWN": f"50% 100%/{thickness}px {reach}",
                }.get(arm)  # fmt: skip
                strokes += [f"linear-gradient(currentColor 0 0) {place} no-repeat"] * bool(place)
    look = (
        f"display:inline-block;height:{height}px;vertical-align:top;background:{','.join(strokes)}"
    )
    return f'<span data-cell style="{look};-webkit-text-fill-color:#0000">{character}</span>'


def _xterm_js(style: Style, lines: list[str], font: str, size: int, columns: int) -> str:
    def coloured(match: re.Match[str]) -> str:
        code = style.random.choice(("31", "32", "1;33", "94", "36", "4", "7", "2", "1;35"))
        return f"\x1b[{code}m{match[1]}\x1b[0m"

    options = {
        "fontFamily": font, "fontSize": size, "cols": columns, "rows": len(lines),
        "theme": {"background": style.shade(0), "foreground": style.shade(1)},
    }  # fmt: skip
    output = re.sub("\1(.*?)\1", coloured, "\r\n".join(lines))
    data = escape(json.dumps({"options": options, "output": output}))
    return (
        f'<div data-terminal="{data}" style="font-family:{font}">'
        f'<i style="opacity:0" data-icon>x</i></div>'
    )
