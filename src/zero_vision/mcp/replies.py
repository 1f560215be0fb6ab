"""Failures and what was read from pixels, as the text that a model gets.

A piece of JSON is itself valid JSON.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any

from ..errors import ZeroVisionError
from ..results import Perception, TranscriptEntry, json_form
from ..text.safe import one_line
from ..video.formats import stamped
from .paging import Piece, Window, as_json, as_text, fit_whole, past_the_end
from .spelling import for_model

_ERROR_FRAME_CHARS = 80
_LEAST_ERROR_CHARS = 400


def failure(error: ZeroVisionError, cap: int, in_json: bool) -> str:
    message = one_line(for_model(error.message))
    half = max(cap - _ERROR_FRAME_CHARS, _LEAST_ERROR_CHARS) // 2
    if len(message) > 2 * half:  # The remedy is at the end.
        message = f"{message[:half]}…{message[-half:]}"
    if in_json:
        return as_json({"ok": False, "error": message, "code": error.code})
    return f"{error.code}: {message}"


def perception(read: Perception, window: Window) -> str:
    warnings = window.warnings([*past_the_end(window, read.text), *read.warnings])
    if not window.json:
        return fit_whole(window, read.text, lambda p: as_text(p.text, warnings + p.notes()))
    blocks, entries = read.blocks or (), read.transcript or ()
    places = _places([block.text for block in blocks], read.text)
    ends = line_starts([stamped(entry) for entry in entries])[1:]
    matches = read.matches or ()
    match_places = _places([match.text for match in matches], read.text)
    common = replace(read, blocks=None, matches=None, transcript=None, warnings=tuple(warnings))

    def write(piece: Piece) -> str:
        value = common.to_dict() | {"text": piece.text} | piece.fields()
        if read.blocks is not None:
            value["blocks"] = held_by(piece, blocks, places) if read.text else json_form(blocks)
        if read.matches is not None:
            value["matches"] = held_by(piece, matches, match_places)
        if read.transcript is not None:
            value["transcript"] = [
                part
                for entry, end in zip(entries, ends, strict=True)
                if (part := _part_of(entry, end - 1, piece))
            ]
        return as_json(value)

    return fit_whole(window, read.text, write)


def _part_of(entry: TranscriptEntry, end: int, piece: Piece) -> dict[str, Any] | None:
    """What vanished goes with the piece that has the entry's time, and its text where it falls."""
    text = piece.part_of(entry.text, end - len(entry.text))
    if (entry.removed or entry.blank) and piece.holds(end - len(stamped(entry))):
        return dict(json_form(replace(entry, text=text)))
    return {"t": entry.t, "text": text} if text else None


def line_starts(lines: Sequence[str]) -> list[int]:
    """Where each line starts once they are joined, and where one more would."""
    return list(accumulate((len(line) + 1 for line in lines), initial=0))


def _places(texts: Sequence[str], whole: str) -> list[int]:
    """Where each text stands in the whole. If a format moved or escaped them, roughly where."""
    places, cursor = [], 0
    for text in texts:
        if (found := whole.find(text, cursor)) < 0 or not text:
            starts = line_starts(texts)
            return [start * len(whole) // starts[-1] for start in starts]
        places.append(found)
        cursor = found + len(text)
    return places


def held_by(piece: Piece, values: Sequence[object], places: Sequence[int]) -> list[Any]:
    pairs = zip(values, places, strict=False)
    return [json_form(value) for value, place in pairs if piece.holds(place)]
