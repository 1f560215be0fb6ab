"""What is read, and when, on videos of each awkward kind."""

import json

import films
import pytest
from films import Look, score, sentence
from support import CASES, require

from zero_vision import read_video
from zero_vision.engines import Engine
from zero_vision.engines.screen.recognition import recogniser

LINES = [sentence(number) for number in range(30)]
DECK = [[f"Topic {n + 5}", *LINES[2 * n : 2 * n + 2]] for n in range(3)]
DIGITS = [["Team update", f"Tickets closed {number}"] for number in (136, 138, 188, 136)]
SMALL = Look(points=20)

KINDS = {
    "one digit": lambda: films.slides(DIGITS, hold=1),
    "one digit, fading": lambda: films.slides(DIGITS, changing=1),
    "quick slides": lambda: films.slides(DECK * 2, hold=0.4),
    "slow fade": lambda: films.slides(DECK, hold=3.5, changing=2.5),
    "through black": lambda: films.slides(DECK, changing=1, change=films.through_black),
    "push": lambda: films.slides(DECK, changing=0.8, change=films.push),
    "wipe": lambda: films.slides(DECK, changing=1, change=films.wipe),
    "build": lambda: films.slides([LINES[:count] for count in (1, 2, 3)], hold=1, changing=0.4),
    "log": lambda: films.log(LINES[:20], SMALL),
    "racing log": lambda: films.log(LINES, SMALL, per_second=20),
    "smooth scroll": lambda: films.scroll(LINES[:20], SMALL, speed=150),
    "typing": lambda: films.typing([("make test", ["all passed"]), ("make docs", ["done"])]),
    "captions": lambda: films.captions(LINES[:3], hold=1),
    "webcam": lambda: films.slides(DECK).under(films.webcam),
    "pointer": lambda: films.slides(DECK[:2], hold=4).under(films.pointer),
}


def entries(path, **options):
    return [(entry.t, entry.text) for entry in read_video(path, **options).transcript]


@pytest.fixture
def pictures_read(monkeypatch):
    pictures, read = [], Engine.read
    monkeypatch.setattr(
        Engine,
        "read",
        lambda self, image, request: pictures.append(image) or read(self, image, request),
    )
    return pictures


@pytest.mark.parametrize(
    "path",
    sorted(p for p in (CASES / "videos").iterdir() if p.suffix != ".json"),
    ids=lambda p: p.stem,
)
def test_cases(path):
    truth = [tuple(pair) for pair in json.loads(path.with_suffix(".json").read_text())]
    missing, extra = score(truth, entries(path))
    assert max(len(missing), len(extra)) <= 0.03 * len(truth), (missing, extra)


@pytest.mark.parametrize("kind", KINDS)
def test_kinds(kind, tmp_path):
    film = KINDS[kind]()
    assert score(film.truth, entries(film.save(tmp_path / "a.mp4", preset="veryfast"))) == ([], [])


def test_a_fade_with_few_frames_is_waited_out(tmp_path):
    film = films.slides(DECK, hold=3, changing=1)
    assert score(film.truth, entries(film.save(tmp_path / "a.mp4", rate=5))) == ([], [])


def test_the_first_and_the_last_frame_count(tmp_path):
    pages = [films.PLAIN.page([line]) for line in LINES[:3]]
    frames = [(n / 30, pages[(n > 0) + (n == 40)]) for n in range(41)]
    found = entries(films.encode(tmp_path / "a.mp4", frames, rate=30))
    assert [text for _, text in found] == LINES[:3] and found[-1][0] == 1.333


@pytest.mark.parametrize("overlay", [films.webcam, films.pointer])
def test_a_webcam_or_a_pointer_causes_no_rereading(overlay, tmp_path, pictures_read):
    film = films.slides([["Agenda"]], hold=9).under(overlay)
    assert entries(film.save(tmp_path / "a.mp4", preset="veryfast")) == [(0, "Agenda")]
    assert len(pictures_read) <= 2


def test_a_line_is_recognised_once_wherever_it_moves(tmp_path, monkeypatch):
    calls, strip_of = [], recogniser.strip_of
    monkeypatch.setattr(recogniser, "strip_of", lambda crop: calls.append(1) or strip_of(crop))
    film = films.log(LINES, SMALL, per_second=2)
    assert score(film.truth, entries(film.save(tmp_path / "a.mp4", preset="veryfast"))) == ([], [])
    assert len(calls) < 1.5 * len(LINES)


def test_tesseract_is_not_asked_about_a_slide_that_comes_again(tmp_path, pictures_read):
    require("tesseract")
    film = films.slides([DECK[0], DECK[1], DECK[0]], hold=1)
    assert score(film.truth, entries(film.save(tmp_path / "a.mp4"), engine="tesseract")) == ([], [])
    assert len(pictures_read) == 2


def test_tesseract_follows_a_log(tmp_path):
    require("tesseract")
    film = films.log(LINES[:11], per_second=2)
    assert score(film.truth, entries(film.save(tmp_path / "a.mp4"), engine="tesseract")) == ([], [])
