"""Large and small type side by side, as on a dashboard."""

import re

import numpy as np
import pytest

from zero_vision import read_image
from zero_vision.engines.screen.detection.box import LineBox
from zero_vision.engines.screen.recognition.reading import Glyph, Reading
from zero_vision.engines.screen.recognition.recogniser import Recogniser
from zero_vision.engines.screen.recognition.units import with_units


def words_read(screen, marked, scale, times=2.6):
    """What stands between stars is drawn large."""
    html = re.sub(r"\*(.+?)\*", rf"<b style='font-size: {times}em'>\1</b>", marked)
    return read_image(screen.shot(html, scale=scale, width=500, height=180)).text.split()


@pytest.mark.parametrize("scale", [1, 2])
@pytest.mark.parametrize(
    "marked",
    [
        "*274* visitors",
        "*98.6*%",
        "*$49*/month",
        "*12*h *35*m",
        "*4*/10",
        "Lions *2 - 1* Tigers",
        "*Billing* version 2.1",
        "*01* Plan the work",
    ],
)
def test_small_type_beside_large_is_read_once_and_in_its_place(screen, marked, scale):
    assert "".join(words_read(screen, marked, scale)) == re.sub("[* ]", "", marked)


@pytest.mark.parametrize("scale", [1, 2])
@pytest.mark.parametrize("count", ["1", "7", "28"])
def test_a_large_count_close_above_its_label_is_kept(screen, count, scale):
    marked = f"<div style='line-height: 1'>*{count}*<br>open issues</div>"
    assert words_read(screen, marked, scale, times=3) == [count, "open", "issues"]


@pytest.mark.parametrize("times", [3.6, 4, 4.4])
@pytest.mark.parametrize("count", ["0", "1", "7"])
def test_a_label_is_not_taken_for_the_foot_of_a_very_large_count(screen, count, times):
    marked = f"<div style='line-height: 1'>*{count}*<br>Pending</div>"
    assert words_read(screen, marked, 2, times) == [count, "Pending"]


@pytest.mark.parametrize("scale", [1, 2])
@pytest.mark.parametrize("marked", ["*1*/10", "*3*/100", "*51*/10", "*6*°C"])
def test_the_first_sign_of_a_unit_is_kept_where_it_touches_its_figure(screen, marked, scale):
    assert "".join(words_read(screen, marked, scale, times=2.1)) == marked.replace("*", "")


@pytest.mark.parametrize("scale", [1, 2])
@pytest.mark.parametrize("times", [2.3, 2.6, 2.9])
@pytest.mark.parametrize("marked", ["*17*°C", "*23*°C", "*68*°F"])
def test_a_temperature_keeps_its_degrees(screen, marked, times, scale):
    assert "".join(words_read(screen, marked, scale, times)) == marked.replace("*", "")


@pytest.mark.parametrize("figure", ["45%", "3.5", "1,204.75", "10:42"])
def test_the_low_parts_of_a_large_figure_are_no_unit(screen, figure):
    assert words_read(screen, f"*{figure}*", 2) == [figure]


def test_a_large_letter_alone_is_not_taken_for_a_unit():
    grade = Reading(LineBox(0, 300, 50, 40), [Glyph("C", 70, 1.0)])
    assert with_units([grade], [], Recogniser(np.full((100, 300, 3), 255, np.uint8))) == [grade]
