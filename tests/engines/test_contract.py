"""What every registered engine must do. A new engine needs an entry in `engine` below."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from engines.stand_ins import HELLO, cloud, picture, read
from support import require, zrv

from zero_vision import UsageError, read_image
from zero_vision.config import load_config
from zero_vision.engines import ENGINES


@pytest.fixture(params=list(ENGINES))
def engine(request, configure):
    """Each engine, able to read `picture()`: for real where it can, or through a stand-in."""
    use = request.getfixturevalue
    set_ups = {
        "screen": lambda: None,
        "tesseract": lambda: require("tesseract"),
        "apple-vision": lambda: use("vision"),
        "apple-fm": lambda: use("programs").add("fm"),
        "local-vlm": lambda: configure({"engines": {"local-vlm": {"baseUrl": use("server").url}}}),
        "cloud-vlm": lambda: configure(cloud(use("server"))),
    }
    set_ups[request.param]()
    return ENGINES[request.param]


def test_it_says_what_it_would_run(engine):
    said = engine.check(load_config())
    assert said and "\n" not in said


@pytest.mark.parametrize("level", ["accurate", "fast"])
def test_it_transcribes_without_touching_the_image_or_stdout(engine, level, capfd, scratch):
    image = picture()
    result = read_image(image, engine=engine.name, level=level, lang=["en-US"])
    assert (result.ok, result.engine, result.task) == (True, engine.name, "transcribe")
    assert result.text == HELLO
    assert image.tobytes() == picture().tobytes()
    assert capfd.readouterr().out == ""
    assert not list(scratch.iterdir())


def test_it_gives_boxes_where_the_text_is_or_names_its_model(engine):
    reading = read(engine.name)
    if reading.lines is None:
        assert engine.describes and reading.model
        return
    (line,) = reading.lines
    assert (line.left, line.middle, line.right) == pytest.approx((22, 35, 238), abs=12)
    assert 0 < line.confidence <= 1
    assert len(line.centres) in (0, len(line.text))


def test_it_describes_or_names_the_engines_that_can(engine):
    if engine.describes:
        result = read_image(picture(), engine=engine.name, prompt="What is this?")
        assert (result.task, result.text) == ("describe", HELLO)
        return
    with pytest.raises(UsageError, match="cannot describe; use apple-fm, local-vlm, or cloud-vlm"):
        read_image(picture(), engine=engine.name, task="describe")


def test_it_serves_several_threads(engine):
    with ThreadPoolExecutor(3) as pool:
        results = pool.map(lambda _: read_image(picture(), engine=engine.name), range(3))
    assert [result.text for result in results] == [HELLO] * 3


def test_the_command_gives_the_same_result(engine, tmp_path):
    picture().save(path := tmp_path / "hello.png")
    done = zrv("ocr", path, "--engine", engine.name, "--json")
    result = json.loads(done.stdout)
    assert (done.returncode, result["engine"], result["text"]) == (0, engine.name, HELLO)
    assert isinstance(result["ms"], int) and result["warnings"] == []


@pytest.mark.parametrize(
    ("name", "remedy"),
    [
        ("tesseract", "install"),
        ("apple-fm", "macOS 27"),
        ("local-vlm", "models--mlx-community--Qwen3-VL-8B-Instruct-4bit"),
        ("cloud-vlm", "apiKeyEnv"),
    ],
)
def test_an_unavailable_engine_is_exit_3_and_no_other_steps_in(name, remedy, programs, tmp_path):
    picture().save(path := tmp_path / "hello.png")
    done = zrv("ocr", path, "--engine", name, env={"HF_HUB_CACHE": str(tmp_path)})
    assert (done.returncode, done.stdout) == (3, "")
    assert remedy in done.stderr and done.stderr.count("\n") == 1


def test_an_engine_that_is_not_loaded_yet_loads_while_a_picture_is_decoded():
    program = """
import sys, time
from zero_vision.engines import ENGINES

def wait_for_the_engine():
    for _ in range(2000):
        if "zero_vision.engines.screen" in sys.modules:
            return "decoded"
        time.sleep(0.01)

assert "zero_vision.engines.screen" not in sys.modules
print(ENGINES["screen"].loading_beside(wait_for_the_engine))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "decoded\n"
