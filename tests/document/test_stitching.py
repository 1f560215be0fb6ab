from hypothesis import given
from hypothesis import strategies as st

from zero_vision.document.editors import listing_of


@given(st.lists(st.sampled_from(["", "}", "a"]), min_size=1, max_size=60), st.integers(1, 8))
def test_lines_that_read_alike_each_come_once(lines, step):
    rows = [(20 * index, 20, text, None) for index, text in enumerate(lines)]
    views = [rows[start : start + 8] for start in range(0, len(rows), step)]
    assert listing_of(views, wraps_in_rows=False).text == "\n".join(lines)


def test_shared_text_corrects_places_that_drift():
    views = [
        [(20 * line + 25 * view, 20, str(line), None) for line in range(6 * view, 6 * view + 10)]
        for view in range(4)
    ]
    assert listing_of(views, wraps_in_rows=False).text.split() == [str(n) for n in range(28)]


def test_wrapped_rows_are_joined_and_folded_lines_counted():
    rows = [("a ", 1), ("  b", None), ("c", 2), ("d", 3), ("e", 7)]
    view = [(20 * index, 20, *row) for index, row in enumerate(rows)]
    listing = listing_of([view], wraps_in_rows=True)
    assert (listing.text, listing.folded) == ("a b\nc\nd\ne", 3)
