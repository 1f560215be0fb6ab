"""Layout faults and places of text, from what the script measured to what the caller reads."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, get_args

from ..results import Box
from ..text.phrases import TYPED_ALIKE
from ..text.safe import one_line
from .answers import FaultKind, Finding, PageMatch, counted
from .error_log import without_secrets
from .model import folded

Json = Mapping[str, Any]

STEP_IN = " >>> "
_BETWEEN = {"covered": "under", "overlap": "and"}
_QUOTED_CHARS = 80
_ALSO_CHARS = 30
_ALSO_SHOWN = 3


@dataclass(frozen=True)
class Placement:
    """Where a frame lies in the tab's window, and the selector that leads into it."""

    x: float = 0
    y: float = 0
    scale: float = 1
    prefix: str = ""

    def inner(self, frame: Json) -> "Placement":
        return Placement(
            self.x + frame["x"] * self.scale,
            self.y + frame["y"] * self.scale,
            self.scale * frame["scale"],
            self.prefix + frame["selector"] + STEP_IN,
        )

    def box(self, rect: Json) -> Box:
        left, top, right, bottom = (
            rect[side] * self.scale for side in ("left", "top", "right", "bottom")
        )
        return Box(*map(round, (self.x + left, self.y + top, right - left, bottom - top)))

    def selector(self, within: str) -> str:
        return one_line(self.prefix + within)


@dataclass(frozen=True)
class Problem:
    """One cause, with the first few of the `count` things that it harms."""

    findings: tuple[Finding, ...]
    count: int
    gravity: float


def problem_of(measured: Json, placement: Placement) -> Problem:
    kind = measured["kind"]
    facts = sorted(measured["findings"], key=lambda each: -_gravity(kind, each))
    findings = tuple(_finding(kind, each, placement) for each in facts)
    return Problem(findings, measured["count"], _gravity(kind, facts[0]))


def _finding(kind: FaultKind, facts: Json, placement: Placement) -> Finding:
    culprit = placement.selector(facts["culprit"]) if facts["culprit"] else "the window"
    text, other = folded(facts["text"]), folded(facts["other"])
    other = (other or culprit) if kind in _BETWEEN else other * (other != text)
    return Finding(
        kind=kind,
        text=text,
        other=other or None,
        selector=placement.selector(facts["selector"]),
        box=placement.box(facts["rect"]),
        detail=_detail(kind, facts, culprit),
    )


def _gravity(kind: FaultKind, facts: Json) -> float:
    """From 0 to 1: text that is lost counts most, then text that is hard to read."""
    if kind == "covered":
        return 0.6 + 0.4 * min(float(facts["share"]), 1)
    if kind == "contrast":
        return 0.95 - 0.8 * (float(facts["ratio"]) - 1)
    if kind == "overlap":
        return 0.8
    if kind == "image":
        return 0.2 if "sizes" in facts else 0.5
    reach = min(float(facts.get("pixels") or facts["page"]) / 100, 1)
    return (0.55 if kind == "clipped" else 0.3) + 0.2 * reach


def _detail(kind: FaultKind, facts: Json, culprit: str) -> str:
    if kind == "overlap":
        shared = Placement().box(facts["shared"])
        return f"shares {shared.w}x{shared.h} px with {culprit}"
    if kind == "covered":
        however = ", however the page is scrolled" * facts["isAhead"]
        return f"{min(facts['share'], 1):.0%} hidden by {culprit}{however}"
    if kind == "contrast":
        return f"{facts['ink']} on {facts['background']}, a ratio of {facts['ratio']:.2f} to 1"
    if kind == "image":
        source = one_line(without_secrets(facts["source"] or ""), 200)
        if "sizes" in facts:
            return "a {}x{} picture is stretched to {:.0f}x{:.0f}".format(*facts["sizes"])
        return f"did not load: {source}" if source else "has no src"
    if "page" in facts:
        return f"{culprit} makes the page scroll sideways by {facts['page']} px"
    how = "cut off by" if kind == "clipped" else "outside"
    return f"{facts['pixels']:.0f} px {how} {culprit} at the {facts['side']}"


def report(problems: Sequence[Problem], checked: str) -> list[str]:
    """The gravest problem is first. `checked` says what was looked at."""
    if not problems:
        return [f"No layout faults: checked {checked} for {', '.join(get_args(FaultKind))}."]
    total = counted(sum(problem.count for problem in problems), "layout fault")
    return [f"{total}, worst first, among {checked}:", *map(_described, problems)]


def _described(problem: Problem) -> str:
    first, *rest = problem.findings
    names = [_quoted(first.text, _QUOTED_CHARS)]
    if first.kind in _BETWEEN and first.other and first.other not in first.detail:
        names += [_BETWEEN[first.kind], _quoted(first.other, _QUOTED_CHARS)]
    lines = [f"[{first.kind}] {' '.join(names)}: {first.detail}", _place(first.selector, first.box)]
    if rest:
        also = [_quoted(finding.text, _ALSO_CHARS) for finding in rest[:_ALSO_SHOWN]]
        more = problem.count - 1 - len(also)
        lines.append(f"likewise {', '.join(also)}" + f" and {more} more" * (more > 0))
    return "\n  ".join(lines)


def _quoted(text: str, limit: int) -> str:
    return f'"{one_line(text, limit)}"' if text else "(no text)"


def _place(selector: str, box: Box) -> str:
    return f"x={box.x} y={box.y} w={box.w} h={box.h} {selector}"


def script_pattern(phrase: str) -> str:
    """A JavaScript pattern that matches as a search of the text does, but within one block."""

    def literal(text: str) -> str:
        return "".join(f"\\u{{{ord(character):x}}}" for character in text)

    def either(character: str) -> str:
        alike = next((each for each in TYPED_ALIKE if character in each), character)
        spellings = {*alike, unicodedata.normalize("NFD", character)}
        return r"[^\S\n]+" if character == " " else f"(?:{'|'.join(map(literal, spellings))})"

    pieces = map(either, unicodedata.normalize("NFC", folded(phrase)))
    return r"[\xad\u200b\u2060\ufeff]*".join(pieces)


def match_of(measured: Json, placement: Placement) -> tuple[PageMatch, str]:
    """A match, and its lines in the report."""
    match = PageMatch(
        text=folded(measured["text"]),
        selector=placement.selector(measured["selector"]),
        box=placement.box(measured["rect"]),
    )
    passage = folded(measured["before"] + measured["text"] + measured["after"])
    away = "" if measured["isInView"] else "(out of view) "
    return match, f"{passage}\n  {away}{_place(match.selector, match.box)}"
