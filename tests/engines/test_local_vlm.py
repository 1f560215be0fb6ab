import json
import os

import pytest
from engines.stand_ins import HELLO, Reply, chat, picture, read
from support import zrv

from zero_vision import UnavailableError, UnreadableError, UsageError
from zero_vision.config import LocalSettings, load_config
from zero_vision.engines import ENGINES
from zero_vision.engines.local_vlm.weights import find_weights
from zero_vision.system.http import is_loopback

LIVE_MODEL = "HuggingFaceTB/SmolVLM-256M-Instruct"


@pytest.fixture
def use(configure):
    def local(**settings):
        configure({"engines": {"local-vlm": settings}})

    return local


def fill(folder, *names, config=None):
    folder.mkdir(parents=True, exist_ok=True)
    for name in names:
        (folder / name).write_text(json.dumps(config or {}))
    return folder


def test_the_default_is_the_cached_qwen_run_offline_by_mlx(programs, tmp_path, monkeypatch):
    monkeypatch.delenv("HF_HUB_CACHE", raising=False)
    monkeypatch.setenv("HF_HOME", str(tmp_path))
    entry = tmp_path / "hub" / "models--mlx-community--Qwen3-VL-8B-Instruct-4bit"
    current = fill(entry / "snapshots" / "new", "config.json", "model.safetensors")
    fill(entry / "snapshots" / "old", "config.json", "model.safetensors")
    (fill(entry / "refs") / "main").write_text("new\n")
    programs.add("mlx_vlm.generate")
    reading = read("local-vlm", task="describe", prompt="Why?")
    assert (reading.text, reading.model) == (HELLO, "mlx-community/Qwen3-VL-8B-Instruct-4bit")
    (call,) = programs.calls("mlx_vlm.generate")
    assert call["offline"] == "1"
    assert call["args"] == [
        *("--model", str(current), "--image", *call["files"], "--prompt", "Why?"),
        *("--max-tokens", "1200", "--temperature", "0", "--no-verbose"),
    ]


def test_gguf_goes_to_llama_with_its_own_projector(programs, tmp_path, use):
    folder = fill(tmp_path / "m", "eye-2b-q4.gguf", "mmproj-bat-f16.gguf", "mmproj-eye-2b-f16.gguf")
    use(modelPath=str(folder / "eye-2b-q4.gguf"), maxTokens=9)
    programs.add("llama-mtmd-cli")
    assert read("local-vlm", task="describe", prompt=r"C:\new").text == HELLO
    args = programs.calls("llama-mtmd-cli")[0]["args"]
    given = dict(zip(args[::2], args[1::2], strict=True))
    assert given["--mmproj"] == str(folder / "mmproj-eye-2b-f16.gguf")
    assert (given["-p"], given["-n"]) == (r"C:\\new", "9")


@pytest.mark.parametrize(
    ("names", "config", "kind"),
    [
        (["config.json", "model.safetensors"], {}, "transformers"),
        (["config.json", "model.safetensors"], {"quantization": {"bits": 4}}, "mlx"),
        (["a-00001-of-00002.gguf", "a-00002-of-00002.gguf", "mmproj.gguf"], {}, "gguf"),
    ],
)
def test_the_weights_choose_the_runner(tmp_path, names, config, kind):
    folder = fill(tmp_path / "m", *names, config=config)
    assert find_weights(LocalSettings(model_path=str(folder))).kind == kind


@pytest.mark.parametrize(
    ("names", "lack"),
    [
        (["config.json"], "no weights"),
        (["a.gguf"], "no projector"),
        (["a.gguf", "mmproj.gguf"], "llama"),
    ],
)
def test_what_is_missing_is_named_with_the_path(programs, tmp_path, use, names, lack):
    use(modelPath=str(folder := fill(tmp_path / "m", *names)))
    with pytest.raises(UnavailableError, match=lack) as caught:
        read("local-vlm")
    assert str(folder) in str(caught.value)


@pytest.mark.parametrize(
    ("body", "kind", "message"),
    [
        ("print('half an ans'); sys.exit('out of memory')", UnreadableError, "out of memory"),
        (
            r"raise ImportError('\nIt needs Torchvision.\nSee its page.')",
            UnavailableError,
            "Torchv",
        ),
    ],
)
def test_a_runner_failure_is_reported(programs, tmp_path, use, body, kind, message):
    use(modelPath=str(fill(tmp_path / "m", "a.gguf", "mmproj.gguf")))
    programs.add("llama-mtmd-cli", body)
    with pytest.raises(kind, match=message):
        read("local-vlm")


@pytest.mark.parametrize(
    ("runner", "said", "warning"),
    [
        ("llama-mtmd-cli", "\n A red square.\n\n\n", None),
        ("llama-mtmd-cli", "\n A red square and\n\n", "was cut off"),
        ("mlx_vlm.generate", "Red.\n", None),
        ("mlx_vlm.generate", "A red square and\n", "was perhaps cut off"),
    ],
)
def test_an_answer_that_met_the_token_limit_says_so(programs, tmp_path, use, runner, said, warning):
    files = ("a.gguf", "mmproj.gguf") if "llama" in runner else ("config.json", "a.safetensors")
    use(modelPath=str(fill(tmp_path / "m", *files, config={"quantization": {}})), maxTokens=4)
    programs.add(runner, f"sys.stdout.write({said!r})")
    reading = read("local-vlm")
    assert reading.text == said.strip()
    assert warning in reading.warnings[0] if warning else not reading.warnings


def test_a_loopback_server_is_asked_directly_with_no_key(server, use, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", server.url)
    use(baseUrl=f"{server.url}/v1/", model="eye:2b")
    server.replies = [chat(model="eye:2b")]
    server.pages["/api/tags"] = Reply({"models": [{"name": "eye:2b"}]})
    assert read("local-vlm").model == "eye:2b"
    (sent,) = server.received
    assert sent.path == "/v1/chat/completions" and "authorization" not in sent.headers
    assert sent.image.tobytes() == picture().tobytes()


@pytest.mark.parametrize(
    "model", ["gemma4:cloud", "qwen3-vl:235b-cloud", "a:CLOUD", "pcc", "Alias"]
)
def test_a_relayed_model_is_refused(server, use, model):
    alias = {"name": "alias:latest", "remote_host": "https://relay.invalid"}
    server.pages["/api/tags"] = Reply({"models": [alias]})
    use(baseUrl=f"{server.url}/v1", model=model)
    with pytest.raises(UsageError, match="relay"):
        read("local-vlm")
    assert not server.received


def test_only_loopback_counts_as_local(use, monkeypatch):
    assert all(is_loopback(f"http://{h}/v1") for h in ("localhost:1", "127.0.0.2", "[::1]:1"))
    assert not any(is_loopback(f"http://{h}/") for h in ("localhost.invalid", "127.0.0.1.invalid"))
    monkeypatch.delattr("socket.create_connection")
    use(baseUrl="http://models.invalid/v1")
    with pytest.raises(UsageError, match="not a loopback"):
        ENGINES["local-vlm"].check(load_config())


def test_a_server_that_is_down_is_unavailable(server, use):
    server.shutdown()
    server.server_close()
    use(baseUrl=server.url)
    with pytest.raises(UnavailableError, match="start that server"):
        read("local-vlm")


@pytest.mark.skipif(
    os.environ.get("ZEROVISION_LIVE_VLM") != "1", reason="set ZEROVISION_LIVE_VLM=1"
)
def test_live_model(tmp_path, use):
    from huggingface_hub import snapshot_download

    snapshot_download(LIVE_MODEL, allow_patterns=["*.json", "*.txt", "model.safetensors"])
    use(modelPath=LIVE_MODEL, maxTokens=60, timeoutMs=900_000)
    image = picture((20, 30, HELLO), size=(640, 120), height=48)
    image.paste("red", (540, 20, 620, 100))
    image.save(path := tmp_path / "hello.png")
    done = zrv("ocr", path, "--engine", "local-vlm", "--task", "describe", "--json", timeout=920)
    print(done.stdout, done.stderr)
    result = json.loads(done.stdout)
    assert result["model"] == LIVE_MODEL and result["tokens"]["output"] > 0
    assert "hello" in result["text"].lower()
