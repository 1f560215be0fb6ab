"""The look of one pane: its colours, fonts and language, and text in that language."""

import colorsys
import re
from dataclasses import dataclass
from html import escape
from random import Random

from . import corpus, tokens
from .fonts import Fonts

Colour = tuple[float, float, float]


def css(colour: Colour) -> str:
    return "#" + "".join(f"{min(255, max(0, round(part))):02x}" for part in colour)


def mix(base: Colour, other: Colour, share: float) -> Colour:
    return tuple(a + (b - a) * share for a, b in zip(base, other, strict=True))


def hue(random: Random, light: float, vivid: float = 0.8) -> Colour:
    turn = random.choice((random.random(), random.random(), random.gauss(0.59, 0.03) % 1))
    return tuple(255 * part for part in colorsys.hls_to_rgb(turn, light, vivid))


def colour_pair(random: Random, dark_share: float = 0.35) -> tuple[Colour, Colour]:
    """A background and a foreground."""
    draw, uniform = random.random(), random.uniform
    tint = random.choice((0, 0, uniform(0, 0.4)))
    if draw < 0.02:  # They differ in hue alone, or hardly at all.
        background = hue(random, uniform(0.3, 0.7), uniform(0, 0.8))
        red, green, blue = background
        if max(background) - min(background) > 90 and abs(red - green) > 40:
            return background, (green, red, blue)
        return background, mix(background, random.choice(((0,) * 3, (255,) * 3)), 0.2)
    if draw < 0.07:
        return hue(random, uniform(0.25, 0.48)), (255, 255, 255)
    if draw < 0.07 + dark_share:
        return hue(random, uniform(0, 0.22), tint), hue(random, uniform(0.7, 1), tint)
    lightness = random.choice((1, 1, uniform(0.9, 1), uniform(0.75, 1)))
    return hue(random, lightness, tint), hue(random, uniform(0, 0.25), tint)


@dataclass
class Style:
    random: Random
    fonts: Fonts
    language: str
    background: Colour
    foreground: Colour
    accent: Colour
    font: str
    size: float
    radius: int
    underlines_shortcuts: bool
    seed: float  # What a pane keeps the same, such as the shape of its controls, comes from this.

    @classmethod
    def pick(cls, random: Random, fonts: Fonts, language: str, sizes: tuple[float, ...]) -> "Style":
        background, foreground = colour_pair(random)
        font = fonts.pick(language)
        is_wide = language in ("ko", "ja", "zh")
        if is_wide and random.random() < 0.5:
            font = f"{fonts.pick('text')}, {font}"
        return cls(
            random, fonts, language, background, foreground,
            accent=hue(random, 0.68 if sum(background) < 380 else 0.42),
            font=font,
            size=max(random.choice(sizes), 12 * is_wide),
            radius=random.choice((0, 0, 2, 4, 6, 8, 20)),
            underlines_shortcuts=random.random() < 0.3,
            seed=random.random(),
        )  # fmt: skip

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def shade(self, share: float) -> str:
        """The colour that is this share of the way from the background to the foreground."""
        return css(mix(self.background, self.foreground, share))

    def rule(self) -> str:
        steady = Random(self.seed)
        kind = steady.choice(("solid",) * 8 + ("dotted", "dashed"))
        return f"1px {kind} {self.shade(steady.choice((0.1, 0.2, 0.3, 0.5, 0.9)))}"

    def label(self) -> str:
        """As HTML, like all the text below."""
        if self.chance(0.13 if self.language == "en" else 0.25):
            return self.token()
        language = "en" if self.chance(0.08) else self.language
        text = corpus.label(self.random, language)
        if self.chance(0.06):  # Only the word tells I from l, so many such words must be seen.
            labels = (corpus.label(self.random, language) for _ in range(40))
            text = next((label for label in labels if re.search(r"\bI[a-z]", label)), text)
        if language in ("ja", "zh") and self.chance(0.25):  # Tabs and menus have very short names.
            text = text[: self.random.randint(1, 3)] + self.random.choice(("", "", "", *"012:"))
        text = escape(text.upper() if self.chance(0.07) and "ß" not in text else text)
        return re.sub(r"_(\w)", r"<u>\1</u>" if self.underlines_shortcuts else r"\1", text)

    def token(self) -> str:
        if self.language != "en" and self.chance(0.65):
            return escape(tokens.rare_letters(self.random, self.language))
        return escape(tokens.token(self.random))

    def sentence(self) -> str:
        return escape(corpus.sentence(self.random, self.language))

    def emphasis(self) -> str:
        """CSS that makes a piece of text differ from its neighbours, or none."""
        return self.random.choice((
            "", "", "", "", "", "font-weight:700", "font-weight:600", "font-weight:500",
            f"color:{self.shade(self.random.uniform(0.3, 0.65))}",
            f"color:{self.shade(0.6)};font-size:.88em",
            f"color:{css(self.accent)}",
            self.random.choice((
                f"color:{css(self.accent)};text-decoration:underline",
                "text-decoration:underline;text-decoration-skip-ink:none",
                "font-style:italic", "font-weight:300", "letter-spacing:.06em",
                f"text-decoration:{self.random.choice(_DECORATIONS)}",
            )),
        ))  # fmt: skip

    def selection(self) -> str:
        strong = f"background:{css(hue(self.random, 0.42))};color:#fff"
        faint = f"background:{css(mix(self.background, self.accent, 0.25))}"
        ring = f"outline:1px dotted {self.shade(0.9)};outline-offset:-1px"
        return self.random.choice((strong, strong, faint, faint, ring, f"{faint};{ring}"))

    def caret(self) -> str:
        width = self.random.choice((1, 1, 2))
        return f'<span style="border-left:{width}px solid;margin-right:-{width}px"></span>'


_DECORATIONS = (*["line-through"] * 3, "underline dotted", "underline wavy red", "underline dashed")
