"""Text that was typed onto a form's blanks, as in `Name: ________`."""

import re
from dataclasses import replace

from ...text.lines import Line

_BLANK = re.compile(r"___+|\.(?:\.{4,}|(?: \.){4,})|………+")


def with_answers(lines: list[Line]) -> list[Line]:
    """Each takes the place of its blank, and so follows its label."""
    filled: dict[int, Line | None] = {}
    for line in lines:
        blanks = list(_BLANK.finditer(line.text)) if line.centres else []
        for blank in reversed(blanks):
            left, right = line.centres[blank.start()], line.centres[blank.end() - 1]
            answers = [
                other
                for other in lines
                if -0.7 < (other.middle - line.middle) / line.height < 0.4
                and left - line.height < other.left < right - line.height / 2
                and other is not line
                and id(other) not in filled
                and not _BLANK.search(other.text)
            ]
            if answers:
                answers.sort(key=lambda answer: answer.left)
                filled[id(line)] = _filled(filled.get(id(line)) or line, blank, answers)
                filled |= dict.fromkeys(map(id, answers))
    return [own for line in lines if (own := filled.get(id(line), line))]


def _filled(line: Line, blank: re.Match[str], answers: list[Line]) -> Line:
    parts = [(line.text[: blank.start()].rstrip(), line.centres)]
    parts += [(each.text, each.centres or (each.left,) * len(each.text)) for each in answers]
    rest = line.text[blank.end() :].lstrip()
    parts.append((rest, line.centres[len(line.text) - len(rest) :]))
    text, centres = "", list[float]()
    for words, places in parts:
        if text and words and words[0] not in ".,;":
            text, centres = text + " ", [*centres, centres[-1]]
        text, centres = text + words, [*centres, *places[: len(words)]]
    right = max(line.right, answers[-1].right)
    return replace(line, text=text, right=right, centres=tuple(centres), level=None)
