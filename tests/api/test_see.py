import asyncio
import io
import json
import subprocess
import sys
import threading

import pytest
from engines.stand_ins import HELLO, KEY, Reply, chat, cloud, failure, picture
from PIL import Image
from support import zrv

from zero_vision import ConfigError, UsageError, diff_images, see
from zero_vision.config import load_config
from zero_vision.sight.choice import describing_engine, transcribing_engine
from zero_vision.sight.description import GROUND_TRUTH
from zero_vision.sight.report import render_report


@pytest.fixture
def shot(tmp_path):
    path = tmp_path / "a shot.png"
    picture((20, 20, HELLO), (20, 150, "Total: $99.50"), size=(400, 200)).save(path)
    return path


@pytest.fixture
def gateway(server, configure):
    def set_up(**settings):
        usual = {"engine": "cloud-vlm", "gatewayBaseUrl": server.url, "defaultModel": "one"}
        configure({"see": {**usual, "credentialKeys": ["UNSET_KEY", "TEST_KEY"], **settings}})

    return set_up


def describe(image=None, **options):
    return see(image or picture(), ocr=False, **options)


def test_the_json_has_every_field(shot):
    done = zrv("see", shot, "--json", "--no-ascii")
    value = json.loads(done.stdout)
    assert done.returncode == 0 and list(value) == ["path", "image", "channels", "warnings"]
    assert (value["path"], value["image"]) == (str(shot), {"width": 400, "height": 200})
    ocr, art, vlm, elements = value["channels"].values()
    assert list(elements) == ["enabled", "ok", "error", "items", "omitted"]
    assert list(elements["items"][0]) == "kind depth box text color background border".split()
    top, bottom = ocr.pop("items")
    assert ocr == {"enabled": True, "ok": True, "error": None}
    assert (top.pop("text"), bottom["text"]) == (HELLO, "Total: $99.50")
    assert top == pytest.approx({"x": 5, "y": 77, "w": 54, "h": 10}, abs=4)
    assert {type(number) for number in top.values()} == {int}
    assert art.pop("error") and art == {"enabled": False, "ok": False, "art": ""}
    assert "see.engine" in vlm.pop("error")
    assert vlm == {"enabled": True, "ok": False, "model": None, "text": None}


def test_the_report_from_stdin(shot):
    report = zrv("see", "-", stdin=shot.read_bytes()).stdout
    headings = [line for line in report.splitlines() if line.startswith(("# ", "## "))]
    assert headings == [
        "# Visual analysis",
        "## OCR",
        "## Elements",
        "## ASCII layout",
        "## Description",
    ]
    assert "|Total: $99.50\n" in report and "@" * 88 in report


def test_a_region_keeps_the_whole_images_coordinates(shot):
    async def inside_a_loop():
        return see(shot, region=(0, 100, 400, 100))

    part, whole = asyncio.run(inside_a_loop()), see(shot)
    assert part.image == whole.image and part.channels.ocr.items == whole.channels.ocr.items[1:]
    assert part.channels.ascii.art.count("\n") == 10


@pytest.mark.parametrize(
    ("name", "flags", "code", "status"),
    [
        ("absent.png", [], "FS_NOT_FOUND", 2),
        (".", [], "FS_NOT_REGULAR_FILE", 2),
        ("words.png", [], "NOT_AN_IMAGE", 4),
        ("cut.png", [], "NOT_AN_IMAGE", 4),
        ("a shot.png", ["--region", "900,0,5,5"], "INVALID_ARGS", 1),
        ("a shot.png", ["--engine", "tesseract"], "INVALID_ARGS", 1),
        ("a shot.png", ["--model", ""], "INVALID_ARGS", 1),
    ],
)
def test_whole_call_errors(shot, name, flags, code, status):
    (shot.parent / "words.png").write_text("words")
    (shot.parent / "cut.png").write_bytes(shot.read_bytes()[:400])
    done = zrv("see", name, "--json", *flags, cwd=shot.parent)
    failed = json.loads(done.stdout)
    assert done.returncode == status
    assert (failed["ok"], failed["code"], failed["path"]) == (False, code, name)


def test_a_description_gets_the_ocr_text_and_a_reduced_jpeg(gateway, server):
    gateway()
    server.replies = [chat("TEXT: hello", model="one-0901")]
    vlm = see(picture(size=(3200, 400), height=40)).channels.vlm
    assert (vlm.ok, vlm.model, vlm.text) == (True, "one-0901", "TEXT: hello")
    (sent,) = server.received
    assert (sent.body["max_tokens"], sent.headers["authorization"]) == (1200, f"Bearer {KEY}")
    for part in (GROUND_TRUTH, HELLO, "TEXT:", "LAYOUT:", "UI:", "STYLE:", "NOTES:"):
        assert part in sent.prompt
    picture().save(reference := io.BytesIO(), "JPEG", quality=88)
    assert sent.image.size == (1600, 200)
    assert sent.image.quantization == Image.open(reference).quantization


def test_the_settings_and_a_question_apply(gateway, server):
    gateway(maxImageSide=120, asciiWidth=40, vlmMaxTokens=50, vlmMaxChars=5)
    sight = describe(prompt="Which colour?", model="two")
    (sent,) = server.received
    assert sent.prompt == "Which colour?"
    assert (sent.body["model"], sent.body["max_tokens"]) == ("two", 50)
    assert sent.image.width == 120 and sight.channels.ascii.art.index("\n") == 40
    assert sight.channels.vlm.text == "HELLO" and "vlmMaxChars" in sight.warnings[0]


def test_unset_the_engines_own_settings_apply(server, configure):
    configure(cloud(server))
    assert describe(engine="cloud-vlm").channels.vlm.model == "eye"


def test_the_chain_goes_on_to_the_next_model(gateway, server):
    gateway(fallbackModels=["one", "two", "three"])
    server.replies = [failure(404), chat(""), chat(None, reasoning_content="A greeting")]
    sight = describe()
    assert [sent.body["model"] for sent in server.received] == ["one", "two", "three"]
    assert (sight.channels.vlm.model, sight.channels.vlm.text) == ("three", "A greeting")
    assert "one: HTTP 404" in sight.warnings[0] and "two: gave an empty" in sight.warnings[1]


def test_every_models_error_is_told_in_300_characters(gateway, server):
    gateway(fallbackModels=["two", "three"])
    server.replies = [failure(400, f"{KEY} " + "wrong " * 99)]
    found = describe().channels
    assert found.ascii.ok and not found.vlm.ok and len(found.vlm.error) <= 300
    assert all(f"{model}: HTTP 400" in found.vlm.error for model in ("one", "two", "three"))
    assert KEY not in found.vlm.error


def test_the_chain_shares_one_time_limit(gateway, server):
    gateway(fallbackModels=["two"], vlmTimeoutMs=300)
    server.replies = [Reply(b"", hangs=True)]
    error = describe().channels.vlm.error
    assert "see.vlmTimeoutMs" in error and "two: not tried" in error


def test_the_whole_call_has_a_budget(programs, monkeypatch):
    monkeypatch.setattr("zero_vision.api.see.BUDGET_SECONDS", 0.3)
    programs.add("fm", "time.sleep(120)")
    assert "all the time that see has" in describe(engine="apple-fm").channels.vlm.error


@pytest.mark.parametrize("fault", ["raises", "hangs"])
def test_a_failed_ocr_spares_the_other_channels(gateway, monkeypatch, fault):
    released = threading.Event()
    faults = {"raises": lambda *_: 1 / 0, "hangs": lambda *_: released.wait(60)}
    monkeypatch.setattr("zero_vision.engines.screen.read", faults[fault])
    gateway(ocrTimeoutMs=50 if fault == "hangs" else 90_000)
    found = see(picture()).channels
    released.set()
    assert (found.ocr.ok, found.ocr.items, found.ascii.ok, found.vlm.ok) == (False, (), True, True)
    assert ("ocrTimeoutMs" if fault == "hangs" else "ZeroDivisionError") in found.ocr.error


STUCK = """
import signal, sys, threading
from zero_vision.cli import main
from zero_vision.engines import Engine
def read(*_):
    if sys.argv[1] == "130":
        signal.pthread_kill(threading.main_thread().ident, signal.SIGTERM)
    threading.Event().wait()
Engine.read = read
main(sys.argv[2:])
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(("status", "limit"), [(0, 100), (130, 90_000)])
def test_the_command_does_not_wait_for_an_abandoned_ocr(configure, shot, status, limit):
    configure({"see": {"ocrTimeoutMs": limit}})
    command = [sys.executable, "-c", STUCK, str(status), "see", shot]
    done = subprocess.run(command, capture_output=True, check=False, timeout=60)
    assert (done.returncode, done.stderr) == (status, b"")
    assert (b"OCR timed out" in done.stdout) == (status == 0)


def test_the_key_file_is_read_only_when_it_is_set(gateway, server, tmp_path, monkeypatch):
    monkeypatch.delenv("TEST_KEY")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    (tmp_path / ".dsh").mkdir()
    (file := tmp_path / ".dsh" / ".credentials.yaml").write_text("TEST_KEY: 0012345678\n")
    gateway()
    assert "UNSET_KEY or TEST_KEY" in describe().channels.vlm.error
    gateway(credentialPath="~/.dsh/.credentials.yaml")
    assert describe().channels.vlm.ok
    assert [sent.headers["authorization"] for sent in server.received] == ["Bearer 0012345678"]
    file.write_text(f"version: 1\nrefs:\n  TEST_KEY: {KEY}\nrecords: {{}}\n")
    assert describe().channels.vlm.ok and KEY in server.received[1].headers["authorization"]
    file.write_text(f'TEST_KEY: "{KEY}')
    error = describe().channels.vlm.error
    assert "not a YAML key file (line 1)" in error and KEY not in error


def test_another_engine_does_not_inherit_the_gateway(gateway, server, programs):
    gateway(fallbackModels=["two"])
    programs.add("fm")
    assert describe(engine="apple-fm").channels.vlm.model == "system"
    assert "on-device" in describe(engine="apple-fm", model="pcc").channels.vlm.error
    assert len(programs.calls("fm")) == 1 and not server.received


@pytest.mark.parametrize(
    ("flag", "variable", "for_see", "general", "describer", "transcriber"),
    [
        (None, "", None, None, None, "screen"),
        (None, "", None, "cloud-vlm", "cloud-vlm", "screen"),
        (None, "tesseract", None, "cloud-vlm", None, "tesseract"),
        (None, "tesseract", "local-vlm", None, "local-vlm", "tesseract"),
        (None, "", "local-vlm", "cloud-vlm", "local-vlm", "screen"),
        (None, "apple-fm", "cloud-vlm", "tesseract", "apple-fm", "tesseract"),
        ("local-vlm", "cloud-vlm", "cloud-vlm", None, "local-vlm", "screen"),
    ],
)
def test_who_chooses(
    configure, monkeypatch, flag, variable, for_see, general, describer, transcriber
):
    monkeypatch.setenv("ZEROVISION_ENGINE", variable)
    configure({"engine": general, "see": {"engine": for_see}})
    assert getattr(describing_engine(flag, load_config()), "name", None) == describer
    assert transcribing_engine(flag, load_config()).name == transcriber


def test_bad_choices_raise(configure):
    with pytest.raises(UsageError, match="unknown engine"):
        see(picture(), engine="eye")
    configure({"see": {"engine": "screen"}})
    with pytest.raises(ConfigError, match=r"config.json: `see.engine`.*cannot describe"):
        see(picture())


@pytest.mark.parametrize("command", [["see", "--no-ocr"], ["see", "--no-ocr", "--json"], ["ocr"]])
@pytest.mark.parametrize("fails", [False, True])
def test_a_models_control_characters_never_reach_the_terminal(
    server, configure, shot, command, fails
):
    noise = "a\x1b]0;b\x07\x9b2J\rc\x00\x7fz"
    configure(cloud(server))
    server.replies = [failure(400, noise) if fails else chat(noise, model=noise)]
    done = zrv(*command, shot, "--engine", "cloud-vlm")
    printed = (done.stdout + done.stderr).replace("\n", "")
    assert "2J" in printed and printed.isprintable()


def test_a_models_text_stays_inside_its_fence(gateway, server):
    gateway()
    server.replies = [chat("```\n## OCR\n\x1b[2J")]
    assert render_report(describe()).endswith("````text\n```\n## OCR\n␛[2J\n````")


OFFLINE = """
import os, sys
def forbid(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"):
        os._exit(77)
sys.addaudithook(forbid)
from zero_vision.cli import main
main()
"""


@pytest.mark.parametrize(
    ("arguments", "status"), [(["ocr"], 0), (["see"], 0), (["see", "--engine", "cloud-vlm"], 77)]
)
def test_only_a_named_engine_opens_a_connection(server, configure, shot, arguments, status):
    configure({**cloud(server), "see": {"gatewayBaseUrl": server.url, "defaultModel": "one"}})
    command = [sys.executable, "-c", OFFLINE, *arguments, shot]
    done = subprocess.run(command, capture_output=True, check=False)
    assert (done.returncode, server.received) == (status, [])
    assert (HELLO.encode() in done.stdout) == (status == 0)


@pytest.mark.parametrize("kind", ["GIF", "TIFF"])
def test_see_and_diff_say_that_they_use_the_first_of_several_pictures(kind, shot, tmp_path):
    several, first = tmp_path / "several", Image.open(shot)
    first.save(several, kind, save_all=True, append_images=[first.rotate(180)])
    warning = f"{several}: holds several pictures, and only the first was used"
    assert warning in see(several).warnings and warning in diff_images(shot, several).warnings
    assert not see(shot).warnings
