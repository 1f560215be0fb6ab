"""`diff_images`, the elements of `see` and a video's `changes`, through a real client."""

import films
import pytest
from shop import PAGE, VIEW, edited

from zero_vision import diff_images, see


@pytest.fixture
def shots(screen, tmp_path):
    paths = {"before": str(tmp_path / "before.png"), "after": str(tmp_path / "after.png")}
    screen.shot(PAGE, **VIEW).save(paths["before"])
    screen.shot(edited("Monday", "Friday", css="#clips {display: none}"), **VIEW).save(
        paths["after"]
    )
    return paths


def in_pieces(host, tool, **arguments):
    offset = 0
    while offset is not None:
        yield (value := host.json(tool, offset=offset, **arguments))
        offset = value.get("nextOffset")


def test_diff_images(host, shots):
    diff = diff_images(**shots)
    assert host.text("diff_images", **shots) == diff.text
    pieces = list(in_pieces(host, "diff_images", maxChars=90, **shots))
    assert len(pieces) > 1
    assert [change for piece in pieces for change in piece["changes"]] == diff.to_dict()["changes"]
    assert "needs `before` and `after`" in host.error("diff_images", before=shots["before"])


def test_elements(host, shots):
    path = shots["before"]
    pieces = in_pieces(host, "see", path=path, ascii=False, maxChars=400)
    items = [item for piece in pieces for item in piece["channels"]["elements"]["items"]]
    assert items == see(path).to_dict()["channels"]["elements"]["items"]
    assert "button" not in host.text("see", path=path, elements=False)


def test_a_videos_changes(host, tmp_path):
    path = str(films.slides([["Loading done"], []]).save(tmp_path / "a.mp4"))
    assert host.text("ocr_video", path=path, changes=True).endswith("done\n[blank screen]")
    entries = host.json("ocr_video", path=path, changes=True)["transcript"]
    assert entries[1] == {"t": 2, "text": "", "removed": ["Loading done"], "blank": True}
