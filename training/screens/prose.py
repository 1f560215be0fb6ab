"""Running text: paragraphs, headings, captions, and text that is not level."""

import re
from html import escape

from . import corpus, icons, tokens
from .style import Style, css
from .widgets import row, text

_QUOTES = ('"', '"', "'")


def _inline(style: Style) -> str:
    random = style.random
    mono = f"font-family:{style.fonts.pick('mono')};font-size:.9em" if style.chance(0.3) else ""
    if mono:
        chip = f"background:{style.shade(0.1)};padding:.1em .25em;border-radius:3px"
        name = escape(random.choice((tokens.identifier, tokens.token))(random))
        return text(style, name, f"{mono};{chip * style.chance(0.6)}") + random.choice(
            ("", "", ",", ".")
        )
    power = random.choice((tokens.count(random)[:2], "2", "3", "-" + tokens.count(random)[:1], "n"))
    base = random.choice(("10", "2", "m", "x", corpus.word(random)))
    return random.choice((
        *(quote + style.token() + quote + random.choice(("", "", ",", ".")) for quote in _QUOTES),
        escape(tokens.file_name(random)), _tucked_stop(style), _pointed_at(style),
        text(style), text(style), text(style, style.token()), style.token(), icons.icon(style),
        f'<span style="font-size:{random.uniform(1.15, 1.6):.2f}em;'
        f'font-weight:600">{tokens.count(random)}</span>'
        + random.choice(("ms", " ms", "%", " " + corpus.word(random))),
        f"{base}<sup>{power}</sup>", f'<span style="{style.selection()}">{style.label()}</span>',
        f'<u style="color:{css(style.accent)}">{escape(tokens.identifier(random))}</u>',
    ))  # fmt: skip


def _tucked_stop(style: Style) -> str:
    """Some fonts kern a full stop wholly under the arm of the letter before it."""
    random = style.random
    tuck = f"margin-left:-{random.uniform(0.03, 0.17):.2f}em"
    before = corpus.word(random) + random.choice(("r", "r", "er", "er", "or", "y", "v", "w"))
    after = random.choice((".", ".", ".", ".", ". ", ", ")) + corpus.word(random)
    return f'{before}<span style="{tuck}">{after}</span>'


def _pointed_at(style: Style) -> str:
    random = style.random
    nudge = f"position:relative;top:{random.uniform(-0.4, 0.5):.1f}em;margin:-1em 1em -1em .2em"
    return style.label() + icons.pointer(random, nudge)


def prose(style: Style) -> str:
    random = style.random
    gap = random.choice(("", "", "", " ", ": ", "／")) if style.language in corpus.UNSPACED else " "
    parts = [
        _inline(style) if style.chance(0.45) else style.sentence()
        for _ in range(random.randint(2, 7))
    ]
    marker = random.choice(("", "", "", "", "• ", "- ", f"{random.randint(1, 12)}. "))
    side = random.choice(("left", "left", "left", "justify", "center"))
    look = f"white-space:normal;line-height:{random.uniform(1.1, 1.7):.2f};text-align:{side}"
    return (
        f'<div style="{look};max-width:{random.randint(22, 60)}em">{marker}{gap.join(parts)}</div>'
    )


def heading(style: Style) -> str:
    scale = style.random.choice((1.2, 1.3, 1.5, 1.5, 2, 2, 2.6, 3.4))
    weight = style.random.choice((300, 400, 600, 700, 700))
    return (
        f'<div style="font-size:{scale}em;line-height:1.2;'
        f'font-weight:{weight}">{style.label()}</div>'
    )


def caption(style: Style) -> str:
    """Words over a picture, as in a banner or a film."""
    random = style.random
    look = random.choice((
        "color:#fff;text-shadow:0 1px 3px #000,0 0 2px #000",
        "color:#fff;text-shadow:1px 1px #000,-1px 1px #000,1px -1px #000,-1px -1px #000",
        "color:#ff5;text-shadow:2px 2px #000,-2px 2px #000,2px -2px #000,-2px -2px #000",
        "color:#fff;background:#0009", "color:#111;background:#fffb",
    ))  # fmt: skip
    lines = "<br>".join(
        f'<span style="{look}">{style.label()} {style.label()}</span>' for _ in "12"
    )
    size = f"font-size:{random.uniform(1.2, 2.4):.1f}em;padding:{random.uniform(0.5, 2):.1f}em"
    return (
        f'<div style="{size};text-align:center;background:{icons.photograph(random)}">{lines}</div>'
    )


def columns(style: Style) -> str:
    """A page of Chinese or Japanese, written downwards."""
    random = style.random
    sentences = (re.sub("[ -~]", "", style.sentence()) for _ in range(random.randint(4, 16)))
    lines = "<br>".join(
        f'<span data-area="turned">{sentence}</span>' for sentence in sentences if sentence
    )
    look = f"line-height:{random.uniform(1.2, 2.2):.1f};font-size:{random.uniform(1, 2):.1f}em"
    return f'<div style="writing-mode:vertical-rl;{look}">{lines}</div>'


def turned(style: Style) -> str:
    """Text on its side or at a slant, and Chinese or Japanese in columns."""
    random = style.random
    if style.language in ("ja", "zh") or style.chance(0.4):
        lines = "<br>".join(
            f'<span data-area="turned">{style.sentence()[:22]}</span>' for _ in "1234"
        )
        turn = "rotate:180deg" * (style.language not in ("ja", "zh") and style.chance(0.5))
        return (
            f'<div style="writing-mode:vertical-rl;line-height:{random.uniform(1.3, 2):.1f};'
            f'{turn}">{lines}</div>'
        )
    angle = random.choice((-1, 1)) * random.uniform(10, 65)
    labels = (slanted(style.label(), angle, "width:max-content;margin:0 -.5em") for _ in "1234")
    return row(*labels, extra="height:9em;overflow:hidden")


def slanted(content: str, angle: float, look: str) -> str:
    return (
        f'<div data-area="slanted" data-angle="{angle}" style="rotate:{angle}deg;'
        f'{look}">{content}</div>'
    )
