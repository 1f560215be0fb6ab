"""Training from end to end, on one screen that Chromium draws."""

import json
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import pytest
from PIL import Image
from support import require

torch = pytest.importorskip("torch", reason="training needs PyTorch; set CI=true to install it")

from training import hangul, stages, uprights  # noqa: E402
from training.controls import labelled  # noqa: E402
from training.controls import network as controls  # noqa: E402
from training.detector import tiles  # noqa: E402
from training.manuals.agreement import agreed_truth, verdicts, without_icons  # noqa: E402
from training.manuals.gather import PACKAGES, gather  # noqa: E402
from training.native.paper import MARGIN, Paper  # noqa: E402
from training.native.pen import Hand, Pen  # noqa: E402
from training.native.stock import stock_with  # noqa: E402
from training.recogniser import crops, network  # noqa: E402
from training.recogniser.labels import Labels, labels_of  # noqa: E402
from training.recogniser.mending import Mender  # noqa: E402
from training.restore import restore_recogniser  # noqa: E402
from training.screens.chromium import Rendering, open_stage  # noqa: E402
from training.screens.compose import Screen  # noqa: E402
from training.truth import AREA_KINDS, Truth, runs_of, text_of  # noqa: E402
from zero_vision.engines.screen.detection.box import LineBox  # noqa: E402
from zero_vision.engines.screen.detection.decoding import Found  # noqa: E402
from zero_vision.engines.screen.detection.detector import Detector  # noqa: E402
from zero_vision.engines.screen.detection.joining import lines_to_read  # noqa: E402
from zero_vision.engines.screen.networks import WEIGHTS, load_network  # noqa: E402
from zero_vision.engines.screen.recognition.alphabet import CLASSES, HANGUL  # noqa: E402
from zero_vision.engines.screen.recognition.controls import KINDS  # noqa: E402
from zero_vision.engines.screen.recognition.reading import Glyph, Reading  # noqa: E402
from zero_vision.engines.screen.recognition.recogniser import Recogniser  # noqa: E402
from zero_vision.engines.screen.recognition.uprights import stretches_in  # noqa: E402
from zero_vision.text.sheets import Rect  # noqa: E402

PAGE = """
<div class="pane" style="width:400px;height:240px;background:#fff;font:20px/40px 'DejaVu Sans'">
  <div>Total 10<sup>5</sup> <span data-icon>*</span></div>
  <div style="font-family:'DejaVu Sans Mono';white-space:pre">a_b  c</div>
  <div style="font-family:'Noto Sans CJK KR'">설정 저장</div>
  <div><span data-area="ticked" class="control"><input type="checkbox" checked></span></div>
  <div style="height:0;overflow:hidden">clipped</div>
  <div><span style="color:#fff">unseen</span></div>
</div>"""


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    require("chromium", "google-chrome")
    folder = tmp_path_factory.mktemp("run") / "screens"
    folder.mkdir()
    with open_stage(Rendering(1, "slight", "grey"), folder.parent / "fonts", False) as stage:
        stage.save(Screen(400, 240, PAGE, [], ""), folder / "00000.png")
    return folder


@pytest.fixture(autouse=True)
def small_rounds(monkeypatch):
    for module, screens in ((tiles, 4), (crops, 2), (hangul, 2), (controls, 4)):
        monkeypatch.setattr(module, "SCREENS_PER_ROUND", screens)
    monkeypatch.setattr(crops, "COLUMNS_PER_BATCH", 2048)
    words = "lineItem default Insert field".split()
    monkeypatch.setattr(uprights, "phrase", lambda random: random.choice(words))
    torch.set_num_threads(1)


def plan_in(folder, drawn):
    shutil.copytree(drawn, folder / "screens")
    rounds = dict.fromkeys(("detector", "recogniser", "hangul", "controls", "uprights"), 2)
    others = dict.fromkeys(("lists", "documents", "phrases", "manuals"), 0)
    return stages.Plan(screens=1, **others, **rounds, folder=folder)


def test_the_truth_is_what_shows_and_where(drawn):
    truth = Truth.load(drawn / "00000.npz")
    runs = runs_of(truth.characters[truth.characters["cut"] == 0], 2)
    assert list(map(text_of, runs)) == ["Total 105", "a_b c", "설정 저장"]
    assert runs[0]["raised"].tolist() == [0] * 7 + [1]
    assert [bool(run["mono"].all()) for run in runs[:2]] == [False, True]
    assert runs[1]["left"] == pytest.approx(12.04 * np.array([0, 1, 2, 5]), abs=0.3)
    assert [run["baseline"][0] // 40 for run in runs] == [0, 1, 2]
    assert [AREA_KINDS[int(kind)] for kind in truth.areas["kind"]] == ["ticked"]


def test_a_crops_labels_lie_on_its_ink(drawn):
    (batch, *_) = crops.round_of_batches(Random(3), [drawn / "00000.png"], None)
    labels = batch.labels
    assert {"T", "_", HANGUL} <= {CLASSES[index] for index in labels.classes}
    assert all(batch.strip[0, :, int(x) - 2 : int(x) + 3].max() > 0.3 for x in labels.middles)


def test_a_lowered_character_belongs_to_its_line_and_is_not_taught_as_raised(tmp_path):
    require("chromium", "google-chrome")
    page = '<div class="pane" style="width:400px;height:80px;font-size:20px">H<sub>2</sub>O</div>'
    with open_stage(Rendering(1, "slight", "grey"), tmp_path / "fonts", False) as stage:
        stage.save(Screen(400, 80, page, [], ""), tmp_path / "water.png")
    (run,) = runs_of(Truth.load(tmp_path / "water.npz").characters, 1)
    size, baseline = float(run["size"][0]), float(run["baseline"][0])
    labels = labels_of(run, LineBox(-20, 400, baseline - size / 3, size), 1, 400)
    assert [CLASSES[index] for index in labels.classes] == list("H2O")
    assert not labels.traits[:, 2].any()


@pytest.mark.skipif(sys.platform != "linux", reason="the font is a Debian package")
def test_the_engine_reads_a_native_screen_as_its_truth_says():
    (font,) = Path("/usr/share/fonts").rglob("DejaVuSans.ttf")
    for seed in range(8):
        hand = Hand.pick(Random(seed))
        pen, paper = Pen([font], 16, hand, False), Paper(300, 60, (250,) * 3, (20,) * 3)
        paper.write(pen, "Saved 24 pages (draft)", MARGIN + 20, MARGIN + 35)
        pixels, truth = paper.finished(hand)
        (reading,) = Recogniser(pixels).read(lines_to_read(Detector().find(pixels).lines))
        assert text_of(truth.characters) == "Saved 24 pages (draft)"
        assert reading.letters == "Saved24pages(draft)"
        middles = (truth.characters["left"] + truth.characters["right"]) / 2
        assert [glyph.x for glyph in reading.glyphs] == pytest.approx(middles, abs=1.5)
        assert reading.box.baseline == pytest.approx(truth.characters["baseline"][0], abs=1)


def test_the_lines_that_are_read_worst_are_drilled_most(drawn, monkeypatch):
    monkeypatch.setattr(crops, "SCREENS_PER_ROUND", 30)

    def characters(error):
        def errors_of(batch):
            return np.full(batch.strip.shape[2], error)

        batches = crops.round_of_batches(Random(3), [drawn / "00000.png"], None, errors_of)
        return sum(len(batch.labels.classes) for batch in batches)

    assert 0 < 3 * characters(0.0) < characters(1.0)


def test_it_makes_every_network_that_the_engine_runs(drawn, tmp_path):
    plan = plan_in(tmp_path, drawn)
    for stage in list(stages.STAGES.values())[1:]:
        stage(plan)
    made, shipped = (
        {path.name for path in place.iterdir()} for place in (tmp_path / "weights", WEIGHTS)
    )
    assert made == shipped


def test_spelling_is_learnt_from_text_alone_and_is_seeded():
    weights = uprights.learn(40, seed=1)
    are_capitals = weights[stretches_in("firstItem fault Ins shield")].sum(axis=1) > 0
    assert are_capitals.tolist() == [True, False, True, False]
    assert np.array_equal(weights, uprights.learn(40, seed=1))


def test_a_suspected_control_is_taught_as_what_it_is(drawn):
    truth = Truth.load(drawn / "00000.npz")

    def kinds_taught(x, y):
        def detect(pixels):
            scale = len(pixels) / 240
            suspect = Rect(x * scale - 2, y * scale - 2, x * scale + 2, y * scale + 2)
            return Found([LineBox(0, 100, 20, 20)], [suspect])

        ((_, kinds),) = controls.round_of_batches(Random(3), [drawn / "00000.png"], detect)
        return {KINDS[kind] for kind in kinds}

    assert kinds_taught(truth.areas["x"][0], truth.areas["y"][0]) == {"ticked"}
    assert kinds_taught(30, 20) == {"neither"}


def test_no_manual_that_measures_controls_is_trained_on(tmp_path, monkeypatch):
    asked = []
    monkeypatch.setattr(labelled, "pictures_in", lambda package: asked.append(package) or [])
    labelled.fetch(tmp_path / "trained")
    trained = set(asked)
    asked.clear()
    labelled.fetch(tmp_path / "kept-out", kept_out=True)
    assert trained <= set(PACKAGES)
    assert len(set(asked) - set(PACKAGES)) == len(asked) == 10


def test_refining_starts_from_the_shipped_recogniser(drawn, tmp_path):
    stages.train_recogniser(replace(plan_in(tmp_path, drawn), refine=True, recogniser=0))
    (batch, *_) = crops.round_of_batches(Random(3), [drawn / "00000.png"], None)

    def outputs(folder):
        shares, features = load_network(folder / "locator.onnx")(batch.strip[None])
        return shares, *load_network(folder / "classifier.onnx")(features)

    for made, shipped in zip(outputs(tmp_path / "weights"), outputs(WEIGHTS), strict=True):
        assert np.abs(made - shipped).max() < 0.01


def test_mending_holds_the_shipped_answers_and_learns_only_the_named_characters(drawn, tmp_path):
    stages.train_recogniser(replace(plan_in(tmp_path, drawn), mend="a", recogniser=0))
    assert [path.name for path in (tmp_path / "weights").iterdir()] == ["locator.onnx"]
    (batch, *_) = crops.round_of_batches(Random(3), [drawn / "00000.png"], None)
    made, shipped = (
        load_network(folder / "locator.onnx")(batch.strip[None])[0]
        for folder in (tmp_path / "weights", WEIGHTS)
    )
    assert np.abs(made - shipped).max() < 0.01

    restore_recogniser(model := network.Recogniser(), WEIGHTS)
    absent, shown = (sum(Mender(model, named).losses(batch).values()) for named in ("Z", "Total"))
    assert shown > 20 * absent


def test_a_drill_has_only_phrases_with_the_named_characters(tmp_path):
    phrases = {"en": ["Save", "Price (£)", r"C:\Temp"], "de": ["Öffnen"]}
    lists = {"families": {}, "outputs": [], "phrases": phrases}
    (tmp_path / "lists.json").write_text(json.dumps(lists))
    np.save(tmp_path / "icons.npy", np.zeros(0))
    stock = stock_with("£\\", tmp_path)
    assert stock.phrases["en"] == ["Price (£)", r"C:\Temp"]
    assert {stock.language(Random(seed)) for seed in range(20)} == {"en"}
    with pytest.raises(SystemExit, match="No phrase holds any of ¥"):
        stock_with("¥", tmp_path)


def test_mending_takes_a_batch_that_holds_no_character(drawn):
    (batch, *_) = crops.round_of_batches(Random(3), [drawn / "00000.png"], None)
    none = {name: values[:0] for name, values in batch.labels._asdict().items()}
    empty = batch._replace(labels=Labels(**none)._replace(is_known=batch.labels.is_known))
    restore_recogniser(model := network.Recogniser(), WEIGHTS)
    assert torch.isfinite(sum(Mender(model, "a").losses(empty).values()))


def test_refining_starts_from_the_shipped_detector(drawn, tmp_path):
    stages.train_detector(replace(plan_in(tmp_path, drawn), refine=True, detector=0))
    pixels = np.array(Image.open(drawn / "00000.png").convert("RGB"))[:194, :386]
    made, shipped = (
        load_network(folder / "detector.onnx")(pixels.reshape(1, 1, 194, -1))[0][0, :2] > 0
        for folder in (tmp_path / "weights", WEIGHTS)
    )
    assert shipped.sum() > 100
    assert (made != shipped).sum() < 0.05 * shipped.sum()  # Each export rounds afresh.


@pytest.mark.skipif(sys.platform != "linux", reason="training is done on Debian")
def test_two_processes_each_add_to_one_recogniser(drawn, tmp_path):
    def trained_by(processes):
        folder = plan_in(tmp_path / str(processes), drawn).folder
        launcher = [sys.executable, "-m", "torch.distributed.run", "--standalone"]
        options = f"--nproc-per-node {processes} -m training --refine --only recogniser".split()
        amounts = ["--recogniser", "1", "--phrases", "0", "--folder", folder]
        subprocess.run([*launcher, *options, *amounts], cwd=Path(__file__).parents[2], check=True)
        return torch.load(folder / "recogniser.pt")[1][0]["locator.split.weight"]

    alone, together = trained_by(1), trained_by(2)
    assert 0 < (alone - together).abs().max() < 0.01


def test_a_run_that_is_stopped_and_resumed_ends_the_same(drawn, tmp_path, monkeypatch):
    whole, broken = (plan_in(tmp_path / name, drawn) for name in ("whole", "broken"))
    stages.train_hangul(whole)
    rounds, one_round = [], hangul.round_of_batches

    def interrupted(*given):
        rounds.append(1)
        if len(rounds) == 2:
            raise KeyboardInterrupt
        return one_round(*given)

    monkeypatch.setattr(hangul, "round_of_batches", interrupted)
    with pytest.raises(KeyboardInterrupt):
        stages.train_hangul(broken)
    stages.train_hangul(broken)
    first, second = (plan.folder / "weights" / "hangul.onnx" for plan in (whole, broken))
    assert (len(rounds), first.read_bytes()) == (3, second.read_bytes())


def glyphs(text, doubtful=""):
    return [
        Glyph(c, 30 + 8 * at, 0.6 if c in doubtful else 1, text[at - 1] == " ")
        for at, c in enumerate(text)
        if c != " "
    ]


@pytest.mark.parametrize(
    ("ours", "doubtful", "theirs", "trusted"),
    [
        ("Save file", "", "Savefile", "Savefile"),
        ("Save fi le", "l", "Save file", "Savefi?e"),
        ("Quick Qpen", "Q", "Quick Open", "QuickOpen"),
        ("Quick Qpen", "", "Quick Open", "Quick?pen"),
        ("rev 10a4", "0", "rev 1Oa4", "rev1?a4"),
        ("> Projects", ">", "Projects", "Projects"),
        ("> Projects", "", "Projects", "?Projects"),
    ],
)
def test_a_real_line_is_labelled_only_where_it_can_be_trusted(ours, doubtful, theirs, trusted):
    reading = Reading(LineBox(0, 200, 20, 14), glyphs(ours, doubtful))
    judged = verdicts(reading, glyphs(theirs))
    assert "".join(g.character if is_trusted else "?" for g, is_trusted in judged) == trusted


def test_a_picture_is_labelled_by_two_readers_and_a_gap_in_its_labels_is_no_space(screen):
    lines = ["Network settings", "Proxy address", "Remember password", "Download folder", "Cancel"]
    truth = agreed_truth(np.array(screen.shot("<br>".join(lines), width=400, height=240)))
    runs = sorted(runs_of(truth.characters, 2), key=lambda run: run["baseline"][0])
    assert list(map(text_of, runs)) == lines
    assert not truth.characters["cut"].any()
    last = runs[-1]
    last["cut"][2:4] = 1
    size, baseline = float(last["size"][0]), float(last["baseline"][0])
    labels = labels_of(last, LineBox(0, 400, baseline - size / 3, size), 1, 400)
    assert labels.traits[:, 0].tolist() == [-1, 0, -1, 0]


@pytest.mark.parametrize(
    ("text", "is_monospace", "left"),
    [(">>", 0, ""), (">>", 1, "??"), ("> a > b", 0, "?a>b"), ("}", 0, "}")],
)
def test_signs_that_may_be_icons_are_not_taught_as_text(text, is_monospace, left):
    rows = [
        (ord(g.character), g.x, g.x + 8, 20, 14, g.follows_space, is_monospace, 0, 0)
        for g in glyphs(text)
    ]
    kept = without_icons(Truth.measured({"characters": rows, "areas": []}, 1).characters)
    assert "".join("?" if c["cut"] else chr(int(c["code"])) for c in kept) == left


@pytest.mark.skipif(sys.platform != "linux", reason="the manuals are Debian packages")
def test_only_a_manuals_english_windows_are_gathered_and_only_once(screen, tmp_path, monkeypatch):
    pictures = {
        "help/en/save.png": ("Save the changes before closing", 400),
        "help/en/copy-of-save.png": ("Save the changes before closing", 400),
        "help/de/save.png": ("Vor dem Beenden speichern", 400),
        "help/en/button.png": ("Save the changes", 200),
        "icons/save.png": ("Keep all of the changes", 400),
    }
    for name, (text, width) in pictures.items():
        (path := tmp_path / "package" / name).parent.mkdir(parents=True, exist_ok=True)
        screen.shot("<br>".join([text] * 5), width=width, height=240).save(path)
    (tmp_path / "package" / "help" / "en" / "broken.png").write_text("not a picture")
    (control := tmp_path / "package" / "DEBIAN" / "control").parent.mkdir(0o755)
    control.write_text("Package: demo\nVersion: 1\nArchitecture: all\n")
    subprocess.run(["dpkg-deb", "--build", "package", "demo.deb"], cwd=tmp_path, check=True)
    # The stand-in hands the package over once, so a second download would fail.
    (download := tmp_path / "apt-get").write_text('#!/bin/sh\nmv "${0%/*}/$3.deb" .\n')
    download.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    for _ in range(2):
        gather(tmp_path / "manuals", ["demo"], each=5, seed=1)
    (labels,) = (tmp_path / "manuals").glob("*.npz")
    runs = runs_of(Truth.load(labels).characters, 2)
    assert list(map(text_of, runs)) == ["Save the changes before closing"] * 5
    assert labels.with_suffix(".png").exists()
