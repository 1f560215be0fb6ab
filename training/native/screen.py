"""A terminal, a dialog or a table of single characters, in one family of fonts."""

import string
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random

import cv2
import numpy as np

from ..screens.fonts import WINDOWS
from ..screens.style import Colour, colour_pair, hue, mix
from ..truth import Truth
from .paper import MARGIN, Paper, fill
from .pen import BITMAP_HAND, Hand, Pen
from .stock import ICON, Stock, stock_in, stock_with

_EMS = (10, 11, 11, 12, 12, 12, 13, 13, 13, 13.33, 14, 14, 14.67, 15, 16, 16, 17, 18, 20, 24, 28)
_FALLBACKS = {"mono": "DejaVu Sans Mono", "text": "DejaVu Sans"}
_A_DIALOG = 0.5  # The kind that gives one, in a proportional font.


@dataclass(frozen=True)
class _Look:
    random: Random
    pen_of: Callable[[str], Pen]
    background: Colour
    foreground: Colour

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def shade(self, least: float, most: float) -> Colour:
        return mix(self.background, self.foreground, self.random.uniform(least, most))

    def dim(self, least: float, most: float) -> Colour:
        """Text that is faint already is made no fainter."""
        contrast = abs(sum(self.foreground) - sum(self.background)) / 3
        return self.shade(least, most) if contrast > 110 else self.foreground

    def disabled(self) -> Colour:
        """Some 30 to 60 levels from the background."""
        contrast = max(abs(sum(self.foreground) - sum(self.background)) / 3, 60)
        return self.shade(30 / contrast, 60 / contrast)

    def vivid(self) -> Colour:
        """A colour that shows on the background, unless that is a middling one."""
        lightness = sum(self.background) / 765
        if 0.25 < lightness < 0.7:
            return self.foreground
        return hue(self.random, self.random.uniform(0.25, 0.45) + 0.25 * (lightness < 0.5))


def draw_native(folder: Path, random: Random, drilled: str = "") -> tuple[np.ndarray, Truth]:
    """`folder` holds the stock. `drilled` characters make it a dialog that is full of them."""
    stock = stock_with(drilled, folder) if drilled else stock_in(folder)
    kind = _A_DIALOG if drilled else random.random()
    hand, pen_of = _pens(random, stock, "mono" if kind < 0.45 else "text")
    look, size = _Look(random, pen_of, *colour_pair(random)), pen_of("regular").size
    paper = Paper(round(48 * size), round(36 * size), look.background, look.foreground)
    (_terminal if kind < 0.41 else _dialog if kind < 0.92 else _marks)(look, stock, paper)
    pixels, truth = paper.finished(hand)
    return _with_scenery(random, pixels, truth) if look.chance(0.15) else (pixels, truth)


def _with_scenery(random: Random, pixels: np.ndarray, truth: Truth) -> tuple[np.ndarray, Truth]:
    """Foliage or gravel under the window. Its blotches are not letters on badges."""
    height, width = len(pixels) // 2, pixels.shape[1]
    draw, scenery = np.random.default_rng(random.getrandbits(32)), np.zeros((height, width, 3))
    for _ in range(random.randint(1, 3)):
        side = 2.5 * 12 ** random.random()
        noise = draw.normal(size=(int(height / side) + 2, int(width / side) + 2, 3))
        noise += noise.mean(axis=2, keepdims=True) * random.choice((0, 3))
        scenery += cv2.resize(noise, (width, height), interpolation=cv2.INTER_CUBIC)
    scenery = random.uniform(60, 200) + scenery / scenery.std() * random.uniform(15, 65)
    return np.concatenate([pixels, scenery.clip(0, 255).astype(np.uint8)]), truth


def _pens(random: Random, stock: Stock, kind: str) -> tuple[Hand, Callable[[str], Pen]]:
    is_bitmap = random.random() < (0.15 if kind == "mono" else 0.03)
    families = stock.families[f"{kind} bitmap" if is_bitmap else kind]
    (family,) = random.choices(families, [family.weight for family in families])
    hand, em = BITMAP_HAND if is_bitmap else Hand.pick(random), random.choice(_EMS)
    named = {family.name: family for family in stock.families[kind]}
    if kind == "text" and not is_bitmap and random.random() < 0.15:
        name, em = random.choice(WINDOWS)
        family = named[name]
    fallback = [] if is_bitmap else named[_FALLBACKS[kind]].styles["regular"]

    @cache
    def pen_of(style: str) -> Pen:
        names = family.styles.get(style, family.styles["regular"]) + fallback
        is_struck_twice = is_bitmap and kind == "mono" and style == "bold"
        return Pen([stock.folder / name for name in names], em, hand, is_struck_twice)

    return hand, pen_of


def _terminal(look: _Look, stock: Stock, paper: Paper) -> None:
    random, plain = look.random, look.pen_of("regular")
    cell, size = plain.mark("m").advance / 3, plain.size
    height = round(size * random.choice((1.12, 1.15, 1.2, 1.25, 1.35, 1.5)))
    below = round(0.22 * size + (height - 1.12 * size) / 2)
    indent, other = random.randint(0, 12), random.choice(("bold", "bold", "bold", "italic"))
    lines = _with_gutter(look, "\n".join(random.choices(stock.outputs, k=2)).split("\n"))
    for line, top in zip(lines, range(MARGIN + 2, paper.bottom - height, height), strict=False):
        x, baseline, paper.follows_space = MARGIN + indent, top + height - below, True
        is_bar = line.endswith(" \1")
        for number, piece in enumerate(line.split("\1")):
            is_marked = number % 2 or look.chance(0.06)
            pen = look.pen_of(other) if is_marked and look.chance(0.35) else plain
            start, x = x, paper.write(pen, piece, x, baseline, cell)
            if is_marked and x > start:
                _colour_cells(look, paper, (start, top, x, top + height), baseline, is_bar)
        if look.chance(0.04):
            left = x + random.choice((0, cell))
            cursor = (left, top, left + random.choice((1, 2, cell, cell)), top + height)
            fill(paper.ground, cursor, look.foreground, random.choice((-1, 1)))
        elif look.chance(0.03):  # A window without the focus draws a frame around a character.
            left = MARGIN + indent + cell * random.choice((0, 0, random.randrange(12)))
            fill(paper.ground, (left, top, left + cell, top + height), look.foreground, 1)


def _with_gutter(look: _Look, lines: list[str]) -> list[str]:
    """One sign down the left edge, as after the end of a file. It is not a word on its side."""
    if not look.chance(0.2):
        return lines
    random = look.random
    start, count = random.randint(3, 18), random.randint(4, 14)
    sign = random.choice("~~~~~~@E>+-#*|}")
    rests = ("" if sign in "~@}" or look.chance(0.5) else f"   {line}" for line in lines[-count:])
    return [*lines[:start], *(f"\1{sign}\1{rest}" for rest in rests), *lines[start:]]


def _colour_cells(
    look: _Look, paper: Paper, edges: tuple[float, int, float, int], baseline: int, is_bar: bool
) -> None:
    kind = 0 if is_bar else look.random.random()
    colour = look.dim(0.45, 1) if look.chance(0.25) else look.vivid()
    if kind < 0.1:
        fill(paper.ground, edges, colour)
        colour = look.background
    elif kind < 0.16:
        fill(paper.ground, edges, mix(look.background, hue(look.random, 0.5), 0.2))
    elif kind < 0.27:  # Underlined, or struck through.
        y = baseline + look.random.randint(1, 2) if kind < 0.24 else (edges[1] + edges[3]) // 2
        fill(paper.ground, (edges[0], y, edges[2], y + 1), colour)
    paper.tint(edges, colour)


def _dialog(look: _Look, stock: Stock, paper: Paper) -> None:
    random, size = look.random, look.pen_of("regular").size
    phrases, has_icons = stock.phrases[stock.language(random)], look.chance(0.5)
    other, shows_shortcuts = (
        random.choice(("bold", "bold", "medium", "italic", "light")),
        look.chance(0.3),
    )
    height, is_ruled = round(size * random.uniform(1.2, 1.9)), look.chance(0.25)
    for top in range(MARGIN + 2, paper.bottom - height, height):
        x, baseline = MARGIN + random.randint(0, 30), top + round(height / 2 + 0.35 * size)
        if is_ruled:
            fill(paper.ground, (0, top, paper.right, top + 1), look.shade(0.1, 0.5))
        while x < paper.right - 6 * size:
            if has_icons and height >= ICON and look.chance(0.3):
                _paste(paper, stock.icons[random.randrange(len(stock.icons))], x, top + height // 2)
                x += ICON + random.randint(2, 7)
            if look.chance(0.1):
                x = _lone_sign(look, paper, x, baseline, height)
            phrase = random.choice(phrases)
            phrase = phrase.upper() if look.chance(0.04) and "ß" not in phrase else phrase
            pen = look.pen_of(other if look.chance(0.18) else "regular")
            before, _, after = phrase.partition("\2")
            paper.follows_space = True
            shortcut = paper.write(pen, before, x, baseline)
            rest = paper.write(pen, after[:1], shortcut, baseline)
            end = paper.write(pen, after[1:], rest, baseline)
            colour = _dress(look, paper, (x, top, end, top + height), baseline)
            if shows_shortcuts and rest > shortcut:
                fill(paper.ground, (shortcut, baseline + 1, rest, baseline + 2), colour)
            x = round(end + size * random.choice((0.9, 1.3, 2, 3, 5)))
            if is_ruled and look.chance(0.7):
                left = x - random.randint(3, 6)
                fill(paper.ground, (left, top, left + 1, top + height), look.shade(0.15, 0.6))


def _marks(look: _Look, stock: Stock, paper: Paper) -> None:
    """Grades, steps, pages or a puzzle: bare, in ruled squares, or each in a ring or a frame."""
    random, pen = look.random, look.pen_of(look.random.choice(("regular", "regular", "bold")))
    shape = random.choice(("bare", "bare", "ruled", "ruled", "ring", "ring", "frame"))
    half = round(pen.size * random.uniform(0.75 if shape == "ring" else 0.62, 1.15))
    down = 2 * half + (shape in ("ring", "frame")) * random.randint(2, half)
    across = down if shape == "ruled" else down + round(pen.size * random.uniform(0.8, 3))
    wide = half * (random.choice((1, 2, 3)) if shape == "ruled" else 1)  # As in a spreadsheet.
    across += 2 * (wide - half)
    # An icon of a circling arrow looks like `C` or `G`, so those are drawn more often.
    signs = random.choice((string.digits, "ABCCCDEFGGHJKLMNPQRSTUWY"))
    signs += "0011-+xIO" * (shape in ("bare", "ruled"))
    edge, line = random.choice((look.vivid(), look.shade(0.15, 1))), random.choice((1, 1, 2))
    phrases, start = stock.phrases["en"], MARGIN + round(17 * pen.size)
    for y in range(MARGIN + down, paper.bottom - down, down):
        baseline, paper.follows_space = round(y + 0.36 * pen.size), True
        paper.write(pen, random.choice(phrases).replace("\2", "")[:16], MARGIN + 4, baseline)
        for x in range(start, min(start + 7 * across, paper.right - across), across):
            is_empty = look.chance(0.25)
            if shape == "ring" and not is_empty:
                cv2.circle(paper.ground, (x, y), half, edge, line, cv2.LINE_AA)
            elif shape == "ruled" or (shape == "frame" and not is_empty):
                fill(paper.ground, (x - wide, y - half, x + wide + 1, y + half + 1), edge, 1)
            if not is_empty:
                sign, paper.follows_space = random.choice(signs), True
                paper.write(pen, sign, x - pen.mark(sign).advance / 6, baseline)


def _lone_sign(look: _Look, paper: Paper, x: int, baseline: int, height: int) -> int:
    """A cell's value, a count or a badge. Gives where the next phrase may start."""
    random, pen = look.random, look.pen_of(look.random.choice(("regular", "regular", "bold")))
    sign = random.choice(random.choice((string.digits, string.ascii_uppercase, "0011+-#%$aen")))
    half = min(height // 2, round(pen.size * random.uniform(0.55, 0.9)))
    middle, width = (x + 2 * half, round(baseline - 0.36 * pen.size)), pen.mark(sign).advance / 3
    paper.follows_space = True
    paper.write(pen, sign, middle[0] - width / 2, baseline)
    if sign.isalnum() and look.chance(0.35):
        wide = max(half * random.uniform(0.7, 1), width / 2 + 2)
        edges = middle[0] - wide, middle[1] - half, middle[0] + wide, middle[1] + half
        colour = hue(random, random.uniform(0.25, 0.45), random.choice((0, 0.8, 0.8)))
        if half > 0.65 * pen.size and look.chance(0.4):
            cv2.circle(paper.ground, middle, half, colour, -1, cv2.LINE_AA)
        else:
            fill(paper.ground, edges, colour)
        paper.tint(edges, (255, 255, 255))
    return x + 3 * half + round(pen.size * random.uniform(0.7, 3))


def _dress(
    look: _Look, paper: Paper, edges: tuple[float, int, float, int], baseline: int
) -> Colour:
    """Makes a phrase a link, a button, a selection or a field, or leaves it. Gives its colour."""
    random, (left, top, right, bottom) = look.random, edges
    kind, colour, padding = random.random(), look.foreground, random.randint(1, 4)
    around = left - padding, top, right + padding, bottom
    if kind < 0.06:
        colour = (255, 255, 255)
        fill(paper.ground, around, hue(random, 0.4))
    elif kind < 0.14:
        fill(paper.ground, around, look.shade(0, 0.15))
        fill(paper.ground, (around[0] - 1, top, around[2] + 1, bottom), look.shade(0.2, 0.9), 1)
    elif kind < 0.24:
        colour = look.disabled() if kind < 0.17 else look.dim(0.3, 0.7)
    elif kind < 0.34:
        colour, y = look.vivid(), baseline + random.randint(1, 2)
        if look.chance(0.4):
            fill(paper.ground, (left, y, right, y + 1), colour)
    paper.tint(around, colour)
    if kind > 0.97:  # A progress bar, or a selection, that ends within the phrase.
        filled = around[0], top, random.uniform(left, right), bottom
        if look.chance(0.5):
            fill(paper.ground, filled, mix(look.background, hue(random, 0.5), 0.4))
        else:
            fill(paper.ground, filled, hue(random, 0.4))
            paper.tint(filled, (255, 255, 255))
    return colour


def _paste(paper: Paper, icon: np.ndarray, left: int, middle: int) -> None:
    place = paper.ground[middle - ICON // 2 : middle + ICON // 2, left : left + ICON]
    place[:] = place + (icon[..., :3].astype(np.float32) - place) * icon[..., 3:] / 255
