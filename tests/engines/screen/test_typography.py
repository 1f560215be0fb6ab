"""Marks of running text that are small, or lie off the line or across it."""

import pytest

from zero_vision import read_image

FONTS = ["16px 'Open Sans'", "17px 'Noto Serif'", "15px Cantarell"]
DOT = "<span style='background: radial-gradient(1.1px at 50% 58%, #4a9fd8 70%, #0000)'> </span>"


def read(screen, html, font, scale):
    return read_image(screen.shot(f'<p style="font: {font}">{html}</p>', scale=scale)).text


@pytest.fixture(params=[(font, scale) for font in FONTS for scale in (1, 2)], ids=str)
def look(request):
    return request.param


def test_a_subscript_is_given_in_its_line(screen, look):
    html = "Burning CH<sub>4</sub> gives CO<sub>2</sub> and H<sub>2</sub>O at T<sub>max</sub> here"
    assert read(screen, html, *look) == "Burning CH4 gives CO2 and H2O at Tmax here"


def test_a_dot_within_a_word_is_no_hyphen(screen, look):
    text = "The motor gives 240 N·m and uses 18 kW·h in a long-term test"
    assert read(screen, text, *look) == text


def test_a_word_processors_dots_are_spaces(screen, look):
    text = "The harbour committee met on Tuesday to agree the budget"
    assert read(screen, text.replace(" ", DOT), *look) == text


def test_text_that_is_struck_through_is_read(screen, look):
    text = "Order more printer paper before Friday"
    assert read(screen, f"<s>{text}</s>", *look) == text


def test_a_footnote_and_a_cubic_unit_are_exact(screen, look):
    html = "The lake holds 40 m³ of water.<sup>[12]</sup> It dries up in summer"
    assert read(screen, html, *look) == "The lake holds 40 m³ of water.[12] It dries up in summer"


def test_the_signs_of_law_and_measurement_are_read(screen, look):
    text = "Under § 12 the gap is ±0.2 mm, or about ¼ inch, and x ≤ √2 there"
    assert read(screen, text, *look) == text


@pytest.mark.parametrize(
    "path",
    [r"C:\Users\John\Videos\trip.mp4", r"\\server\share\Java\setup.exe", r"D:\Work\API\notes.txt"],
)
def test_a_windows_path_keeps_every_backslash(screen, look, path):
    assert read(screen, f"Saved to {path}", *look) == f"Saved to {path}"


def test_a_currency_in_brackets_is_no_letter(screen, look):
    text = "Price (£), cost (€), fee (¥), grade (E), option (C) and answer (Y)"
    assert read(screen, text, *look) == text


def test_a_hyphen_is_no_dash(screen, look):
    text = "Part-time staff got INV-20417 on 2031-11-12, in a follow-up call"
    assert read(screen, text, *look) == text
