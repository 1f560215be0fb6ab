"""Which of an engine's warnings reach a video's result."""

import films

from zero_vision import read_video
from zero_vision.engines import Engine, Reading
from zero_vision.text.lines import Line


def test_doubt_about_a_cut_line_goes_and_other_warnings_stay(tmp_path, monkeypatch):
    cut = Line("s1iding in", 10, 0, 100, 9, 0.3)
    warnings = (
        '1 of 1 lines may hold a wrong character: "s1iding in"',
        "another script was left out",
    )
    readings = iter([Reading(lines=())])
    later = Reading(lines=(cut,), warnings=warnings)
    monkeypatch.setattr(Engine, "read", lambda *_: next(readings, later))
    film = films.slides([["First slide"], ["Second slide"]], films.Look((320, 120)), hold=1)
    said = " ".join(read_video(film.save(tmp_path / "a.mp4")).warnings)
    assert "another script" in said and "wrong character" not in said
