"""Many files are read side by side, and given in order."""

import threading

import pytest
from PIL import Image

from zero_vision import read_image
from zero_vision.cli import main
from zero_vision.engines import screen
from zero_vision.engines.contract import Reading
from zero_vision.text.lines import Line

WIDTHS = range(20, 32)


@pytest.fixture
def folder(tmp_path, configure, monkeypatch):
    """Its images can only be read three at a time, with one thread each."""
    together = threading.Barrier(3)

    def read(image, request):
        assert request.config.threads == 1
        together.wait(60)
        return Reading(lines=(Line(f"width {image.width}", 1, 1, 15, 9),))

    monkeypatch.setattr(screen, "read", read)
    configure({"threads": 3})
    (folder := tmp_path / "shots").mkdir()
    for width in WIDTHS:
        Image.new("RGB", (width, 12)).save(folder / f"{width}.png")
    (folder / "25 cut.png").write_bytes(b"\x89PNG\r\n\x1a\n")
    return folder


def widths_in(text):
    return [int(line.split()[1]) for line in text.splitlines() if line.startswith("width")]


def test_a_folder_in_the_library(folder):
    result = read_image(folder)
    assert widths_in(result.text) == list(WIDTHS) and "25 cut.png" in result.warnings[0]


def test_files_on_the_command_line(folder, capsys):
    with pytest.raises(SystemExit, match="4"):
        main(["ocr", *map(str, sorted(folder.iterdir(), reverse=True))])
    assert widths_in(capsys.readouterr().out) == list(WIDTHS)[::-1]
