"""Layout, from boxes that are written out here."""

from collections import Counter
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from zero_vision.layout import arrange, arrange_grid
from zero_vision.text.grid import Fit
from zero_vision.text.lines import Line, extent_of, width_of

PROSE = [
    "the river had risen over the",
    "lower field by the morning and",
    "nobody could reach the barn",
]


def words(text, x, y):
    return Line(text, x, y, x + 7 * len(text), y + 16, loose=True)


def column(texts, x, y=0, step=22):
    return [words(text, x, y + step * row) for row, text in enumerate(texts)]


def typed(text, x=100, y=0):
    """Lines of a terminal whose cells are 9 by 20."""
    lines = []
    for row, line in enumerate(text.split("\n")):
        left, line = x + 9 * (len(line) - len(line.lstrip())), line.strip()
        centres = tuple(left + 9 * (at + 0.5) for at in range(len(line)))
        box = left, y + 20 * row, left + 9 * len(line), y + 20 * row + 16
        lines += [Line(line, *box, centres=centres, loose=True)] * bool(line)
    return lines


def test_columns_of_prose_are_read_one_after_the_other():
    other = [line.replace("the", "our") for line in PROSE]
    assert arrange(column(other, 300) + column(PROSE, 0)).text().splitlines() == PROSE + other


def test_a_table_is_read_by_rows_and_keeps_an_empty_cell():
    cells = column(["Name", "Ada", "Lin"], 0) + column(["Age", "36"], 200)
    cells += column(["City", "Paris", "Lima"], 400)
    assert arrange(cells).text() == "Name\tAge\tCity\nAda\t36\tParis\nLin\t\tLima"


def test_a_menu_bar_is_not_split_by_the_panes_under_it():
    menu = [words(word, 45 * at, 0) for at, word in enumerate(["File", "Edit", "View", "Help"])]
    sidebar = column(["Inbox", "Drafts", "Sent", "Trash"], 0, 30, 31)
    text = arrange(menu + sidebar + column(PROSE * 2, 92, 40)).text()
    assert (
        text.splitlines() == ["File Edit View Help", "Inbox", "Drafts", "Sent", "Trash"] + PROSE * 2
    )


def test_a_title_and_a_toolbar_come_whole_before_the_panes_under_them():
    tools = ["New", "Copy", "Delete", "Show calendars", "Undo the last step"]
    bars = [words("Alarms", 300, 0)]
    bars += [words(tool, x, 30) for tool, x in zip(tools, (0, 65, 140, 225, 365), strict=True)]
    sidebar = ["Inbox", "Drafts", "Sent", "Trash"]
    text = arrange(bars + column(sidebar, 0, 60, 31) + column(PROSE * 2, 140, 70)).text()
    assert text.splitlines() == ["Alarms", "\t".join(tools), *sidebar, *PROSE * 2]


def test_captions_that_are_not_quite_level_are_read_one_after_the_other():
    lines = []
    for number, (x, y, step) in enumerate([(0, 22, 9), (400, 24, 5), (800, 25, 17)]):
        title = Line("Old harbour", x, y - 22, x + 150, y, loose=True)
        lines += [title, words(f"Scene {number}", x + 30, y + step)]
    assert arrange(lines).text().splitlines() == [line.text for line in lines]


def inked(text, x, baseline, space=5):
    """A line of 16 px type, in the box of its ink."""
    (above, below), left, centres = extent_of(text), x, []
    for character in text:
        width = space if character == " " else 16 * width_of(character)
        centres.append(x + width / 2)
        x += width
    return Line(text, left, baseline - 16 * above, x, baseline + 16 * below, 0.99, tuple(centres))


def test_a_cell_that_is_parted_from_its_neighbour_keeps_the_size_of_its_type():
    joined = inked("audio/mpeg nano", 0, 89, space=8)
    x = inked("audio/mpeg", 0, 0).right + 8
    rows = [("Type", "Program"), ("image", "viewer"), ("text", "editor")]
    cells = [inked(row[0], 0, 20 + 23 * at) for at, row in enumerate(rows)]
    cells += [inked(row[1], x, 20 + 23 * at) for at, row in enumerate(rows)]
    lines = arrange([*cells, joined]).text().splitlines()
    assert lines == [*map("\t".join, rows), "audio/mpeg\tnano"]


def test_the_heading_of_a_column_of_icons_does_not_go_to_the_sidebar():
    table = [*column(["Name", "Ada", "Lin", "Sam"], 0, step=30), words("Active", 400, 0)]
    table += column(["City", "Paris", "Lima", "Oslo"], 200, step=30)
    filters = ["By city", "All", "Paris", "Lima", "Oslo"]
    lines = arrange(table + column(filters, 600, -7, 22)).text().splitlines()
    assert lines[0] == "Name\tCity\tActive"
    assert lines[-5:] == filters


def test_a_button_beside_the_title_does_not_part_a_tables_headings():
    title = [words("Articles", 0, 0), words("Add", 500, -6)]
    actions = [words("Action", 0, 36), words("None selected", 240, 36)]
    cells = column(["Title", *(f"{line} and so it went on" for line in PROSE)], 0, 72, 30)
    cells += column(["Status", "Draft", "Draft", "Sent"], 500, 72, 30)
    assert "Title\tStatus" in arrange(title + actions + cells).text().splitlines()


def test_an_indented_item_and_a_gap_under_it_make_no_second_column():
    items = [*column(["One", "Two"], 20, step=16), words("Inner", 62, 32)]
    text = arrange([*items, words("Paid", 8, 64), words("Sent", 60, 64)]).text()
    assert text.split() == ["One", "Two", "Inner", "Paid", "Sent"]


def test_a_narrow_space_stays_in_a_line_that_happens_to_fit_a_grid():
    line = Line("3. Third", 0, 0, 63, 16, centres=(4, 13, 18, 23, 31, 40, 49, 58))
    assert Fit(pitch=9, origin=4.5, characters=20).respaced(line) == "3. Third"


def test_code_is_indented_from_its_own_left_edge():
    code = "  total = compute(first)\n\n\nif total > limit:\n        print(total,   limit)"
    assert arrange(typed(code)).text() == code


def test_blocks_on_different_grids_each_keep_their_indentation():
    first, second = "for item in items:\n    print(item.name)", "while running:\n  step(world, 2)"
    assert arrange(typed(first) + typed(second, 104, 90)).text() == f"{first}\n{second}"


def test_a_fence_is_longer_than_any_in_the_code():
    code = "print('```python first')\nprint('and the second')"
    (fence,) = MarkdownIt().parse(arrange(typed(code)).text("markdown"))
    assert fence.content == code + "\n"


@st.composite
def scattered_lines(draw):
    text = draw(st.text("abgT1.|`*_<#-&[ ", min_size=1, max_size=20).map(str.strip).filter(bool))
    x, y = draw(st.integers(0, 40)) * 20, draw(st.integers(0, 60)) * 10
    pitch, height = draw(st.sampled_from([6, 9, 20])), draw(st.sampled_from([1, 8, 16, 50]))
    centres = tuple(x + pitch * (at + 0.5) for at in range(len(text))) * draw(st.booleans())
    tilt = draw(st.sampled_from([0, 0, 0, 0.1, -1.57]))
    return Line(text, x, y, x + pitch * len(text), y + height, 1.0, centres, tilt)


def ink(texts):
    return Counter("".join("".join(texts).split()))


@given(st.lists(scattered_lines(), max_size=40))
def test_no_line_is_lost_or_doubled(lines):
    whole, wanted = arrange(lines), ink(line.text for line in lines)
    assert Counter((at.left, at.top) for at in whole.lines) == Counter(
        (at.left, at.top) for at in lines
    )
    assert ink(whole.text("text")) == ink(whole.text("layout")) == wanted
    assert ink(cell.text() for _, cell in arrange_grid(lines, (900, 700), (3, 2))) == wanted


@given(st.lists(scattered_lines(), max_size=20))
def test_text_stays_text_in_markdown(lines):
    tokens = MarkdownIt().enable("table").parse(arrange(lines).text("markdown"))
    inline = [child for token in tokens for child in token.children or ()]
    assert {token.type for token in inline} <= {"text", "softbreak"}
    shown = [token.content for token in inline + [t for t in tokens if t.type == "fence"]]
    assert not ink(shown) - ink(line.text for line in lines)
    assert set(ink(line.text for line in lines) - ink(shown)) <= set("-.1")  # A list's markers.


def test_a_word_that_lies_on_a_grid_by_chance_gets_no_spaces():
    centres = (4.5, 22, 31.5, 38, 48.5, 52, 59)
    line = Line("Warning", 0, 0, 64, 14, centres=centres)
    grid = Fit(pitch=9, origin=4.5, characters=20)
    assert grid.holds(line)
    assert grid.respaced(line) == "Warning"


def lines_of(*boxes):
    return [" ".join(line.split()) for line in arrange(list(boxes)).text().splitlines() if line]


def test_a_last_column_of_code_stays_in_a_table_whose_other_cells_wrap():
    names = ["Awk", "Bash", "Cobol", "Dart", "Elixir", "Forth"]
    left = [*column(names, 0, step=60), *column(["and its dialects"] * 5, 0, y=20, step=60)]
    right = typed("\n\n\n".join(f"lexers.{name}Lexer" for name in names), x=300)
    lines = lines_of(*left, *right)
    assert lines[::2] == [f"{name} lexers.{name}Lexer" for name in names]


def test_a_label_keeps_its_value_between_two_headings():
    left = [words("Summary", 0, 0), words("Returns", 0, 30), words("Notes", 0, 130)]
    right = column(["A list of matches", "in the order found", "with no repeats"], 150, y=30)
    above = words("The function searches each row of the table for a pattern", 0, -30)
    assert lines_of(above, *left, *right)[1:] == [
        "Summary", "Returns A list of matches", "in the order found", "with no repeats", "Notes",
    ]  # fmt: skip


def test_a_sidebar_is_no_column_of_a_table_because_a_few_of_its_lines_are_level():
    steps = "unpack check build test install link start watch stop remove".split()
    page = [
        line
        for at, step in enumerate(steps)
        for line in column([f"Step {at} is to {step} it,", "as the guide says."], 0, 70 * at, 20)
    ]
    sidebar = [
        line
        for at, topic in enumerate(("Previous", "Next", "Parent"))
        for line in column([topic, "topic in", "this book"], 400, 70 * at - 5, 15)
    ]
    assert lines_of(*page, *sidebar) == [line.text for line in (*page, *sidebar)]


def test_labels_and_values_in_several_sizes_are_no_cards():
    rows = [("Context:", "server config"), ("Status:", "Base"), ("Module:", "mod_alias")]
    boxes = [
        words(text, x, 26 * at)
        for at, row in enumerate(rows)
        for x, text in zip((0, 120), row, strict=True)
    ]
    boxes = [replace(box, confidence=1.0) for box in boxes]
    boxes[-2:] = [replace(box, top=box.top - 5) for box in boxes[-2:]]
    assert lines_of(*boxes) == [" ".join(row) for row in rows]


def test_words_stay_apart_where_prose_has_run_past_their_cells():
    code = typed("ei_decode_long(buffer)\nei_decode_char(buffer)\n" + " " * 9 + "ei_decode_atom(x)")
    prose = Line("or else use", 100, 40, 170, 56, centres=tuple(range(104, 170, 6)), loose=True)
    assert lines_of(*code, prose)[-1] == "or else use ei_decode_atom(x)"
