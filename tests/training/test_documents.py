"""Other people's pages as screens to learn from."""

from random import Random

import pytest
from support import require

pytest.importorskip("fontTools", reason="training needs it; set CI=true to install it")

from training.screens import documents
from training.screens.chromium import Rendering, open_stage
from training.screens.fonts import Fonts
from training.truth import Truth, runs_of, text_of

SHEET = """
code { display: inline-block; padding: 0 4px } p::before { content: "¶ " } .break { font-size: 0 }
nav { position: fixed; top: 0; background: #fff } footer { margin-top: 3000px }
"""
PAGE = """<!doctype html><html><head><title>Manual</title><meta charset="utf-8">
<link rel="stylesheet" href="site.css?v=2"><script>document.write("Written")</script></head>
<body><nav>Contents</nav><br><p>Call <code>open()</code>, in Dr<span class="break"> </span>Racket
<img src="gone.png" alt="A picture"><input value="Typed"></p>
<details><summary>More</summary>Folded text</details><footer>The end</footer></body></html>"""


def lines_shown(folder, scrolled):
    require("chromium", "google-chrome")
    (folder / "site.css").write_text(SHEET, "utf-8")
    (folder / "page.html").write_text(PAGE, "utf-8")
    screen = documents.screen_of(folder / "page.html", Fonts(Random(1), True, {}), 1, scrolled)
    with open_stage(Rendering(1, "slight", "grey"), folder / "fonts", True) as stage:
        stage.save(screen, folder / "page.png")
    return list(map(text_of, runs_of(Truth.load(folder / "page.npz").characters, 1)))


def test_a_pages_truth_is_its_words_as_they_show(tmp_path):
    shown = ["Contents", "Call open(), in DrRacket", "More", "Folded text"]
    assert lines_shown(tmp_path, 0) == shown


def test_a_fixed_bar_scrolls_away_so_that_it_covers_nothing(tmp_path):
    assert lines_shown(tmp_path, 1) == ["The end"]


def test_no_site_that_measures_the_engine_is_trained_on():
    assert documents.KEPT_OUT.keys().isdisjoint(documents.TRAINING)
