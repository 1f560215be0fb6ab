"""Code editors: CodeMirror itself, and highlighted code with the clutter of other editors."""

import json
import re
from html import escape
from random import Random

from pygments.lexers import get_lexer_by_name

from . import corpus, icons
from .assets import MODULES, files
from .style import Style, css, hue, mix

_MODES = {"python": "python", "cpp": "text/x-c++src", "xml": "xml", "bash": "shell", "scss": "css"}


def editor(style: Style, height: float) -> str:
    random, size = style.random, round(style.size)
    line_height = round(size * random.uniform(1.15, 1.7))
    lexer, lines = corpus.code(random, int(height / line_height) + 1)
    font = f"font:{size}px/{line_height}px {style.fonts.pick('mono')}"
    if style.chance(0.2):
        return _code_mirror(style, lexer, lines, font)
    gutter, first = style.chance(0.65), random.choice((1, 1, random.randint(1, 2000)))
    width = random.choice((2, 4))
    guide = f"box-shadow:inset 1px 0 {style.shade(random.uniform(0.1, 0.35))}" * style.chance(0.5)
    shows_spaces = style.chance(0.18)
    rows = []
    for number, (line, marked_up) in enumerate(
        zip(lines, _highlighted(style, lexer, lines, shows_spaces), strict=False), first
    ):
        indent = len(line) - len(line.lstrip())
        blank = _spaces(style, width, shows_spaces)
        lead = f'<span style="display:inline-block;{guide}">{blank}</span>' * (indent // width)
        margin = f'<span style="color:{style.shade(0.42)}">{number:{len(str(first + 60))}}</span>'
        fold = random.choice((icons.chevron, icons.dot))(style) if style.chance(0.1) else ""
        margin += (
            f'<span style="display:inline-block;width:{1 + style.seed:.1f}em;'
            f'line-height:0">{fold}</span>'
        )
        lit = f"background:{css(mix(style.background, hue(random, 0.5), 0.2))}" * style.chance(0.1)
        rows.append(
            f'<div style="height:{line_height}px;{lit}">{margin * gutter}{lead}'
            f"{' ' * (indent % width)}{marked_up}</div>"
        )
    far = "position:absolute;top:0;right:0;width:70px;overflow:hidden;font-size:2px;line-height:3px"
    overview = escape("\n".join(lines * 3))
    minimap = (
        f'<div class="cover" data-icon style="{far};'
        f'background:{style.shade(0.03)}">{overview}</div>'
    )
    ligatures = "font-variant-ligatures:none" * style.chance(0.2)
    return (
        f'<div style="white-space:pre;{font};{ligatures}">'
        f"{''.join(rows)}{minimap * style.chance(0.15)}</div>"
    )


def _spaces(style: Style, count: int, are_shown: bool) -> str:
    if not are_shown:
        return " " * count
    steady = Random(style.seed)
    marks = steady.choice("·····»→") if count > 3 else "·"
    marks = marks * count if marks == "·" else marks.ljust(count)
    return f'<span data-icon style="color:{style.shade(steady.uniform(0.15, 0.42))}">{marks}</span>'


def _highlighted(style: Style, lexer: str, lines: list[str], shows_spaces: bool) -> list[str]:
    random, looks, rows = style.random, {}, [""]
    light = 0.68 if sum(style.background) < 380 else 0.35
    source = "\n".join(line.lstrip() for line in lines)
    for kind, piece in get_lexer_by_name(lexer, stripnl=False).get_tokens(source):
        colour = css(hue(random, light + random.uniform(-0.1, 0.1), random.uniform(0.3, 1)))
        faint = f"color:{style.shade(0.45)};{'font-style:italic' * (style.seed < 0.4)}"
        plain = random.choice(
            ("", f"color:{colour}", f"color:{colour}", f"color:{colour};font-weight:700")
        )
        look = looks.setdefault(kind, faint if "Comment" in kind else plain)
        for number, part in enumerate(piece.split("\n")):
            rows += [""] * bool(number)
            part = re.sub(" +", lambda m: _spaces(style, len(m[0]), shows_spaces), escape(part))
            clutter = random.choice((
                style.selection(), "text-decoration:underline wavy red",
                "text-decoration:underline",
                f"outline:1px solid {style.shade(0.5)}", f"border-bottom:1px dotted {colour}",
            )) if style.chance(0.03) else ""  # fmt: skip
            if part:
                rows[-1] += f'<span style="{look};{clutter}">{part}</span>'
                rows[-1] += style.caret() * style.chance(0.006)
    return rows


def _code_mirror(style: Style, lexer: str, lines: list[str], font: str) -> str:
    theme = style.random.choice(files(MODULES / "codemirror" / "theme", "*.css"))
    style.fonts.sheets[theme.as_uri()] = None
    options = {
        "value": "\n".join(lines), "mode": _MODES.get(lexer, "javascript"), "theme": theme.stem,
        "lineNumbers": style.chance(0.7), "viewportMargin": 100,
    }  # fmt: skip
    data = escape(json.dumps(options))
    return (
        f'<div data-editor="{data}" style="{font}"><i style="position:absolute;'
        f'opacity:0" data-icon>x</i></div>'
    )
