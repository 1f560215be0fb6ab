"""Comparing a reader's text with the truth."""

from collections import Counter
from difflib import SequenceMatcher
from itertools import pairwise

MEASURES = ("lines", "indent", "order", "words", "characters")


def _folded(text):
    return " ".join(text.split())


def _with_indent(lines):
    return Counter((len(line) - len(line.lstrip(" ")), _folded(line)) for line in lines)


def counts(truth, text, is_code):
    """Each measure as a count of hits, and under `of <measure>` what they are out of.

    lines       true lines found whole within a line of the text, spaces folded
    indent      lines of code that also have the right leading spaces
    order       neighbouring true lines, both found, that are neighbours in the text
    words       F1 over words, so that invented ones cost too
    characters  the share that matches in order, without whitespace
    """
    true_lines = [line for line in truth.splitlines() if line.strip()]
    wanted = [_folded(line) for line in true_lines]
    rows = [f" {_folded(row).replace(' ', '  ')} " for row in text.splitlines()]
    whole = f" {_folded(text)} "

    def times_found(line):
        return sum(row.count(f" {line.replace(' ', '  ')} ") for row in rows)

    found = sum(min(times, times_found(line)) for line, times in Counter(wanted).items())
    indented = (_with_indent(true_lines) & _with_indent(text.splitlines())).total()
    pairs = [(a, b) for a, b in pairwise(wanted) if f" {a} " in whole and f" {b} " in whole]
    true_words, words = truth.split(), text.split()
    letters = "".join(true_words), "".join(words)
    matches = SequenceMatcher(None, *letters, autojunk=False).get_matching_blocks()
    results = {
        "lines": (found, len(wanted)),
        "indent": (indented, len(wanted)) if is_code else (0, 0),
        "order": (sum(f" {a} {b} " in whole for a, b in pairs), len(pairs)),
        "words": (2 * (Counter(true_words) & Counter(words)).total(), len(true_words + words)),
        "characters": (2 * sum(match.size for match in matches), sum(map(len, letters))),
    }
    tally = Counter(images=1, exact=int(_folded(truth) == _folded(text)))
    for measure, (hits, total) in results.items():
        tally[measure], tally[f"of {measure}"] = hits, total
    return tally


def percentage(tally, measure):
    total = tally[f"of {measure}"]
    return f"{100 * tally[measure] / total:.1f}" if total else "-"
