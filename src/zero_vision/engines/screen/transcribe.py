"""Reading one line: our recogniser first, and the general reader for what that does not know."""

import re
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import Literal

import cv2
import numpy as np

from ...text.grid import fit_of
from ...text.lines import Line
from ..ink_cache import InkCache
from .alphabet import FOREIGN, NOT_TEXT, UNKNOWN
from .decoding import Glyph, text_of
from .general import GeneralReader
from .recogniser import recognise
from .strip import Pixels

# A line whose least sure character is below this is doubtful.
DOUBT = 0.7
UNREAD = "\ufffd"
_SURE_OF_A_REREADING = 0.997
_GREEK = re.compile("[\u0386-\u03ce]")
_GREEK_WORD = re.compile("[\u03ac-\u03ce]{4}")
_WIDE = re.compile("[\u2e80-\u9fff\uff00-\uffef]")
_WIDE_FORMS = dict(zip(",:;?!()", "，：；？！（）", strict=True))

Verdict = Literal["text", "icon", "foreign"]


@dataclass(frozen=True)
class Transcript:
    glyphs: list[Glyph]
    verdict: Verdict = "text"
    icons: tuple[Glyph, ...] = ()

    @property
    def confidence(self) -> float:
        """The probability of the least sure character."""
        return min((g.probability for g in self.glyphs if g.character != " "), default=0.0)

    @property
    def mean_probability(self) -> float:
        return sum(glyph.probability for glyph in self.glyphs) / max(len(self.glyphs), 1)


@dataclass(frozen=True)
class LineReader:
    general: GeneralReader
    stretch: float = 1.0
    known: InkCache[Transcript] | None = None
    rereads: bool = False

    def read(self, ink: Pixels) -> Transcript:
        if self.known is None:
            return self._read(ink)
        if match := self.known.find(ink):
            transcript, shift = match
            glyphs = (
                [glyph._replace(x=glyph.x + shift) for glyph in transcript.glyphs]
                if shift
                else transcript.glyphs
            )
            return replace(transcript, glyphs=glyphs)
        transcript = self._read(ink)
        self.known.add(ink, transcript)
        return transcript

    def _read(self, ink: Pixels) -> Transcript:
        glyphs = recognise(ink, self.stretch)
        unknown, foreign = (
            sum(glyph.width for glyph in glyphs if glyph.character == kind)
            for kind in (UNKNOWN, FOREIGN)
        )
        if foreign > unknown and not self.general.is_users_own:
            marked = [
                g._replace(character=UNREAD) if g.character in UNKNOWN + FOREIGN else g
                for g in glyphs
            ]
            return Transcript(tidy(marked), "foreign")
        icons = tuple(glyph for glyph in glyphs if glyph.character == NOT_TEXT)
        if unknown or foreign:
            both = tidy(_combined(glyphs, self.read_generally(ink), len(ink)))
            return self._judged(Transcript(both, icons=icons))
        own = Transcript(text := tidy(glyphs), "text" if text else "icon", icons)
        if self.rereads and _is_doubtful_prose(own):
            other = Transcript(tidy(self.read_generally(ink)))
            likeness = SequenceMatcher(None, text_of(text), text_of(other.glyphs), False).ratio()
            if other.mean_probability > _SURE_OF_A_REREADING and likeness > 0.85:
                return other
        return own

    def _judged(self, transcript: Transcript) -> Transcript:
        """What the general reader made of glyphs that ours did not know."""
        text = text_of(transcript.glyphs)
        if all(len(word) == 1 for word in text.split()) and transcript.confidence < 0.8:
            return Transcript([], "icon")
        if _GREEK_WORD.search(text) and not self.general.is_users_own:
            # It knows Greek letters as symbols, and drops the accented ones without a sign.
            marked = (
                g._replace(character=_GREEK.sub(UNREAD, g.character)) for g in transcript.glyphs
            )
            return Transcript(list(marked), "foreign")
        return transcript

    def read_generally(self, ink: Pixels) -> list[Glyph]:
        margin = len(ink) // 5 + 1
        page = cv2.convertScaleAbs(ink, alpha=255 / max(int(ink.max()), 1))
        page = 255 - np.pad(page, ((margin, margin), (2 * margin, 2 * margin)))
        glyphs = self.general.recognise(np.dstack([page] * 3))
        return [glyph._replace(x=glyph.x - 2 * margin) for glyph in glyphs]


def _is_doubtful_prose(transcript: Transcript) -> bool:
    """The only doubt that the general reader mends more often than it spoils."""
    glyphs = transcript.glyphs
    if len(glyphs) < 12 or transcript.confidence >= DOUBT or transcript.mean_probability > 0.99:
        return False
    line = Line(text_of(glyphs), 0, 0, 0, 0, centres=tuple(glyph.x for glyph in glyphs))
    return len(re.findall("[A-Za-z ]", line.text)) > 0.8 * len(glyphs) and not fit_of([line])


def tidy(glyphs: list[Glyph]) -> list[Glyph]:
    """Without icons, and without spaces at the ends or next to each other."""
    kept: list[Glyph] = []
    for glyph in glyphs:
        if glyph.character == NOT_TEXT or glyph.character.isspace():
            if kept and kept[-1].character != " ":
                kept.append(glyph._replace(character=" "))
        else:
            kept.append(glyph)
    return kept[:-1] if kept and kept[-1].character == " " else kept


def _combined(own: list[Glyph], general: list[Glyph], height: int) -> list[Glyph]:
    """Take each part of a line from the reader that is better at it.

    The general reader drops spaces, confuses O with 0 and guesses the width of punctuation.
    """

    def lies_in(glyph: Glyph, kinds: str) -> bool:
        return any(g.character in kinds and abs(g.x - glyph.x) <= g.width / 2 + 1 for g in own)

    result = [g for g in general if not lies_in(g, NOT_TEXT) or _WIDE.match(g.character)]
    for match in re.finditer(r"[!-~À-ž]{2,}(?: [!-~À-ž]+)*", text_of(own)):
        run = own[match.start() : match.end()]
        left, right = run[0].x - 0.4 * height, run[-1].x + 0.4 * height
        inside = [glyph for glyph in result if left <= glyph.x <= right]
        if min(glyph.probability for glyph in run) > 0.6 and not _WIDE.search(text_of(inside)):
            result = [g for g in result if g.x < left] + run + [g for g in result if g.x > right]
    spaces = [glyph for glyph in own if glyph.character == " "]
    spaced: list[Glyph] = []
    for glyph in result:
        if spaced and _WIDE.match(spaced[-1].character):
            is_wide = glyph.character in _WIDE_FORMS and lies_in(glyph, UNKNOWN)
            glyph = glyph._replace(character=_WIDE_FORMS[glyph.character]) if is_wide else glyph
        if spaced and not re.search(
            "[\u3000-\u303f\uff00-\uffef]", spaced[-1].character + glyph.character
        ):
            wide = len(_WIDE.findall(spaced[-1].character + glyph.character))
            if wide < 2 or glyph.x - spaced[-1].x > 1.3 * height:
                spaced += [space for space in spaces if spaced[-1].x < space.x < glyph.x][:1]
        spaced.append(glyph)
    return spaced
