"""Comparing a reading with the cells of a terminal."""

from collections import Counter
from textwrap import dedent

from ..report import most_alike, percent


def lines_of(screen):
    """The screen's lines, less what pixels cannot show: margins, and which spaces are no-break."""
    lines = (line.rstrip() for line in screen.replace("\N{NO-BREAK SPACE}", " ").splitlines())
    return dedent("\n".join(lines)).strip("\n").splitlines()


def inked(screen):
    return Counter(filter(None, lines_of(screen)))


def unspaced(screen):
    return Counter("".join(line.split()) for line in inked(screen).elements())


def count(truth, text):
    return Counter(
        screens=1,
        exact_screens=int(lines_of(truth) == lines_of(text)),
        lines=inked(truth).total(),
        exact=(inked(truth) & inked(text)).total(),
        spaces_aside=(unspaced(truth) & unspaced(text)).total(),
    )


def scores(counts):
    return {
        "true lines": counts["lines"],
        "exact lines": percent(counts["exact"], counts["lines"]),
        "spaces aside": percent(counts["spaces_aside"], counts["lines"]),
        "exact screens": f"{counts['exact_screens']} of {counts['screens']}",
    }


def describe_misses(truth, text):
    missed, extra = inked(truth) - inked(text), inked(text) - inked(truth)
    lines = []
    for line, times in missed.items():
        read = most_alike(line, +extra)
        extra[read] -= times
        lines += [f"  missed {times:2}x {line}", f"  read       {read}"]
    lines += [f"  extra      {line}" for line in extra.elements()]
    if not lines and lines_of(truth) != lines_of(text):
        return ["  every line is right, but their order or the blank lines differ"]
    return lines
