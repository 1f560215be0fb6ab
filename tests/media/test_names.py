"""A file is found by a name that only looks like its own."""

import json
import shutil

import pytest
from support import CASES, zrv

from zero_vision import InputMissingError
from zero_vision.mcp.inputs import regular_file
from zero_vision.media.source import read_file


@pytest.mark.parametrize(
    ("saved", "typed"),
    [
        ("Screenshot 2026-03-01 at 9.41.07\u202fAM.png", "Screenshot 2026-03-01 at 9.41.07 AM.png"),
        ("Capture d’e\u0301cran a\u0300\u00a009.41.png", "Capture d'écran à 09.41.png"),
        ("Shot 9.41 PM.png", "Shot 9.41\u202fPM.png"),
    ],
    ids=["english", "french", "reverse"],
)
def test_a_name_as_an_agent_types_it(tmp_path, saved, typed):
    (tmp_path / saved).write_bytes(b"wanted")
    (tmp_path / saved.replace("41", "42")).write_bytes(b"other")
    assert read_file(tmp_path / typed) == b"wanted"
    assert (tmp_path / saved).samefile(regular_file(str(tmp_path / typed)))
    with pytest.raises(InputMissingError, match="no such file"):
        read_file(tmp_path / typed.replace("41", "43"))


def test_the_exact_name_wins_and_a_tie_is_refused(tmp_path):
    for space in "\u202f\u00a0":
        (tmp_path / f"9{space}AM.png").write_bytes(space.encode())
    assert read_file(tmp_path / "9\u00a0AM.png").decode() == "\u00a0"
    with pytest.raises(InputMissingError, match="2 have names that look like it"):
        read_file(tmp_path / "9 AM.png")


def test_a_screen_recording_by_such_a_name(tmp_path):
    shutil.copy(CASES / "videos" / "rotated.mov", tmp_path / "Recording 9.41\u202fAM.mov")
    result = json.loads(zrv("ocr", "--json", "Recording 9.41 AM.mov", cwd=tmp_path).stdout)
    assert "Quarterly results" in result["text"]
