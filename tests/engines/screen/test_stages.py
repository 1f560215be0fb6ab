"""The engine's stages, each on literal values."""

from dataclasses import replace

import numpy as np
import pytest

from zero_vision.engines.screen.assembly.controls import with_controls
from zero_vision.engines.screen.assembly.lines import lines_of
from zero_vision.engines.screen.assembly.panes import panes_of
from zero_vision.engines.screen.detection import maps
from zero_vision.engines.screen.detection.blanks import maps_of
from zero_vision.engines.screen.detection.box import LineBox
from zero_vision.engines.screen.detection.decoding import found_in
from zero_vision.engines.screen.detection.joining import lines_to_read
from zero_vision.engines.screen.networks import WEIGHTS
from zero_vision.engines.screen.recognition.alphabet import CLASSES, FOREIGN, HAN
from zero_vision.engines.screen.recognition.controls import Control
from zero_vision.engines.screen.recognition.counting import Counted, places_in
from zero_vision.engines.screen.recognition.ideographs import merged
from zero_vision.engines.screen.recognition.other_scripts import with_other_scripts
from zero_vision.engines.screen.recognition.pairing import paired
from zero_vision.engines.screen.recognition.reading import Glyph, Reading
from zero_vision.engines.screen.recognition.sifting import sifted
from zero_vision.engines.screen.recognition.spelling import spelled
from zero_vision.text.lines import Line
from zero_vision.text.sheets import Rect


def reading(text, left=0.0, middle=20.0, pitch=10.0, is_monospace=True, raised=()):
    glyphs = [
        Glyph(character, left + (at + 0.5) * pitch, 1.0, text[at - 1 : at] == " ", at in raised)
        for at, character in enumerate(text)
        if character != " "
    ]
    box = LineBox(glyphs[0].x - 26, glyphs[-1].x + 26, middle, 16)
    return Reading(box, glyphs, is_monospace)


def test_our_weights_stay_under_8_mb():
    assert 1e6 < sum(path.stat().st_size for path in WEIGHTS.iterdir()) < 8e6


def test_lines_whose_marks_touch_are_parted_by_where_they_point():
    output = np.full((maps.MAP_COUNT, 8, 20), -9.0, np.float32)
    output[:2, 2:6, 3:15], output[maps.LOG_SIZE] = 9, np.log(0.5)
    output[maps.OFFSET, 2:6] = np.array([2, -2, 2, -2])[:, None] / 8
    lines = found_in(output, rim=0, scale=0.5).lines
    assert np.array(lines)[:, :4] == pytest.approx(np.array([[24, 120, 24, 16], [24, 120, 40, 16]]))


@pytest.mark.parametrize(
    ("sizes", "edges"),
    [
        ([30] * 10 + [12] * 10, [(0, 40), (40, 80)]),
        ([16] * 10 + [12] * 10, [(0, 80)]),
        ([30] * 19 + [12], [(0, 80)]),
    ],
)
def test_a_line_is_parted_where_its_size_changes_sharply(sizes, edges):
    output = np.full((maps.MAP_COUNT, 8, 20), -9.0, np.float32)
    output[:2, 3], output[maps.OFFSET] = 9, 0
    output[maps.LOG_SIZE] = np.log(np.array(sizes) / maps.USUAL_SIZE)
    assert [(box.left, box.right) for box in found_in(output, rim=0, scale=1).lines] == edges


def test_a_sliver_at_the_very_end_of_a_line_is_a_part_of_it():
    assert len(lines_to_read([LineBox(0, 400, 60, 50), LineBox(0, 4, 46, 50)])) == 1


def test_large_pieces_are_not_joined_across_small_type():
    figures = [LineBox(0, 40, 20, 30), LineBox(60, 100, 20, 30)]
    assert len(lines_to_read(figures)) == 1
    assert len(lines_to_read([*figures, LineBox(42, 54, 26, 12)])) == 3


def test_closing_up_blank_strips_moves_nothing():
    tile = np.full((130, 258, 3), 255, np.uint8)
    tile[9:13, 21:25] = tile[105:109, 201:205] = 0
    sizes = []

    def darkness(given):
        sizes.append(given.size)
        cells = given[0, 0, 1:-1:4, 3:-3:12] == 0
        return [np.tile(cells, (1, maps.MAP_COUNT, 1, 1))]

    assert np.argwhere(maps_of(darkness, tile)[0] > 0).tolist() == [[2, 5], [26, 50]]
    assert sizes[0] < tile.size / 2


def test_pieces_of_a_line_are_joined_but_not_across_a_wide_gap_or_another_size():
    boxes = [LineBox(0, 100, 20, 10), LineBox(110, 150, 20.5, 10), LineBox(180, 220, 20, 10)]
    lines = lines_to_read([*boxes, LineBox(228, 300, 20, 20)])
    assert sorted((box.left, box.right) for box in lines) == [(-13, 163), (167, 233), (202, 326)]


def places_of_a_line(shares, margin=0):
    counted = places_in(shares, np.array([0]), np.array([len(shares)]), np.array([margin]))
    return counted.xs, counted.sureness, *counted.completeness


def test_lines_that_lie_end_to_end_keep_their_own_places_and_doubts():
    shares = np.array([0, 1, 0, 0, 0, 0, 0, 0, 1, 0, 0.4, 0, 0, 1], np.float32)
    counted = places_in(shares, np.array([1, 4, 7]), np.array([3, 6, 14]), np.zeros(3))
    assert (counted.lines.tolist(), counted.xs.tolist()) == ([0, 2, 2], [0.5, 1.5, 6.5])
    assert counted.completeness.tolist() == pytest.approx([1, 1, 0.62])


def test_peaks_and_plateaus_are_both_counted():
    shares = np.array([0, 0.5, 0.5, 0, 0, *[0.25] * 12, 0], np.float32)
    columns, sureness, completeness = places_of_a_line(shares)
    assert (columns.tolist(), sureness.tolist(), completeness) == ([2, 7, 11, 15], [1] * 4, 1)


@pytest.mark.parametrize(("mass", "count"), [(0.4, 0), (0.6, 1), (1.45, 1), (1.6, 2)])
def test_half_a_character_is_a_doubt_whichever_way_it_falls(mass, count):
    columns, sureness, completeness = places_of_a_line(
        np.array([0, mass / 2, mass / 2, 0], np.float32)
    )
    assert len(columns) == count
    assert min([*sureness, completeness]) < 0.7


def test_half_a_character_beside_a_line_is_no_doubt():
    beside, within = np.zeros((2, 40), np.float32)
    beside[[3, 20]], within[[14, 20]] = (0.4, 1), (0.4, 1)
    assert places_of_a_line(beside, 10)[2] == 1
    assert places_of_a_line(within, 10)[2] < 0.7


def spell(*words, is_monospace=False):
    """Each letter is a character, or the probabilities of several."""
    letters = [letter for word in words for letter in word]
    scores, traits = np.zeros((len(letters), len(CLASSES))), np.zeros((len(letters), 3))
    for row, letter in zip(scores, letters, strict=True):
        for character, share in ({letter: 1} if isinstance(letter, str) else letter).items():
            row[CLASSES.index(character)] = share
    traits[np.cumsum([len(word) for word in words[:-1]], dtype=int), 0] = 1
    traits[:, 1] = is_monospace
    xs = np.arange(len(letters)) * 9.0 + 10
    counted = Counted(np.zeros(len(xs), int), xs, np.ones(len(xs)), np.ones(1))
    (result,) = spelled([LineBox(0, 200, 20, 16)], counted, scores, traits)
    (line,) = lines_of(result)
    return line


def test_a_word_is_put_wholly_in_one_script_at_no_cost_in_confidence():
    line = spell(["ф", {"a": 0.6, "а": 0.4}, "й", "л"], ["l", {"о": 0.6, "o": 0.4}, "g"])
    assert (line.text, line.confidence) == ("файл log", 1)
    assert spell(["Λ", "O", "Г", "O", "Σ"]).text == "ΛΟΓΟΣ"


def test_a_letter_that_cannot_be_put_in_its_words_script_is_doubtful():
    line = spell("FRΘG", "10", "kΩ")
    assert (line.text, line.confidence < 0.7) == ("FRΘG 10 kΩ", True)
    assert spell("Θ(n)", "10", "kΩ").confidence == 1


def test_code_has_full_width_signs_only_beside_ideographs():
    assert spell("ylim（y）", "～", is_monospace=True).text == "ylim(y) ~"
    assert spell(f"{HAN}（y）", is_monospace=True).text == f"{HAN}（y）"
    assert spell("CPU（y）").text == "CPU（y）"


def test_a_screen_with_no_ideographs_has_no_full_width_signs():
    (read,) = with_other_scripts(None, [reading("ann@s10:～（1）", is_monospace=False)], None, 1)
    assert read.letters == "ann@s10:~(1)"


def test_a_doubtful_character_counts_for_more_than_something_that_was_passed_over():
    assert spell(["l", "o", {"g": 0.74, "q": 0.26}]).confidence < 0.7
    sure = reading("log")
    confidences = [next(lines_of(replace(sure, completeness=c))).confidence for c in (0.4, 0.6)]
    assert confidences[0] < 0.7 < confidences[1]


def test_a_word_of_shared_shapes_follows_its_line():
    assert spell([{"c": 0.55, "с": 0.45}], "файлами").text == "с файлами"


def test_a_doubtful_character_follows_its_neighbours_and_a_clear_one_does_not():
    doubt = {"O": 0.55, "0": 0.45}
    assert spell(["5", doubt, "0"], [doubt, "K"], "5O0").text == "500 OK 5O0"
    assert spell(["5", doubt, "0"]).confidence == pytest.approx(0.45**1.3)


def test_an_upright_stroke_after_capitals_is_a_capital():
    assert spell([*"ASCI", {"l": 0.8, "I": 0.2}], "text").text == "ASCII text"
    stroke = {"l": 0.93, "I": 0.07}
    assert (
        spell(["U", "R", stroke], ["a", "l", stroke], ["X", "M", stroke, "i", "b"]).text
        == "URI all XMlib"
    )


def spell_with_strokes(text, capital, **look):
    stroke = {"I": capital, "l": 1 - capital}
    return spell(*([stroke if c in "Il" else c for c in word] for word in text.split()), **look)


@pytest.mark.parametrize("capital", [0.1, 0.5, 0.9])
@pytest.mark.parametrize(
    "text", ["parentId of the World", "addItem in a field", "Ihre Bilder", "Il libro", "I will"]
)
def test_an_upright_stroke_follows_its_word(text, capital):
    assert spell_with_strokes(text, capital).text == text


def test_spelling_changes_no_hash_no_monospace_word_and_no_clear_letter():
    assert spell_with_strokes("x7Kq2addItem9Zb4", 0.1).text == "x7Kq2addltem9Zb4"
    assert spell_with_strokes("addItem", 0.1, is_monospace=True).text == "addltem"
    assert spell("addltem", "WorId").text == "addltem WorId"


def test_an_upright_stroke_in_a_hash_is_doubtful_unless_it_is_very_clear():
    unclear, clear = (spell_with_strokes("x7Kq2l9Zb4", capital) for capital in (0.1, 0.001))
    assert unclear.confidence < 0.7 < clear.confidence


def test_an_accent_is_doubted_on_a_line_that_has_no_clear_one():
    word = ["f", {"ü": 0.6, "u": 0.4}, "r"]
    assert [spell(word, other).text for other in ("coat", "größe")] == ["fur coat", "für größe"]


def test_one_doubtful_sign_is_not_taken_for_another_script():
    assert spell(["a", {FOREIGN: 0.6, "&": 0.4}, "b"]).text == "a&b"


def test_a_clear_greek_sign_stays_in_a_latin_word():
    assert spell("Δt", "5μs").text == "Δt 5µs"


@pytest.mark.parametrize(
    ("text", "raised", "marked"),
    [
        ("105", [2], "10^5"),
        ("10-6", [2, 3], "10^-6"),
        ("m2", [1], "m²"),
        ("21st", [2, 3], "21st"),
        ("so.[7]", [3, 4, 5], "so.[7]"),
        ("$9.99", [2, 3, 4], "$9.99"),
        ("2:34", [2, 3], "2:34"),
    ],
)
def test_what_is_raised_stays_apart(text, raised, marked):
    (line,) = lines_of(reading(text, raised=raised))
    assert (line.text, len(line.centres)) == (marked, len(marked))


@pytest.mark.parametrize(
    ("read", "mended"),
    [
        ("条件（N)", "条件（N）"),
        ("条件(N）", "条件（N）"),
        ("保存(S)", "保存(S)"),
        ("format ‘%s' expects 'int’", "format ‘%s’ expects ‘int’"),
        ("‘it's here’ and the dogs' bowl", "‘it's here’ and the dogs' bowl"),
        ("'a' isn’t 'b'", "'a' isn’t 'b'"),
    ],
)
def test_both_ends_of_a_pair_come_in_one_style(read, mended):
    assert paired(read) == mended


def test_pp_ocr_names_ideographs_and_we_keep_spaces_and_latin():
    ours = [Glyph(HAN, 10, 1), Glyph("I", 26, 0.5), Glyph("E", 33, 0.6), Glyph("O", 52, 1, True)]
    theirs = [Glyph("停", 12, 1), Glyph("止", 31, 1), Glyph("0", 53, 0.8)]
    glyphs = merged(ours, theirs, size=20)
    assert "".join(" " * g.follows_space + g.character for g in glyphs) == "停止 O"


def test_kana_are_parted_only_by_a_step_that_is_wider_than_usual():
    spaced = reading("みつかり ません", pitch=8, is_monospace=False)
    even = [glyph._replace(x=16.0 * at) for at, glyph in enumerate(spaced.glyphs)]
    assert [line.text for line in lines_of(spaced)] == ["みつかり ません"]
    assert [line.text for line in lines_of(spaced.holding(even))] == ["みつかりません"]


def test_a_character_in_two_crops_is_kept_once():
    first, second = reading("abc"), reading("def", left=30, middle=22)
    first = Reading(first.box, [*first.glyphs, second.glyphs[0]])
    assert [kept.letters for kept in sifted([first, second], [])[0]] == ["abc", "def"]


def test_a_line_in_which_nothing_is_read_is_counted():
    assert sifted([Reading(LineBox(0, 300, 20, 16), [])], []) == ([], 1)


def test_a_pane_holds_the_lines_on_its_grid_and_no_others():
    code = [
        reading("def total(items):"),
        reading("    return sum", middle=40),
        reading("]", middle=80),
        reading("READY STATUS", middle=100, is_monospace=False),  # Its places show that it is.
    ]
    beside = reading("README.md", left=305, middle=40)
    label = reading("Save changes", middle=120, pitch=8.3, is_monospace=False)
    panes, others = panes_of([*code, beside, label])
    assert panes[0].rows == {0: code[:1], 1: code[1:2], 3: code[2:3], 4: code[3:]}
    assert (panes[0].pitch, panes[1].rows, others) == (pytest.approx(10), {0: [beside]}, [label])


def test_a_doubtful_control_makes_its_line_doubtful():
    label = Line("Wrap lines", 30, 10, 110, 24, 0.99)
    (line,) = with_controls([label], [Control(Rect(12, 13, 20, 21), True, 0.6)])
    assert (line.text, line.confidence) == ("[x] Wrap lines", 0.6)


def test_a_control_goes_to_its_own_label():
    lines = [
        Line("Wrap lines", 30, 10, 110, 24),
        Line("Show hidden", 160, 10, 250, 24),
        Line("Night light", 10, 60, 100, 76),
        Line("Warmer colours after sunset", 10, 82, 220, 94),
    ]
    boxes = [
        Rect(12, 13, 20, 21),
        Rect(142, 13, 150, 21),
        Rect(380, 71, 404, 83),
        Rect(300, 13, 308, 21),
        Rect(12, 200, 20, 208),
    ]
    controls = map(Control, boxes, (True, False, True, False, True))
    assert [line.text for line in with_controls(lines, list(controls))] == [
        "[x] Wrap lines",
        "[ ] Show hidden",
        "[x] Night light",
        "Warmer colours after sunset",
        "[ ]",
    ]


def test_the_blank_half_of_a_full_width_sign_is_no_space():
    (line,) = lines_of(reading("設定： 表示 方法", is_monospace=False))
    assert line.text == "設定：表示 方法"
