"""A real dsh, with the native plugin and with the MCP recipe."""

import json
import re
import shutil
import threading

import psutil
import pytest
import yaml
from chromium import eventually
from engines.stand_ins import HELLO, KEY, ModelServer, Reply, chat, is_gone, wait_until
from hosts.dsh import DONE, Dsh, WebApp, calling, results_in
from support import ROOT

from zero_vision.mcp.tools import TOOLS

PLUGIN = ROOT / "integrations" / "dsh"
KEY_NAME = "OPENCODE_GO_API_KEY"
QUICK = {"file_path": "hello.png", "ocr": False, "elements": False}


@pytest.fixture
def dsh(host_env, server, hello):
    return Dsh(host_env, server, hello.parent)


@pytest.fixture
def gateway():
    """The vision model. `server` is the agent's own model."""
    with ModelServer() as running:
        threading.Thread(target=running.serve_forever, args=(0.01,)).start()
        running.replies = [chat("A greeting")]
        yield running
        running.closing.set()
        running.shutdown()


def configured(gateway, **settings):
    return [{"id": "zero-vision-see", "config": {"gatewayBaseUrl": gateway.url, **settings}}]


def test_the_mcp_recipe_gives_the_model_what_see_found(dsh, server, gateway, configure, hello):
    server.replies = [calling("mcp__zrv__see", {"file_path": str(hello)}), DONE]
    settings = {"gatewayBaseUrl": gateway.url, "credentialKeys": [KEY_NAME]}
    configure({"see": {"engine": "cloud-vlm", "defaultModel": "eye", **settings}})
    shutil.copy(PLUGIN / "cordis.patch.yml", dsh.home)
    shutil.copytree(ROOT / "integrations/skills", dsh.folder / ".agents/skills")
    dsh.env[KEY_NAME] = KEY
    dsh.ask()
    first, second = server.received
    assert gateway.received[0].headers["authorization"] == f"Bearer {KEY}"
    assert "Read a browser tab, screenshot" in json.dumps(first.body), "it has the skill"
    offered = {tool["function"]["name"] for tool in first.body["tools"]}
    assert {f"mcp__zrv__{name}" for name in TOOLS} <= offered
    (result,) = results_in(second)
    assert result.startswith("# Visual analysis") and f"|{HELLO}" in result
    assert "A greeting" in result


def test_the_plugin_reads_locally_until_a_model_is_chosen(dsh, server, gateway, configure, hello):
    (dsh.folder / "notes.png").write_text("words")
    shutil.copy(hello, dsh.folder / "-Shot 9.41\u202fAM.png")
    calls = [
        {"file_path": "hello.png", "model": "eye"},
        {"file_path": "-Shot 9.41 AM.png", "ascii": False, "elements": False, "vlm": False},
        {"file_path": "gone.png"},
        {"file_path": "."},
        {"file_path": "notes.png"},
    ]
    server.replies = [calling("see", *calls), DONE]
    # Neither a key nor a choice that was made for the command is a choice made in dsh.
    configure({"see": {"engine": "cloud-vlm", "defaultModel": "eye"}})
    dsh.save(".credentials.yaml", {KEY_NAME: KEY})
    dsh.add_plugin("headless", PLUGIN)
    dsh.ask(configured(gateway, asciiWidth=30))
    first, second = server.received
    assert "with the see tool and not with read_image" in first.body["messages"][0]["content"]
    whole, short, gone, folder, words = results_in(second)
    assert whole.startswith(f"# Visual analysis\n\n`{hello}`, 480x120") and f"|{HELLO}" in whole
    assert "@" * 30 in whole and "@" * 31 not in whole
    assert "until the user chooses a vision model" in whole and not gateway.received
    assert f"|{HELLO}" in short and "@@@" not in short and "chooses" not in short
    assert f"{dsh.folder}/gone.png: no such file" in gone
    assert "not a regular file" in folder and "is not an image" in words


def test_the_manuals_settings_describe_with_a_local_server(dsh, server, gateway):
    shown = re.search(r"```yaml\n(.*?)```", (ROOT / "docs/dsh.md").read_text("utf-8"), re.S)[1]
    dsh.save("settings.yaml", yaml.safe_load(shown.replace("http://localhost:11434", gateway.url)))
    dsh.save(".credentials.yaml", {KEY_NAME: KEY})
    asked = QUICK | {"prompt": "--which?", "region": [0, 0, 200, 100]}
    server.replies = [calling("see", asked), DONE]
    dsh.add_plugin("headless", PLUGIN)
    dsh.ask(configured(gateway, defaultModel="outranked"))
    (request,) = gateway.received
    assert (request.body["model"], request.prompt) == ("qwen3-vl:8b-instruct", "--which?")
    assert request.image.size == (200, 100) and KEY not in str(request.headers)
    assert "A greeting" in results_in(server.received[1])[0]


def test_a_missing_zrv_gives_the_install_command(dsh, server, gateway):
    server.replies = [calling("see", {"file_path": "hello.png"}), DONE]
    dsh.add_plugin("headless", PLUGIN)
    dsh.ask(configured(gateway, command="zrv-that-is-not-installed"))
    assert "uv tool install ." in results_in(server.received[1])[0]


ROW = "document.querySelector('select[aria-label=\"Vision model\"]')"
OPEN_SETTINGS = """
[...document.querySelectorAll('button')].find(b => b.innerText.trim() == 'Settings')?.click()
"""


def test_the_web_app_from_choosing_a_model_to_a_cancel(
    dsh, server, gateway, chromium, open_tab, hello, tmp_path
):
    def choose(model):
        change = "dispatchEvent(new Event('change', {bubbles: true}))"
        chromium.evaluate(tab, f"{ROW}.value = '{model}'; {ROW}.{change}")
        saved = dsh.home / "settings.yaml"
        eventually(lambda: saved.exists() and saved_model(saved) == model)
        eventually(lambda: chromium.evaluate(tab, f"{ROW}.value") == model)

    def look(*calls, waits=True):
        asked = len(server.received)
        server.replies = [None] * asked + [calling("see", *calls, turn=asked), DONE]
        app.say(session)
        if waits:
            wait_until(lambda: len(server.received) == asked + 2, 200)
            return results_in(server.received[-1])[-1]
        return None

    dsh.save(".credentials.yaml", {KEY_NAME: KEY})
    dsh.add_plugin("web", PLUGIN)
    dsh.folder = tmp_path  # Not the conversation's folder.
    patches = configured(gateway, models=["eye", "lens"], fallbackModels=["spare"])
    with dsh.running("web", "--no-open", "--port", "0", patches=patches) as process:
        app = WebApp(process)
        session = app.call("session.create", cwd=str(hello.parent))["sessionId"]
        tab = open_tab(app.url, loaded=False)
        eventually(lambda: chromium.evaluate(tab, f"!!({ROW} || {OPEN_SETTINGS})"), 120)
        shown = chromium.evaluate(tab, f"[{ROW}.value, {ROW}.parentNode.innerText]")
        assert shown[0] == "" and re.search(rf"{gateway.url}\s+None\s+eye\s+lens", shown[1])

        choose("lens")
        report = look({"file_path": "hello.png"})
        assert f"|{HELLO}" in report and "A greeting" in report
        (request,) = gateway.received
        assert request.body["model"] == "lens" and HELLO in request.prompt
        assert request.headers["authorization"] == f"Bearer {KEY}"

        choose("")
        assert "until the user chooses" in look(QUICK) and len(gateway.received) == 1

        choose("eye")
        app.call("credentials.set", ref=KEY_NAME, value="another-key-9876")
        gateway.replies = [Reply(None, hangs=True)]
        look(QUICK, QUICK | {"model": "named"}, waits=False)
        wait_until(lambda: len(gateway.received) == 3, 200)  # Both at once, as neither ends.
        later = {(r.body["model"], r.headers["authorization"]) for r in gateway.received[1:]}
        assert later == {(model, "Bearer another-key-9876") for model in ("eye", "named")}
        family = psutil.Process(process.pid).children(recursive=True)
        readers = [each.pid for each in family if "see" in each.cmdline()]
        app.call("session.cancel", sessionId=session)
        assert len(readers) == 2 and wait_until(lambda: all(map(is_gone, readers)))
        assert process.poll() is None and len(gateway.received) == 3
        assert KEY not in json.dumps(app.call("session.history", sessionId=session))


def saved_model(path):
    return yaml.safe_load(path.read_text()).get("zero-vision", {}).get("defaultModel")
