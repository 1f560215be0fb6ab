from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from zero_vision.video.rows import ScreenRow, folded
from zero_vision.video.transcript import TranscriptBuilder


def rows(lines, top=0, **more):
    return [ScreenRow(line, top + 30 * at, 20, 20, **more) for at, line in enumerate(lines)]


def merged(screens, step=3.0, **how):
    transcript = TranscriptBuilder()
    for number, screen in enumerate(screens):
        is_text = screen and isinstance(screen[0], str)
        transcript.add(number * step, rows(screen) if is_text else screen, **how)
    return [(entry.t, entry.text) for entry in transcript.settled(float("inf"))]


def lines_of(entries):
    return [line for _, text in entries for line in text.splitlines()]


def numbered(count):
    return [f"step {number} done" for number in range(count)]


@given(st.integers(3, 30), st.lists(st.integers(0, 100), max_size=40), st.integers(0, 29))
def test_a_scroll_gives_each_line_once_in_order(height, moves, offset):
    tops = [0]
    for move in moves:
        tops.append(tops[-1] + move % (height - 1))
    lines = numbered(tops[-1] + height)
    screens = [rows(lines[top : top + height], offset) for top in tops]
    entries = merged(screens, step=1)
    assert lines_of(entries) == lines
    for t, text in entries:
        assert lines.index(text.splitlines()[-1]) == tops[int(t)] + height - 1


@given(st.lists(st.integers(-4, 4), max_size=40))
def test_scrolling_back_repeats_nothing(moves):
    tops = [0]
    for move in moves:
        tops.append(max(tops[-1] + move, 0))
    lines = numbered(max(tops) + 8)
    assert lines_of(merged([["Title", *lines[top : top + 8]] for top in tops])) == ["Title", *lines]


@given(st.lists(st.tuples(st.integers(10, 13), st.sampled_from([" ", "  "])), max_size=30))
def test_slides_come_whole_and_merge_only_with_the_one_before(deck):
    screens = [["Results", f"Revenue{space}grew {number}%"] for number, space in deck]
    expected = [
        (3 * at, "\n".join(screen))
        for at, screen in enumerate(screens)
        if at == 0 or deck[at][0] != deck[at - 1][0]
    ]
    assert merged(screens) == expected


ANY_ROW = st.builds(
    ScreenRow,
    st.text("ab1 |", max_size=4),
    y=st.sampled_from([0, 1, 1.5, 2, 3, 4]),
    ink_height=st.sampled_from([0.3, 1]),
    is_cut=st.booleans(),
    sureness=st.sampled_from([0.3, 0.8, 1]),
)


@given(st.lists(st.tuples(st.lists(ANY_ROW, max_size=6), st.booleans(), st.booleans())))
def test_any_screens_give_ordered_entries_of_their_own_lines(shots):
    transcript, entries = TranscriptBuilder(), []
    for t, (screen, uncovers, has_pointer) in enumerate(shots):
        transcript.add(t / 2, screen, uncovers=uncovers, has_pointer=has_pointer)
        entries += transcript.settled(t / 2)
    entries += transcript.settled(float("inf"))
    shown = {row.text for screen, _, _ in shots for row in screen}
    assert all(entry.text.strip() and set(entry.text.split("\n")) <= shown for entry in entries)
    assert all(a.t < b.t and folded(a.text) != folded(b.text) for a, b in pairwise(entries))


def test_case_and_one_letter_make_a_new_line():
    assert lines_of(merged([["Plan A"], ["Plan B"], ["plan B"]])) == ["Plan A", "Plan B", "plan B"]


def test_a_growing_slide_gives_only_its_new_line():
    assert merged([["Agenda"], ["Agenda", "Costs"]]) == [(0, "Agenda"), (3, "Costs")]


def test_a_slide_that_shares_a_line_elsewhere_is_not_a_scroll():
    deck = [["One", "first", "Questions?"], ["Two", "Questions?", "second"]]
    assert lines_of(merged(deck)) == [*deck[0], *deck[1]]


def test_a_log_keeps_lines_that_it_prints_twice():
    lines = [line for number in range(8) for line in (f"case {number}", "ok", "ok")]
    screens = [lines[max(0, count - 7) : count] for count in range(1, len(lines) + 1)]
    assert lines_of(merged(screens, step=0.3)) == lines


def test_half_typed_lines_are_dropped():
    forms = ["$ gi", "$ git sy", "$ git s|", "$ git status", "$ git status█"]
    assert merged([["hello"], *(["hello", form] for form in forms)], step=0.5) == [
        (0, "hello"),
        (2, "$ git status"),
    ]


def test_a_half_typed_line_is_dropped_even_if_it_lost_a_space():
    assert lines_of(merged([["$m"], ["$ make test"]], step=0.5)) == ["$ make test"]


def test_a_number_that_gains_a_digit_is_not_half_typed():
    assert lines_of(merged([["count 1"], ["count 12"]], step=0.5)) == ["count 1", "count 12"]


def test_a_ticking_clock_does_not_repeat_its_screen():
    entries = merged([["one", "two", "three", f"10:0{second}"] for second in range(3)], step=1)
    assert entries[1:] == [(1, "10:01"), (2, "10:02")]


def test_a_pointer_on_a_word_changes_nothing_but_a_new_digit_does():
    hidden, clear = rows(["The repoh is 12"], sureness=0.7), rows(["The report is 12"])
    changed = rows(["The report is 13"], sureness=0.8)
    assert merged([hidden, clear, hidden, changed], has_pointer=True) == [
        (0, "The report is 12"),
        (9, "The report is 13"),
    ]


def test_a_command_that_is_given_again_is_not_a_scroll():
    history = ["$ status", "1 change", "$ status", "clean", "$ push", "refused"]
    entries = merged([[*history, "$"], [*history, "$ push"]])
    assert entries[-1] == (3, "$ push")


def test_a_heading_that_changes_as_its_pane_scrolls_is_given():
    def screen(name, top):
        return [ScreenRow(name, 70, 20, 16), *rows(numbered(20)[top : top + 8], 100)]

    assert "Tom West" in lines_of(merged([screen("Ann Lee", 0), screen("Tom West", 1)]))


def test_a_doubtful_line_is_mended_when_it_scrolls_clear():
    lines = numbered(9)
    smudged = [*rows(lines[1:7]), *rows(["step 7 dane"], 180, sureness=0.8)]
    assert lines_of(merged([lines[:7], smudged, lines[2:]])) == lines
