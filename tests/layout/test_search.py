"""`find` in tables whose cells wrap."""

import pytest

from zero_vision import read_image

TABLE = """<style>table {{ border-collapse: collapse; font-size: 14px }}
td, th {{ padding: 6px 12px; {} }}</style><table>
<tr><th>ID<th width=200>Summary<th width=220>Steps<th width=50>Owner
<tr><td>101<td>Login fails when the password has a space at the end
<td>Open the page, type the name and press the button<td>Alice Moreno
<tr><td>102<td>Export is slow<td>Choose one year and ask for an up-to-date copy of it<td>Ben Carter
<tr><td>103<td>The legend of the chart covers the last bar on narrow screens<td>Resize<td>Grace
</table>"""
STYLES = {
    "boxed": "vertical-align: top; border: 1px solid #999",
    "centred": "border-bottom: 1px solid #ddd",
    "bare": "vertical-align: top",
}


@pytest.fixture(scope="module", params=[(f, s) for f in ("shot", "pdf") for s in STYLES], ids=str)
def source(request, screen):
    form, style = request.param
    return getattr(screen, form)(TABLE.format(STYLES[style]))


@pytest.mark.parametrize(
    "phrase",
    [
        "Ben Carter",
        "the password has a space",
        "ask for an up-to-date copy",
        "chart covers the last bar",
    ],
)
def test_a_phrase_that_wraps_in_a_cell_is_found_once(source, phrase):
    (match,) = read_image(source, find=phrase).matches
    assert phrase in match.text


def test_the_box_keeps_to_the_cell(source):
    whole, first, last = (
        read_image(source, find=phrase, bbox="px").matches[0].bbox
        for phrase in ("Ben Carter", "Ben", "Carter")
    )
    assert (whole.y, whole.y + whole.h) == (first.y, last.y + last.h)
    assert whole.w == pytest.approx(last.w, abs=3)


def test_a_word_is_found_once_and_rows_are_not_joined(source):
    assert len(read_image(source, find="Moreno").matches) == 1
    assert not read_image(source, find="Moreno Ben").matches
