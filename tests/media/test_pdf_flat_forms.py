"""Forms whose answers are only drawn on the page."""

import pytest
from pdfs import pdf, text
from support import CASES

from zero_vision import read_image


@pytest.mark.parametrize("blank", ["_" * 20, "." * 40])
def test_an_answer_takes_the_place_of_its_blank(blank):
    form = text(f"Signed: {blank} Date: {blank}") + text(f"Witness: {blank}", y=680)
    data = pdf(form + text("Ann Lee", 125, 703) + text("2024-03-01", 300, 702))
    assert read_image(data).text == f"Signed: Ann Lee Date: 2024-03-01\nWitness: {blank}"


def test_a_caption_under_a_blank_is_no_answer():
    data = pdf(text("By: " + "_" * 20) + text("Signature", 110, 690, size=8))
    assert read_image(data).text == "By: " + "_" * 20 + "\nSignature"


def boxes(*labels):
    rows = (
        f"72 {698 - 20 * at} 12 12 re S " + text(label, 90, 700 - 20 * at)
        for at, label in enumerate(labels)
    )
    return "".join(rows)


@pytest.mark.parametrize("mark", ["74 684 m 77 680 l 82 688 l S", text("X", 75, 681, size=9)])
def test_a_tick_that_is_drawn_follows_its_label(mark, no_engine):
    read = read_image(pdf(boxes("Married", "Employed", "Retired") + mark)).text
    assert read == "Married [ ]\nEmployed [x]\nRetired [ ]"


@pytest.mark.parametrize("inside", ["", "0.2 0.4 0.9 rg 72 678 12 12 re f"])
def test_the_keys_of_a_legend_are_no_tick_boxes(inside, no_engine):
    assert read_image(pdf(boxes("North", "South") + inside)).text == "North\nSouth"


def test_boxes_that_chromium_prints_are_read(screen, no_engine):
    html = "<input type=checkbox checked> Wrap<br><input type=checkbox> Sort<br>"
    html += "<input type=radio> Tabs<br><input type=radio checked> Spaces"
    assert read_image(screen.pdf(html)).text == "Wrap [x]\nSort [ ]\nTabs ( )\nSpaces (x)"


def test_the_boxes_that_are_drawn_under_live_fields_are_not_given_again(no_engine):
    assert read_image(CASES / "programs/libreoffice-form.pdf").text.splitlines()[3:7] == [
        "Shore power [x]",
        "Fresh water [ ]",
        "Stay One night ( ) One week (x)",
        "Basin Outer",
    ]


def test_the_outline_of_a_small_empty_circle_is_no_mark(no_engine):
    def ring(y):
        arcs = f"82 {y + 2.2} 80.2 {y + 4} 78 {y + 4} c 75.8 {y + 4} 74 {y + 2.2} 74 {y} c "
        arcs += f"74 {y - 2.2} 75.8 {y - 4} 78 {y - 4} c 80.2 {y - 4} 82 {y - 2.2} 82 {y} c"
        return f"82 {y} m {arcs} S "

    content = f"1.2 w 74 700 8 8 re S {ring(684)}{ring(664)}"
    content += text("Wrap", 90, 700) + text("Tabs", 90, 680) + text("Spaces", 90, 660)
    assert read_image(pdf(content)).text == "Wrap\nTabs\nSpaces"
