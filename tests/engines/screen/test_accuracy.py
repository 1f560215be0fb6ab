"""A floor under each kind of screen, so that no change trades one kind for another unseen."""

from collections import Counter

import pytest
from support import require

from benchmarks import screen_pages
from benchmarks.images import images_in, truth_of
from benchmarks.render_screens import render
from benchmarks.scoring import counts
from zero_vision import read_image


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    require("chromium", "google-chrome")
    render(folder := tmp_path_factory.mktemp("screens"), each=6, seed=2)
    return folder


def readings(folder, kind):
    paths = [path for path in images_in(folder) if path.name.startswith(kind)]
    assert len(paths) == 6
    return [(truth_of(path), read_image(path).text) for path in paths]


@pytest.mark.parametrize("kind", [kind.__name__ for kind in screen_pages.KINDS])
def test_each_kind_of_screen_keeps_its_accuracy(folder, kind):
    is_code = kind in ("code", "terminal")
    tally = sum((counts(*pair, is_code) for pair in readings(folder, kind)), Counter())
    for measure in ("lines", "indent", "order", "words"):
        assert tally[measure] >= 0.97 * tally[f"of {measure}"], measure


def test_every_cell_of_a_table_is_exact_and_in_its_column(folder):
    for truth, text in readings(folder, "table"):
        rows = [row.split(" ") for row in truth.splitlines()[-10:]]
        assert [row.split("\t") for row in text.splitlines()[-10:]] == rows
