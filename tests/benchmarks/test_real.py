"""How real screenshots are scored."""

import json

import pytest

from benchmarks import real
from benchmarks.readers import Reading, tesseract_lines


@pytest.mark.parametrize(
    ("lines", "text", "missed", "stray"),
    [
        (["File", "Save as"], "File\tSave   as", [], []),
        (["Save as"], "Save\nas", ["Save as"], []),
        (["Save"], "Saved", ["Save"], ["Saved"]),
        (["OK", "OK"], "OK", ["OK"], []),
        (["OK", "OK"], "OK OK OK", [], ["OK"]),
        (["Save", "Save as"], "Save as\nSave", [], []),
        (["one two", "a b"], "a one two b", ["a b"], []),
        (["Open file"], "Open fiIe", ["Open file"], ["fiIe"]),
        (["file (1)"], "│ [x] ﬁle （1） ●", [], []),
    ],
)
def test_a_run_is_found_once_whole_and_within_a_line(lines, text, missed, stray):
    assert real.match_runs({"lines": lines}, text) == (missed, stray)


def test_unscored_text_is_neither_missed_nor_stray():
    assert real.match_runs({"lines": ["a"], "unscored": ["12", "13"]}, "12 a x") == ([], ["x"])


def test_a_miss_is_flagged_only_by_a_similar_block_of_low_confidence():
    blocks = [("Setlings", 0.4), ("Pr0file", 0.7), ("zz", 0.1), ("Help", None)]
    reading = Reading("Setlings\nPr0file\nzz\nHelp", blocks)
    scores = real.scores(real.count({"lines": ["Settings", "Profile", "Help"]}, reading))
    assert [scores[name] for name in ("runs", "stray", "flagged", "alarms")] == [
        "33.3", "100.0", "50.0", "50.0",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("ticked", "unticked", "text", "right", "wrong"),
    [
        (["Wrap"], ["Bold"], "[x] Wrap\t[ ] Bold", 2, 0),
        (["Wrap"], ["Bold"], "[ ] Wrap\n[x] Bold", 0, 2),
        (["Wrap"], ["Bold"], "Wrap\n[ ]\nBold", 0, 0),
        (["Set"], ["Set date"], "[ ] Set date\nSet", 1, 0),
        (["All"], ["All"], "All\n[ ] All", 1, 0),
        (["All", "All"], [], "[x] All\n[ ] All", 1, 1),
    ],
)
def test_a_control_has_the_right_mark_the_wrong_one_or_none(ticked, unticked, text, right, wrong):
    counts = real.count({"lines": [], "ticked": ticked, "unticked": unticked}, Reading(text))
    assert (counts["controls"], counts["right"], counts["wrong"]) == (2, right, wrong)


@pytest.mark.parametrize(("pattern", "shown"), [("*", "0134"), ("web-[25]", "")])
def test_every_third_image_is_scored_but_never_shown(tmp_path, monkeypatch, capsys, pattern, shown):
    entries = [{"name": f"web-{n}", "lines": [f"label{n}"], "language": "en"} for n in range(6)]
    (tmp_path / "manifest.json").write_text(json.dumps(entries))
    for entry in entries:
        (tmp_path / f"{entry['name']}.png").touch()

    def read(path):
        if path.stem == "web-5":
            raise OSError(path.name)
        return Reading(text := f"IabeI{path.stem[-1]}", [("other", 1), (text, 0.25)])

    monkeypatch.setitem(real.READERS, "stand-in", lambda: read)
    real.score("stand-in", real.load_manifest(tmp_path, pattern), show_misses=True)
    out, err = capsys.readouterr()
    misses, table = out.split("\n|", 1)
    assert misses == "".join(
        f"web-{n}\n  missed     label{n}\n  read 0.25  IabeI{n}\n  stray      IabeI{n}\n"
        for n in shown
    )
    assert "| latin, set aside | 2 | 2 | 0.0 |" in " ".join(table.split())
    assert err == "stand-in failed on 1 of the images, which count as unread\n"


def test_a_line_of_tesseract_is_as_sure_as_its_least_sure_word():
    rows = ["4 1 1 1 1 0 0 0 9 9 -1 ", "5 1 1 1 1 1 0 0 9 9 90 a", "5 1 1 1 1 2 0 0 9 9 50 b"]
    tsv = "\n".join(["header", *rows, "5 1 2 1 1 1 0 0 9 9 75 c"]).replace(" ", "\t")
    assert tesseract_lines(tsv) == [("a b", 0.5), ("c", 0.75)]


def test_a_stray_word_is_blamed_on_one_block_in_its_band_of_confidence():
    reading = Reading("Save\nx\nx\nOpen", [("Save", 1.0), ("x", 0.95), ("x", 0.6), ("Open", 0.7)])
    judged = real.by_confidence({"lines": ["Save", "x", "Open"]}, reading)
    assert list(judged) == [(0.7, True), (0.9, False), (0.97, False), (1.0, False)]
