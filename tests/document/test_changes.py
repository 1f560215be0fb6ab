from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from zero_vision.document.changes import changes_between, report
from zero_vision.document.rendering import Rendering

LINES = st.lists(st.sampled_from(["a", "b", "Total 1", "Total 2", "a b", "Edit", "—"]), max_size=30)


def between(old, new):
    return changes_between("\n".join(old), Rendering("\n".join(new)), is_start_only=False)


@given(LINES, LINES)
def test_the_changes_account_for_every_line(old, new):
    lines, changes = Counter(old), between(old, new)
    for change in changes:
        lines[change.text] += -1 if change.kind == "removed" else 1
        lines.subtract([change.before] if change.before else [])
    assert lines == Counter(new) and bool(changes) == (old != new)


def test_a_row_among_many_alike_is_one_change():
    rows = [line for n in range(20_000) for line in (f"Order {n}", "Edit", "Delete")]
    edited = ["Title", *rows[:30_000], "Order 10000 (late)", *rows[30_001:], "End"]
    assert [(each.kind, each.before) for each in between(rows, edited)] == [
        ("added", None),
        ("changed", "Order 10000"),
        ("added", None),
    ]


def test_changed_lines_are_paired_by_their_words():
    found = between(["Tea 2 cups", "Total 6.00"], ["A scone", "Tea 3 cups", "Total 9.50"])
    assert [each.before for each in found] == [None, "Tea 2 cups", "Total 6.00"]


def test_a_long_line_is_shown_around_its_change():
    (told,) = report(between(["x " * 500 + "old" + " y" * 500], ["x " * 500 + "new" + " y" * 500]))
    assert "x new y" in told and "x old y" in told and len(told) < 300
