"""Forms with a box for each character."""

import pytest
from pdfs import pdf, text

from zero_vision import read_image

BOXES = {
    "touching": "{x} {y} 16 18 re S ",
    "apart": "{x} {y} 14 18 re S ",
    "teeth": "{x} {y} m {x} {top} l {x} {y} m {end} {y} l {end} {top} l S ",
    "white": "1 g {x} {y} 14 18 re f 0 g ",
}


def comb(answer, y, count=9, kind="touching"):
    lefts = [160 + 16 * at for at in range(count)]
    boxes = "".join(BOXES[kind].format(x=x, y=y, top=y + 5, end=x + 16) for x in lefts)
    letters = zip(answer, lefts, strict=False)
    return boxes + "".join(text(c, x + 4, y + 3, size=11) for c, x in letters if c != " ")


@pytest.mark.parametrize("kind", BOXES)
def test_the_characters_of_an_answer_are_joined(kind, no_engine):
    content = "0.9 g 60 640 300 100 re f 0 g " + text("Postcode", y=706) + text("Account", y=676)
    content += comb("SW1A 2XX", 700, kind=kind) + comb("40419734", 670, kind=kind)
    assert read_image(pdf(content)).text == "Postcode\tSW1A 2XX\nAccount\t40419734"


def test_an_answer_is_found_at_its_boxes():
    data = pdf(text("Account", y=706) + comb("40419734", 700))
    box = read_image(data, find="40419734", bbox="px").matches[0].bbox
    assert (box.x, box.x + box.w) == pytest.approx((164 * 200 / 72, 282 * 200 / 72), abs=15)


@pytest.mark.parametrize(
    ("content", "joined"),
    [
        (text("Rating", y=706) + comb("12345", 700, 5), "12345"),
        (text("Scores", y=706) + comb("3141", 700, 4) + comb("5926", 682, 4), "3141"),
        (comb("31415", 700, 5), "31415"),
    ],
    ids=["scale", "table", "array"],
)
def test_other_boxes_stay_apart(content, joined):
    assert joined not in read_image(pdf(content)).text


def test_a_field_for_each_box_makes_one_value():
    fields = [
        f"<</Subtype/Widget /FT/Tx /T(d{at}) /V({figure}) /MaxLen 1 /DA(/H 11 Tf)"
        f" /Rect[{160 + 16 * at} 700 {175 + 16 * at} 718]>>"
        for at, figure in enumerate("24 09 1990")
        if figure != " "
    ]
    listed = " ".join(f"{3 + at} 0 R" for at in range(len(fields)))
    content = text("Born", y=705) + text("/", 198, 705) + text("/", 246, 705)
    form = f"/AcroForm <</Fields[{listed}]>>"
    data = pdf(content, objects=fields, page=f"/Annots[{listed}]", catalog=form)
    assert read_image(data).text == "Born\t24/09/1990"
