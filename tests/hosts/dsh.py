"""Running a real dsh, and playing its model."""

import json
import re
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import httpx2
import yaml
from engines.stand_ins import Reply


def streamed(finish, **delta):
    choices = [{"delta": {"role": "assistant", **delta}}, {"delta": {}, "finish_reason": finish}]
    events = [json.dumps({"choices": [{"index": 0, **choice}]}) for choice in choices]
    body = "".join(f"data: {event}\n\n" for event in [*events, "[DONE]"])
    return Reply(body.encode(), headers={"Content-Type": "text/event-stream"})


def calling(tool, *arguments, turn="call"):
    """The model calls the tool once for each of `arguments`, all in one turn."""
    functions = [{"name": tool, "arguments": json.dumps(each)} for each in arguments]
    calls = [
        {"index": index, "id": f"{turn}-{index}", "type": "function", "function": function}
        for index, function in enumerate(functions)
    ]
    return streamed("tool_calls", tool_calls=calls)


DONE = streamed("stop", content="Seen.")


def results_in(request):
    return [each["content"] for each in request.body["messages"] if each["role"] == "tool"]


class WebApp:
    """The calls that dsh's own page makes."""

    def __init__(self, process):
        lines = iter(process.stdout.readline, "")
        self.url = next(m[0] for line in lines if (m := re.search(r"http://127[\d.]+:\d+", line)))

    def call(self, method, **payload):
        body = {"type": "client-request", "rpcId": "test", "method": method, "payload": payload}
        url = f"{self.url}/api/{method}"
        result = httpx2.post(url, json=body, timeout=120, trust_env=False).json()["result"]
        assert result["ok"], result
        return result["value"]

    def say(self, session, text="Look"):
        content = [{"type": "text", "text": text}]
        self.call("session.prompt", sessionId=session, mode="queue", content=content)


class Dsh:
    def __init__(self, env, model, folder):
        self.home, self.folder = Path(env["HOME"], "dsh"), folder
        self.home.mkdir()
        self.env = env | {
            "DSH_HOME": str(self.home),
            "DSH_TELEMETRY_DISABLED": "1",
            "npm_config_update_notifier": "false",
            "DEEPSEEK_API_KEY": "stand-in",
            "DEEPSEEK_BASE_URL": model.url,
            "DEEPSEEK_SEARCH_BASE_URL": model.url,
        }
        self.program = shutil.which("dsh", path=env["PATH"])

    def save(self, name, content):
        (self.home / name).touch(0o600)
        (self.home / name).write_text(yaml.safe_dump(content))

    @contextmanager
    def running(self, profile, *arguments, patches=()):
        # A session's title is one more request to the model, and search has an address of its own.
        quiet = [{"id": name, "disabled": True} for name in ("session-title-llm", "tool-web")]
        self.save("test.yml", [*quiet, *patches])
        with self._start(
            "--profile", profile, "--patch", self.home / "test.yml", *arguments
        ) as dsh:
            try:
                yield dsh
            finally:
                dsh.terminate()

    def ask(self, patches=()):
        with self.running("headless", "What does hello.png say?", patches=patches) as dsh:
            said = dsh.communicate(timeout=240)[0]
        assert (dsh.returncode, said.splitlines()[-1]) == (0, "Seen."), said

    def add_plugin(self, profile, folder):
        with self._start(
            "plugin", "--profile", profile, "add", "--offline", f"file:{folder}"
        ) as add:
            said = add.communicate(timeout=240)[0]
        assert add.returncode == 0, said

    def _start(self, *arguments):
        return subprocess.Popen(
            [self.program, *arguments],
            env=self.env,
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
