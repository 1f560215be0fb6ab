"""From Tesseract's table of words to runs of text."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import fmean

from ...messages import Message, Option
from ...text.lines import Line

# A gap of more than this many heights ends a run: it lies between cells or columns.
_WIDE_GAP = 1.7
_COLUMNS = 12
_GUESS, _DOUBT = 0.45, 0.7


def lines_of(table: str, *, margin: float, scale: float) -> list[Line]:
    """`table` is TSV for a picture that was enlarged by `scale` and then given a margin."""
    rows = (row.split("\t", _COLUMNS - 1) for row in table.split("\n"))
    rows_of_words = (r for r in rows if len(r) == _COLUMNS and r[0] == "5" and r[-1].strip())
    lines: list[Line] = []
    for _, same_line in groupby(rows_of_words, key=lambda row: row[1:5]):
        lines += map(_join, _runs([_word(row, margin, scale) for row in same_line]))
    return lines


def legible(lines: Sequence[Line]) -> tuple[list[Line], list[str]]:
    """Leave out what Tesseract made of icons and pictures, and say so."""
    is_noise = len(lines) > 4 and _confidence(lines) < _GUESS
    kept = [
        line
        for line in lines
        if not is_noise and (len(line.text) > 2 or _confidence([line]) > _GUESS)
    ]
    warnings: list[str] = []
    if left_out := len(lines) - len(kept):
        warnings.append(f"tesseract left out {left_out} of {len(lines)} marks as not legible")
    if is_noise or (kept and _confidence(kept) < _DOUBT):
        warnings.append(
            Message(
                "tesseract is unsure of this image; if it is not English, give ", Option("lang")
            )
        )
    return kept, warnings


def _confidence(lines: Sequence[Line]) -> float:
    return fmean(line.confidence or 0 for line in lines)


def _word(row: Sequence[str], margin: float, scale: float) -> Line:
    x, y, width, height = (int(number) / scale for number in row[6:10])
    x, y, text = x - margin / scale, y - margin / scale, row[11].strip()
    centres = tuple(x + (index + 0.5) * width / len(text) for index in range(len(text)))
    confidence = min(1.0, max(0.0, float(row[10]) / 100))
    return Line(text, x, y, x + width, y + height, confidence, centres)


def _runs(words: Sequence[Line]) -> Iterator[list[Line]]:
    height = sorted(word.height for word in words)[len(words) * 3 // 4]
    run = [words[0]]
    for before, word in pairwise(words):
        if _gap(before, word) > _WIDE_GAP * height:
            yield run
            run = []
        run.append(word)
    yield run


def _gap(one: Line, other: Line) -> float:
    # Right-to-left words come in reading order.
    return max(other.left - one.right, one.left - other.right)


def _join(words: Sequence[Line]) -> Line:
    text, centres = words[0].text, list(words[0].centres)
    for before, word in pairwise(words):
        if not _unspaced(before, word):
            text += " "
            centres.append((before.centres[-1] + word.centres[0]) / 2)
        text += word.text
        centres += word.centres
    return Line(
        text,
        min(word.left for word in words),
        min(word.top for word in words),
        max(word.right for word in words),
        max(word.bottom for word in words),
        _confidence(words),
        tuple(centres) if centres == sorted(centres) else (),
    )


def _unspaced(before: Line, word: Line) -> bool:
    """Tesseract cuts Chinese and Japanese into words, which are written with no space."""
    return _gap(before, word) < word.height and all(
        unicodedata.east_asian_width(character) in "WF"
        and not unicodedata.name(character, "").startswith("HANGUL")
        for character in (before.text[-1], word.text[0])
    )
