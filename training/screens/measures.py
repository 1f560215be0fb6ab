"""Large and small type side by side: figures with their units, and a paragraph's first letter."""

import string
from html import escape
from random import Random

from . import corpus, tokens
from .style import Style, css, hue
from .widgets import row

_UNITS = "% % % ms s h min d k K M x GB MB kg km °C pts bpm € USD req/s /mo /month /10 /100".split()


def _parts(random: Random) -> list[str]:
    """Small and large by turns, starting with a small one."""
    pick, gap = random.choice, random.choice(("", " "))
    whole, other = (str(random.randint(0, pick((9, 59, 99, 999)))) for _ in "12")
    figure = pick((whole, whole, f"{whole}.{other[0]}", f"{whole},{other:0>3}"))
    name = corpus.word(random).title()
    first, second = pick((("h", "m"), ("h", "min"), ("m", "s"), ("d", "h"), ("ft", "in")))
    return pick((
        *[["", figure, gap + pick(_UNITS)]] * 3,
        *[["", figure, f" {corpus.word(random)}"]] * 2,
        ["", whole, f".{other[:2]}{pick(('', '%', ' kg'))}"],
        ["", whole, f"{gap}{first} ", other, gap + second],
        ["", whole, f"{gap}{pick(('/', 'of'))}{gap}{other}"],
        ["", tokens.clock(random)[:5], gap + pick(("AM", "PM", ":" + other[:2]))],
        ["", figure, f" {pick('+-▲▼↑')}{other}%"],
        [pick("$$€£¥~+"), figure, pick(("", ".00", ".99", "/mo", " / year"))],
        ["", pick("$€£") + figure, pick(("/mo", " / month", " per user"))],
        [f"{name} ", figure, gap + pick(_UNITS)],
        [f"{name} ", f"{whole[0]}{gap}{pick(':-–')}{gap}{other[0]}", f" {corpus.word(random)}"],
        ["", pick((f"0{whole[0]}", f"{whole[0]}.", whole[0])), f" {name}"],
        *[["", name, f" {pick((tokens.token, tokens.date, corpus.word))(random)}"]] * 2,
    ))  # fmt: skip


def measure(style: Style) -> str:
    """As on a dashboard or a list of prices."""
    random = style.random
    weight = random.choice((300, 400, 400, 600, 700, 700))
    large = f"font-size:{random.uniform(1.8, 3.8):.2f}em;font-weight:{weight};"
    large += f"color:{css(hue(random, 0.5))}" * style.chance(0.25)
    small = f"margin:0 {random.choice((0, 0, 0.1, 0.25))}em;"
    small += f"color:{style.shade(0.6)};" * style.chance(0.4)
    small += "vertical-align:top;line-height:2" * style.chance(0.15)
    spans = (
        f'<span style="{large if number % 2 else small}">{escape(part)}</span>'
        for number, part in enumerate(_parts(random))
    )
    rest = f" {style.label()}" * style.chance(0.3)
    return f'<div style="line-height:1.25">{"".join(spans)}{rest}</div>'


def tallies(style: Style) -> str:
    """Each is a large count, often of one digit, with a label close above or under it."""
    random = style.random
    large = f"font-size:{random.uniform(1.8, 4.6):.2f}em;line-height:{random.uniform(0.9, 1.3):.2f}"
    large += f";font-weight:{random.choice((300, 400, 400, 600, 700, 700))}"
    look = f"text-align:{random.choice(('left', 'center', 'center'))};padding:0 .5em;"
    look += random.choice(("", "", f"border:{style.rule()}", f"background:{style.shade(0.07)}"))
    order = random.choice((1, 1, -1))

    def tally() -> str:
        count = str(random.randint(0, random.choice((1, 9, 9, 9, 31))))
        count = random.choice("ABCDF") if style.chance(0.1) else count
        colour = f"color:{css(hue(random, 0.45))}" * style.chance(0.3)
        name = random.choice((corpus.word(random), corpus.word(random).upper()[:3], style.label()))
        figure = f'<div style="{large};{colour}">{count}</div>'
        parts = figure, f'<div style="font-size:.9em;line-height:1.1">{name}</div>'
        return f'<div style="{look}">{"".join(parts[::order])}</div>'

    return row(*(tally() for _ in range(random.randint(1, 4))), gap=random.uniform(0.3, 2))


def opening(style: Style) -> str:
    """A capital that is several lines tall."""
    random = style.random
    size, gap = random.uniform(2.8, 4.6), random.uniform(0.03, 0.15)
    look = f"float:left;font-size:{size:.1f}em;line-height:.9;padding-right:{gap:.2f}em"
    look += f";font-weight:{random.choice((400, 700))}"
    capital = f'<span style="{look}">{random.choice(string.ascii_uppercase + "TTTAAWWI")}</span>'
    words = " ".join([corpus.word(random), *(style.sentence() for _ in "1234")])
    return (
        f'<div style="white-space:normal;max-width:26em;display:flow-root">{capital}{words}</div>'
    )
