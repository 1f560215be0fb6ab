from zero_vision.document import grids
from zero_vision.document.model import Element
from zero_vision.document.prose import render


def cell(text, left, **at):
    return Element("div", "cell", {"at": {"left": left, "width": 100, **at}}, [text])


def row(top, *cells, **at):
    return Element("div", "row", {"at": {"top": top, "height": 20, "band": 0, **at}}, list(cells))


def grid(*rows):
    return Element("div", "table", {"grid": {}}, list(rows))


def lines(element):
    return render(element, as_markdown=False).text.split("\n")


def test_pinned_pieces_join_and_a_missing_cell_leaves_its_column_empty():
    pieces = row(0, cell("b", 100), cell("c", 200)), row(20, cell("f", 200))
    assert lines(grid(*pieces, row(20, cell("d", 0)), row(0, cell("a", 0)))) == [
        "a\tb\tc",
        "d\t\tf",
    ]


def test_nothing_is_lost_when_indices_or_places_repeat():
    first = row(0, cell("a", 0, index=1), cell("b", 0, index=1), index=1)
    second = row(20, Element("div", children=["c"]), cell("d", 0, index=1), index=1)
    assert lines(grid(first, second)) == ["a\tb", "c\td"]


def test_views_join_across_and_down_without_indices():
    def view(rows, columns):
        return grid(*(row(20 * r, *(cell(f"{r}{c}", 100 * c) for c in columns)) for r in rows))

    passes = [[view(rows, columns) for columns in ((1, 2), (0, 1))] for rows in ((0, 1), (1, 2))]
    assert lines(grid(*grids.join(passes))) == [f"{r}0\t{r}1\t{r}2" for r in range(3)]
