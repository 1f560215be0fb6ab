"""The shipped recipes and skill. With ZEROVISION_LIVE_DSH naming a `dsh`, that runs for real."""

import json
import os
import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
import yaml
from engines.stand_ins import HELLO, KEY, Reply, chat
from support import ZRV

from zero_vision.cli.mcp import command
from zero_vision.mcp.tools import TOOLS
from zero_vision.mcp.tools.ocr_image import IMAGE_SECONDS

ROOT = Path(__file__).parents[2]
PATCH = ROOT / "integrations/dsh/cordis.patch.yml"


def text(name):
    return (ROOT / name).read_text("utf-8")


def test_each_recipe_starts_the_server_within_its_hosts_limits():
    dsh = yaml.load(text(PATCH), yaml.BaseLoader)[0]["insert"][0]["config"]
    codex = tomllib.loads(text("integrations/codex/config.toml"))["mcp_servers"]["zrv"]
    cursor = json.loads(text("integrations/cursor/mcp.json"))["mcpServers"]["zrv"]
    for recipe, most in ((dsh, 8192), (codex, 10_000), (cursor, 24_000)):
        assert [recipe["command"], recipe["args"][0]] == ["zrv", "mcp"]
        assert command.make_context("mcp", recipe["args"][1:]).params["max_chars"] <= most
    assert min(int(dsh["toolCallTimeoutMs"]) / 1000, codex["tool_timeout_sec"]) > IMAGE_SECONDS


def test_the_skill_and_the_manual_name_what_exists():
    names = {*TOOLS, *(name for tool in TOOLS.values() for name in tool.schema["properties"])}
    _, head, skill = text("integrations/skills/zero-vision/SKILL.md").split("---\n", 2)
    assert yaml.safe_load(head)["name"] == "zero-vision"
    assert set(TOOLS) <= set(re.findall(r"`(\w+)`", skill)) <= names | {"zrv"}
    assert names <= set(re.findall(r"`(\w+)`", text("docs/mcp.md")))


def streamed(finish, **delta):
    choices = [{"delta": {"role": "assistant", **delta}}, {"delta": {}, "finish_reason": finish}]
    events = [json.dumps({"choices": [{"index": 0, **choice}]}) for choice in choices]
    body = "".join(f"data: {event}\n\n" for event in [*events, "[DONE]"])
    return Reply(body.encode(), headers={"Content-Type": "text/event-stream"})


@pytest.mark.skipif(not (DSH := os.environ.get("ZEROVISION_LIVE_DSH")), reason="no dsh is named")
def test_dsh_gives_its_model_what_see_found(server, configure, home, hello, tmp_path):
    see = {"name": "mcp__zrv__see", "arguments": json.dumps({"file_path": hello})}
    call = {"index": 0, "id": "call-1", "type": "function", "function": see}
    server.replies = [
        streamed("tool_calls", tool_calls=[call]),
        chat("A greeting"),
        streamed("stop", content="Seen."),
    ]
    gateway = {"gatewayBaseUrl": server.url, "credentialKeys": ["OPENCODE_GO_API_KEY"]}
    configure({"see": {"engine": "cloud-vlm", "defaultModel": "eye", **gateway}})
    shutil.copytree(PATCH.parent, tmp_path / "dsh")
    shutil.copytree(ROOT / "integrations/skills", tmp_path / ".agents/skills")
    # A session's title is one more request to the model, and search has an address of its own.
    quiet = [{"id": name, "disabled": True} for name in ("session-title-llm", "tool-web")]
    (tmp_path / "quiet.yml").write_text(yaml.safe_dump(quiet))
    env = {
        "PATH": f"{Path(ZRV).parent}{os.pathsep}{os.environ['PATH']}",
        "HOME": str(tmp_path),
        "XDG_CONFIG_HOME": str(home),
        "OPENCODE_GO_API_KEY": KEY,
        "DSH_HOME": str(tmp_path / "dsh"),
        "DSH_TELEMETRY_DISABLED": "1",
        "DEEPSEEK_API_KEY": "stand-in",
        "DEEPSEEK_BASE_URL": server.url,
        "DEEPSEEK_SEARCH_BASE_URL": server.url,
    }
    done = subprocess.run(
        [DSH, "--profile", "headless", "--patch", "quiet.yml", "What does hello.png say?"],
        env=env,
        cwd=tmp_path,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=240,
    )
    assert (done.returncode, done.stdout.strip()) == (0, "Seen."), done.stderr
    first, _, second = (request.body for request in server.received)
    assert server.received[1].headers["authorization"] == f"Bearer {KEY}"
    assert "Read a browser tab, screenshot" in json.dumps(first["messages"]), "it has the skill"
    offered = {tool["function"]["name"] for tool in first["tools"]}
    assert {f"mcp__zrv__{name}" for name in TOOLS} <= offered
    (result,) = [message for message in second["messages"] if message["role"] == "tool"]
    assert result["content"].startswith("# Visual analysis") and f"|{HELLO}" in result["content"]
    assert "A greeting" in result["content"]
