"""Joining the pieces of a line, so that each is read once and with its neighbours."""

from bisect import bisect_left, bisect_right

from .box import LARGE, MARGIN, LineBox
from .sizes import UNLIKE

_WIDEST_GAP = 1.5  # In sizes.


def lines_to_read(boxes: list[LineBox]) -> list[LineBox]:
    """Joined, and with a margin at each end."""
    boxes = sorted(boxes, key=lambda box: box.middle)
    middles = [box.middle for box in boxes]
    taken, lines = [False] * len(boxes), []
    # The longest piece knows the line's size and place best, so it gathers the others.
    for at in sorted(range(len(boxes)), key=lambda at: boxes[at].left - boxes[at].right):
        if taken[at]:
            continue
        taken[at], line = True, boxes[at]
        reach = line.size * (0.7 + 20 * abs(line.slope))
        beside = range(
            bisect_left(middles, line.middle - reach), bisect_right(middles, line.middle + reach)
        )
        for other in sorted(
            (n for n in beside if not taken[n]), key=lambda n: _gap(line, boxes[n])
        ):
            piece = boxes[other]
            if _continues(line, piece) and not any(_parts(boxes[n], line, piece) for n in beside):
                taken[other] = True
                line = line.spanning(min(line.left, piece.left), max(line.right, piece.right))
        lines.append(line.spanning(line.left - MARGIN * line.size, line.right + MARGIN * line.size))
    return lines


def _gap(box: LineBox, other: LineBox) -> float:
    return max(box.left, other.left) - min(box.right, other.right)


def _parts(other: LineBox, line: LineBox, piece: LineBox) -> bool:
    """Type of another size stands between them, as a small `h` does in `3h 12m`."""
    return not 1 / UNLIKE < other.size / line.size < UNLIKE and (
        min(line.right, piece.right) < (other.left + other.right) / 2 < max(line.left, piece.left)
    )


def _continues(line: LineBox, piece: LineBox) -> bool:
    gap, ratio = _gap(line, piece) / line.size, piece.size / line.size
    drop = (piece.middle - line.middle_at((piece.left + piece.right) / 2)) / line.size
    if gap < -0.3 or line.left <= piece.left < piece.right <= line.right:  # A stray piece of it.
        # Where two scales disagree on the size of large type, it is read at both.
        slack = 2 if max(line.size, piece.size) < LARGE else 1.2
        return abs(drop) < 0.6 and 1 / slack < ratio < slack
    # A short piece shows its size and its baseline less well.
    slack = 1.6 if piece.right - piece.left < 2 * line.size or gap < 0.5 else 1
    return gap < _WIDEST_GAP and abs(drop) < 0.13 * slack and abs(ratio - 1) < 0.15 * slack
