"""`--changes`: lines that vanish, and screens that go blank."""

import json

import films
import pytest
from support import zrv

from zero_vision import read_video

HEAD = "<header style='background: #234; color: #fff; padding: 8px'>shop.example/basket</header>"
ROWS = ["Your basket", "Linen notebook", "Brass clips", "Canvas bag", "Copper wire"]


def entries(path, **options):
    return [
        (e.t, e.text, e.removed, e.blank)
        for e in read_video(path, changes=True, **options).transcript
    ]


def filmed(path, screens):
    return films.slides(screens, hold=1.5).save(path)


def test_a_bug_recording(screen, tmp_path):
    def page(*lines):
        return screen.shot(HEAD + "".join(f"<p>{line}" for line in lines), width=640, height=480)

    shots = [page(*ROWS), page(*ROWS, "Saving your order"), page(*ROWS), page(), page(*ROWS)]
    path = films.Film(lambda t: shots[int(t / 2)], 10, []).save(tmp_path / "bug.mp4")
    assert entries(path)[1:] == [
        (2, "Saving your order", None, None),
        (4, "", ("Saving your order",), None),
        (6, "", tuple(ROWS), True),
        (8, "\n".join(ROWS), None, None),
    ]
    plain = zrv("ocr", "--changes", path).stdout
    assert "[00:00:04.000]\n[removed] Saving your order\n" in plain
    assert "[removed] Copper wire\n[blank screen]\n[00:00:08.000]" in plain
    last, gone = json.loads(zrv("ocr", "--changes", "--json", path).stdout)["transcript"][:2:-1]
    assert gone == {"t": 6, "text": "", "removed": ROWS, "blank": True} and set(last) == {
        "t",
        "text",
    }
    assert all(entry.removed is None and entry.text for entry in read_video(path).transcript)


@pytest.mark.parametrize("at", [1, 2, 4])
def test_a_list_closes_up_over_a_deleted_row(tmp_path, at):
    path = filmed(tmp_path / "a.mp4", [ROWS, ROWS[:at] + ROWS[at + 1 :]])
    assert entries(path)[1:] == [(1.5, "", (ROWS[at],), None)]


def test_what_scrolls_off_or_is_typed_on_has_not_vanished(tmp_path):
    log = [films.sentence(number) for number in range(12)]
    screens = [["Build log", *log[top : top + 6]] for top in (0, 1, 3, 5)]
    screens += [[*screens[-1], typed] for typed in ("git st", "git status")]
    assert {entry[2:] for entry in entries(filmed(tmp_path / "a.mp4", screens))} == {(None, None)}


def test_the_same_screen_after_a_blank_one_is_given_again(tmp_path):
    path = filmed(tmp_path / "a.mp4", [["Loading done"], [], ["Loading done"]])
    assert entries(path) == [
        (0, "Loading done", None, None),
        (1.5, "", ("Loading done",), True),
        (3, "Loading done", None, None),
    ]


def test_an_image_is_sent_to_diff(notice, tmp_path):
    notice.save(tmp_path / "a.png")
    done = zrv("ocr", "--changes", tmp_path / "a.png")
    assert done.returncode == 1 and "zrv diff" in done.stderr
