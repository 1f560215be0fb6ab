"""A real Codex with the shipped recipe, against a stand-in for the Responses API."""

import json
import shutil
import subprocess

from engines.stand_ins import HELLO, Reply
from support import ROOT

from zero_vision.mcp.tools import TOOLS

SETTINGS = """
model = "stand-in"
model_provider = "stand-in"
check_for_update_on_startup = false
analytics.enabled = false
features = {{ plugins = false, apps = false, shell_snapshot = false }}

[model_providers.stand-in]
name = "Stand-in"
base_url = "{url}/v1"

"""


def response(item):
    events = [
        {"type": "response.created", "response": {"id": "reply"}},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": "reply"}},
    ]
    body = "".join(f"event: {each['type']}\ndata: {json.dumps(each)}\n\n" for each in events)
    return Reply(body.encode(), headers={"Content-Type": "text/event-stream"})


def test_codex_has_the_tools_in_its_first_request(host_env, server, hello, tmp_path):
    call = {"type": "function_call", "call_id": "call", "namespace": "mcp__zrv"}
    answer = [{"type": "output_text", "text": "Seen."}]
    server.replies = [
        response(call | {"name": "ocr_image", "arguments": json.dumps({"path": str(hello)})}),
        response({"type": "message", "role": "assistant", "content": answer}),
    ]
    (home := tmp_path / ".codex").mkdir()
    recipe = (ROOT / "integrations/codex/config.toml").read_text()
    (home / "config.toml").write_text(SETTINGS.format(url=server.url) + recipe)
    # Anything else that Codex might fetch ends at the stand-in too.
    proxies = {"HTTPS_PROXY": server.url, "HTTP_PROXY": server.url, "NO_PROXY": "127.0.0.1"}
    done = subprocess.run(
        [shutil.which("codex", path=host_env["PATH"]), "exec", "--skip-git-repo-check", "Read it"],
        env=host_env | proxies,
        cwd=hello.parent,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=240,
    )
    assert (done.returncode, done.stdout.strip()) == (0, "Seen."), done.stderr
    first, second = (request.body for request in server.received)
    (ours,) = [tool for tool in first["tools"] if tool.get("name") == "mcp__zrv"]
    assert {tool["name"] for tool in ours["tools"]} == set(TOOLS)
    assert HELLO in json.dumps(second["input"][-1])
