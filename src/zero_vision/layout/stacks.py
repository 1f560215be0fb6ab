"""Drawn lines put together: whole rules, the stacks that they form, and the walls within those."""

from bisect import bisect_left
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

SLACK = 7  # Pixels by which the pieces of one rule may miss each other.
_TALLEST_ROW = 4  # In sizes.


class Rule(NamedTuple):
    at: float
    start: float
    stop: float


def joined(pieces: list[Rule]) -> list[Rule]:
    lanes: list[list[Rule]] = []
    for piece in sorted(pieces):
        if lanes and piece.at - lanes[-1][0].at < SLACK:
            lanes[-1].append(piece)
        else:
            lanes.append([piece])
    rules: list[Rule] = []
    for lane in lanes:
        at = lane[0].at
        for _, start, stop in sorted(lane, key=lambda piece: piece.start):
            if rules and rules[-1].at == at and start < rules[-1].stop + SLACK:
                rules[-1] = Rule(at, rules[-1].start, max(stop, rules[-1].stop))
            else:
                rules.append(Rule(at, start, stop))
    return rules


def stacks_of(level: list[Rule]) -> list[list[Rule]]:
    """Three or more rules with the same ends, the longest first."""
    stacks: dict[tuple[int, int], list[Rule]] = {}
    for rule in level:
        start, stop = round(rule.start / SLACK), round(rule.stop / SLACK)
        near = ((start + a, stop + b) for a in (0, -1, 1) for b in (0, -1, 1))
        stacks.setdefault(next((key for key in near if key in stacks), (start, stop)), []).append(
            rule
        )
    tall = (stack for stack in stacks.values() if len(stack) > 2)
    return sorted(tall, key=lambda stack: stack[0].start - stack[0].stop)


def walls_of(stack: list[Rule], dividers: list[Rule], size: float) -> list[Rule]:
    """The upright lines that run through most of its rows, made whole, if these form a grid."""
    first, last = stack[0], stack[-1]
    inner = dividers[
        bisect_left(dividers, (first.start + size,)) : bisect_left(dividers, (first.stop - size,))
    ]
    walls = []
    for at, lane in groupby(inner, lambda divider: divider.at):
        own = [each for each in lane if each.start < last.at and first.at < each.stop]
        drawn = sum(min(each.stop, last.at) - max(each.start, first.at) for each in own)
        if drawn > 0.6 * (last.at - first.at):
            walls.append(Rule(at, min(first.at, own[0].start), max(last.at, own[-1].stop)))
    tallest = max(lower.at - upper.at for upper, lower in pairwise(stack))
    has_rows = tallest < max(2 * _TALLEST_ROW * size, 0.35 * (last.at - first.at))
    return walls if len(walls) > 1 and has_rows else []


def closed(stack: list[Rule], dividers: list[Rule], size: float) -> list[Rule]:
    """With a rule where its dividers end, if they run on for a row that has none."""
    first, last = stack[0], stack[-1]
    inner = [each for each in dividers if first.start + size < each.at < first.stop - size]
    starts = [each.start for each in inner if each.start < first.at + SLACK < each.stop]
    stops = [each.stop for each in inner if each.start < last.at - SLACK < each.stop]
    if starts and size < first.at - median(starts) < _TALLEST_ROW * size:
        stack = [first._replace(at=median(starts)), *stack]
    if stops and size < median(stops) - last.at < _TALLEST_ROW * size:
        stack = [*stack, last._replace(at=median(stops))]
    return stack
