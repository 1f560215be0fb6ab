"""A picture that text is written on, which keeps the truth of what it holds."""

from itertools import pairwise

import cv2
import numpy as np

from ..screens.style import Colour
from ..truth import Truth
from .pen import THIRDS, Hand, Pen

MARGIN = 40  # Beyond each edge, so that nothing needs clipping as it is drawn.


class Paper:
    """Places are in pixels from the corner of the margin."""

    def __init__(self, width: int, height: int, background: Colour, foreground: Colour) -> None:
        self.right, self.bottom = MARGIN + width, MARGIN + height
        shape = self.bottom + MARGIN, self.right + MARGIN
        self.ground, self._colours = np.empty((2, *shape, 3), np.uint8)
        fill(self.ground, (0, 0, shape[1], shape[0]), background)
        fill(self._colours, (0, 0, shape[1], shape[0]), foreground)
        self._thirds = np.zeros((shape[0], THIRDS * shape[1]), np.uint8)
        self._characters: list[tuple[float, ...]] = []
        self.follows_space = True

    def write(self, pen: Pen, text: str, x: float, baseline: int, cell: float = 0) -> float:
        """Gives where the text ends. With a `cell`, each character takes that many pixels."""
        at = THIRDS * x
        for before, character in pairwise(" " + text):
            if not cell and character in ".," and before in "rvwyfFPTVY":
                at -= THIRDS * pen.tuck
            elif not cell and before == "\\" and character in "\\vwyTVWY":
                at -= THIRDS * pen.tuck / 2
            mark = pen.mark(character) or pen.mark(character := " ")
            end = at + (THIRDS * cell or mark.advance)
            if end > THIRDS * (self.right - 2):
                return self.right
            if is_seen := not character.isspace() and mark.ink.size > 0 and end > at:
                left, top = round(at) + mark.left, baseline - mark.top
                place = self._thirds[top : top + len(mark.ink), left : left + mark.ink.shape[1]]
                np.maximum(place, mark.ink[: len(place), : place.shape[1]], out=place)
                edges = at / THIRDS - MARGIN, end / THIRDS - MARGIN, baseline - MARGIN
                traits = self.follows_space, pen.is_monospace, 0, 0
                self._characters.append((ord(character), *edges, pen.size, *traits))
            at, self.follows_space = end, not is_seen
        return at / THIRDS

    def tint(self, edges: tuple[float, float, float, float], colour: Colour) -> None:
        """The text within these edges takes this colour."""
        fill(self._colours, edges, colour)

    def finished(self, hand: Hand) -> tuple[np.ndarray, Truth]:
        rows, columns = np.s_[MARGIN : self.bottom], np.s_[MARGIN : self.right]
        cover = hand.cover_of(self._thirds[rows, THIRDS * MARGIN : THIRDS * self.right])
        ground = self.ground[rows, columns]
        pixels = (
            ground + cv2.subtract(self._colours[rows, columns], ground, dtype=cv2.CV_32F) * cover
        )
        truth = Truth.measured({"characters": self._characters, "areas": []}, 1)
        return cv2.convertScaleAbs(pixels), truth


def fill(
    picture: np.ndarray, edges: tuple[float, float, float, float], colour: Colour, line: int = -1
) -> None:
    """With a `line`, only the outline is drawn."""
    left, top, right, bottom = map(round, edges)
    cv2.rectangle(picture, (left, top), (right - 1, bottom - 1), colour, line)
