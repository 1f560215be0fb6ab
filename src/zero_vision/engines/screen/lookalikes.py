"""Characters that programming fonts draw as others: ligatures, and pipes as tall as a rule."""

import re
from dataclasses import replace

from ...text.grid import fit_of
from ...text.lines import Line

_JOINED = {"→": "->", "←": "<-", "⇒": "=>", "≠": "!=", "≤": "<=", "≥": ">="}
_SUSPECT = re.compile(f"[│─×⌃{''.join(_JOINED)}]")
_BOX_CORNER = re.compile("[┌┐└┘├┤┬┴┼╭╮╰╯]|───")
_CARET = re.compile("⌃(?! ?[A-Z⌘⌥⇧↵⌫←↑→↓`])")  # The Control sign comes before a key.
_HEXADECIMAL = re.compile(r"(?<=\b0)×(?=[0-9A-Fa-f])")


def as_typed(line: Line) -> Line:
    if not _SUSPECT.search(line.text):
        return line
    text = _HEXADECIMAL.sub("x", line.text)
    text = _CARET.sub("^", text)
    if not _BOX_CORNER.search(text):
        text = text.replace("│", "|").replace("─", "-")
    return _without_ligatures(replace(line, text=text))


def _without_ligatures(line: Line) -> Line:
    """A sign that stands between two cells of the grid, or shares one, is two characters."""
    fit = fit_of([line]) if not _JOINED.keys().isdisjoint(line.text) else None
    if fit is None:
        return line
    cells: list[tuple[str, float]] = []
    for at, (character, x) in enumerate(zip(line.text, line.centres, strict=True)):
        off_centre = abs((x - fit.origin) / fit.pitch - fit.column(x))
        first, second = tuple(_JOINED.get(character, "  "))
        if character not in _JOINED:
            cells.append((character, x))
        elif line.text[at - 1 : at] == first and line.text[at + 1 : at + 2] == second:
            pass
        elif line.text[at - 1 : at] == first:
            cells.append((second, cells[-1][1] + fit.pitch))
        elif line.text[at + 1 : at + 2] == second:
            cells.append((first, line.centres[at + 1] - fit.pitch))
        elif off_centre > 0.3:
            cells += [(first, x - fit.pitch / 2), (second, x + fit.pitch / 2)]
        else:
            cells.append((character, x))
    characters, centres = zip(*cells, strict=True)
    return replace(line, text="".join(characters), centres=centres)
