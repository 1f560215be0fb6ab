"""The finer points of running text: indices, footnotes, deletions and formatting marks."""

import string
from html import escape
from random import Random

from . import corpus, notation, tokens
from .style import Style, css, hue
from .widgets import row

_ELEMENTS = "H H H C C C O O O N N S P F Na Cl Ca Fe Al Si Mg CO SO NO".split()


def _small(style: Style, tag: str, content: str) -> str:
    """Raised or lowered, as the browser or as some style sheet would do it."""
    random = style.random
    shift = random.uniform(0.3, 0.65) if tag == "sup" else -random.uniform(0.1, 0.35)
    place = f"vertical-align:{shift:.2f}em" * style.chance(0.4)
    colour = f"color:{css(style.accent)}" * (content[0] == "[" and style.chance(0.7))
    look = f"font-size:{random.uniform(0.62, 0.85):.2f}em;line-height:0;{place};{colour}"
    return f'<{tag} style="{look}">{content}</{tag}>'


def _formula(style: Style) -> str:
    random = style.random
    counts = (random.choice((*"2223344568", tokens.count(random)[:2])) for _ in "123")
    parts = [random.choice(_ELEMENTS) + _small(style, "sub", count) for count in counts]
    return "".join(parts[: random.randint(1, 3)]) + random.choice(("", "", "O", "H", ",", "."))


def _variable(style: Style) -> str:
    random = style.random
    index = random.choice((*"0112ijknt", "max", "i+1", "ij", corpus.word(random)[:4]))
    name = random.choice((*string.ascii_letters, "log", "σ", "μ")) + _small(style, "sub", index)
    return f"<i>{name}</i>" if style.chance(0.4) else name


def _power(style: Style) -> str:
    random = style.random
    digits = str(random.randint(1, random.choice((9, 9, 30))))
    base, power = random.choice((
        (random.choice(("10", "10", "2", "e", "x", "n")), random.choice(("", "", "−")) + digits),
        (random.choice(("m", "cm", "km", "ft", "m/s", "x", "R")), random.choice("23")),
        (tokens.count(random)[:2], random.choice(("st", "nd", "rd", "th", "th"))),
        (f"${random.randint(1, 199)}", random.choice(("99", ".99", ".95", "00", f"{digits:0>2}"))),
    ))  # fmt: skip
    return base + _small(style, "sup", power)


def _footnoted(style: Style) -> str:
    random = style.random
    numbers = [str(random.randint(1, random.choice((9, 40, 200)))) for _ in "12"]
    mark = random.choice((
        *[f"[{numbers[0]}]"] * 3, "[{}][{}]".format(*numbers), f"[{random.choice('abcd')}]",
        numbers[0], numbers[0], ",".join(numbers),
    ))  # fmt: skip
    return corpus.word(random) + random.choice(("", ".", ".", ",")) + _small(style, "sup", mark)


def _phrase(style: Style) -> str:
    return " ".join(style.random.choice((style.label, style.label, style.token))() for _ in "12")


def _deleted(style: Style) -> str:
    random = style.random
    colour = css(hue(random, 0.5)) * style.chance(0.25)
    thickness = f"{random.uniform(0.05, 0.11):.2f}em" * style.chance(0.3)
    content = tokens.amount(random) if style.chance(0.35) else style.label()
    return f'<span style="text-decoration:line-through {colour} {thickness}">{content}</span>'


def _emphasised(style: Style) -> str:
    spacing = f"letter-spacing:{style.random.uniform(0.06, 0.22):.2f}em"
    look = style.random.choice((
        "font-style:italic", "font-style:italic", "font-style:italic;font-weight:700", spacing,
    ))  # fmt: skip
    content = style.label().upper() if look == spacing and style.chance(0.5) else _phrase(style)
    return f'<span style="{look}">{content}</span>'


def _with_formatting_marks(style: Style) -> str:
    """A word processor draws a dot in each space, in a colour of its own."""
    steady = Random(style.seed)
    colour = steady.choice(("#6abed3", "#268bd2", "#3c78d8", style.shade(0.4)))
    dot = f"radial-gradient({steady.uniform(0.09, 0.16):.2f}em at 50% 58%,{colour} 45%,#0000 65%)"
    words = f"{style.sentence()} {style.sentence()}"
    end = f'<span data-icon style="color:{colour}">¶</span>'
    return words.replace(" ", f'<span style="background:{dot}"> </span>') + end


def _notation(style: Style) -> str:
    return escape(notation.expression(style.random))


def _quoted(style: Style) -> str:
    opening, closing = style.random.choice((("\"'", "'\""), ("“‘", "’”"), ("'\"", "\"'")))
    between = style.random.choice(("", f"{corpus.word(style.random)} "))
    return opening[0] + between + opening[1] + corpus.word(style.random) + closing


def _code(style: Style) -> str:
    """On a padded chip, which parts it from the sign after it with no space."""
    random = style.random
    name = random.choice((tokens.identifier, tokens.token, tokens.short_name, corpus.word))(random)
    name += f" -{random.choice(string.ascii_lowercase)}" * style.chance(0.15)
    look = f"font-family:{style.fonts.pick('mono')};font-size:{random.uniform(0.82, 1):.2f}em"
    look += f";padding:.15em {random.uniform(0.2, 0.5):.2f}em;border-radius:4px"
    look += f";background:{style.shade(random.uniform(0.04, 0.14))}"
    look += f";border:{style.rule()}" * style.chance(0.2)
    look += f";color:{css(hue(random, 0.5))}" * style.chance(0.25)
    form = random.choice(("{}", "{}", "{},", "{},", "{}.", "{}.", "{}:", "({})", "{};"))
    return form.format(f'<span style="{look}">{escape(name)}</span>')


def _numeral(style: Style) -> str:
    numeral = style.random.choice("I II II II III III IV VI VII VIII IX XI XII XIII".split())
    return f"{corpus.word(style.random).title()} {numeral}{style.random.choice(('', '', *',.:'))}"


_DETAILS = {
    _formula: 1.5, _variable: 1.2, _power: 2, _footnoted: 2.5, _deleted: 1.2, _emphasised: 2,
    _notation: 7, _quoted: 0.4, _code: 4, _numeral: 1,
}  # fmt: skip


def typeset(style: Style) -> str:
    """A paragraph of an article, with such a detail after every few words."""
    random = style.random
    details = random.choices(list(_DETAILS), list(_DETAILS.values()), k=random.randint(3, 8))
    body = " ".join(f"{style.label()} {detail(style)}" for detail in details)
    if style.chance(0.07):
        body = _with_formatting_marks(style)
    look = f"white-space:normal;line-height:{random.uniform(1.2, 1.7):.2f}"
    return f'<div style="{look};max-width:{random.randint(22, 50)}em">{body}</div>'


def contents(style: Style) -> str:
    """A close row of dots leads the eye to a page or a price. Like a rule, it is not text."""
    random = style.random
    margin = f"margin:0 {random.choice((0, 0, 0.25))}em"
    side = random.choice(("ltr", "rtl"))
    dots = f'<span data-icon style="flex:1;overflow:hidden;direction:{side};{margin}">'
    dots += "." * 150 + "</span>"
    number = random.choice((tokens.amount, *[lambda r: str(r.randint(1, r.choice((9, 200))))] * 3))
    rows = (
        f'<div style="display:flex"><span>{style.label()}</span>{dots}'
        f"<span>{number(random)}</span></div>"
        for _ in range(random.randint(2, 6))
    )
    return f'<div style="width:{random.randint(22, 40)}em">{"".join(rows)}</div>'


def display(style: Style) -> str:
    """A large figure, or lettering that is only an outline."""
    random = style.random
    if style.chance(0.5):
        figure = f"{random.randint(0, 99)}{random.choice(('', '°', '°', '%', ':30'))}"
        look = f"font-size:{random.randint(40, 100)}px;font-weight:{random.choice((300, 400, 700))}"
        return f'<div style="line-height:1.1;{look}">{figure}</div>'
    size = random.uniform(1.8, 3.4)
    stroke = f"{max(1, size * style.size * random.uniform(0.02, 0.05)):.1f}px {style.shade(1)}"
    fill = random.choice((style.shade(0), style.shade(0), css(hue(random, 0.6))))
    look = f"font-size:{size:.1f}em;font-weight:700;color:{fill};-webkit-text-stroke:{stroke}"
    return f'<div style="line-height:1.2;{look}">{style.label()}</div>'


def banner(style: Style) -> str:
    """Widely spaced capitals, a tightly set headline, or a word that parts a rule."""
    random, kind = style.random, style.random.random()
    if kind < 0.5:
        look = f"letter-spacing:{random.uniform(0.12, 0.34):.2f}em"
        look += f";font-size:{random.uniform(0.85, 1.3):.2f}em"
        look += f";font-weight:{random.choice((400, 600, 700))}"
        words = " ".join(corpus.word(random) for _ in range(random.randint(2, 4)))
        return f'<div style="{look}">{words.upper()}</div>'
    if kind < 0.75:
        look = (
            f"font-size:{random.uniform(1.8, 3):.1f}em;line-height:{random.uniform(0.9, 1.05):.2f}"
        )
        look += f";letter-spacing:-{random.uniform(0.01, 0.05):.3f}em"
        look += f";font-weight:{random.choice((200, 700, 800))}"
        return f'<div style="{look}">{style.label()}<br>{style.label()}</div>'
    rule = f'<span style="width:{random.randint(2, 9)}em;border-top:{style.rule()}"></span>'
    between = random.choice(("or", "or", "OR", "Or", "vs", style.label()))
    return row(rule, f"<span>{between}</span>", rule, gap=random.uniform(0.4, 1))
