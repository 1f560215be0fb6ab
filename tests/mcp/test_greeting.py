"""The opening is answered before the SDK loads, and just as the SDK would answer it."""

import io
import json
import subprocess
import sys

import pytest
from mcp_types.version import HANDSHAKE_PROTOCOL_VERSIONS
from support import ZRV

from zero_vision.mcp.greeting import VERSIONS, greet


def message(method, number=None, **params):
    numbered = {} if number is None else {"id": number}
    return json.dumps({"jsonrpc": "2.0", **numbered, "method": method, "params": params}) + "\n"


def opening(version=VERSIONS[-1]):
    client = {"name": "test", "version": "1"}
    return [
        message("initialize", 0, protocolVersion=version, capabilities={}, clientInfo=client),
        message("notifications/initialized"),
        message("tools/list", "list"),
    ]


def converse(lines, count):
    with subprocess.Popen([ZRV, "mcp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        server.stdin.write("".join(lines).encode())
        server.stdin.flush()
        replies = [json.loads(server.stdout.readline()) for _ in range(count)]
        assert server.communicate(timeout=60)[0] == b"", "nothing is answered twice"
    return replies


def test_the_answers_are_those_of_the_sdk():
    assert set(VERSIONS) <= set(HANDSHAKE_PROTOCOL_VERSIONS)
    early = converse([*opening(), message("tools/list", "again")], 3)
    assert [reply["id"] for reply in early] == [0, "list", "again"]
    assert early[1]["result"] == early[2]["result"]
    # A ping first is not the plain opening, so the SDK answers everything.
    late = converse([message("ping", "ping"), *opening()], 3)
    assert [reply for reply in late if reply["id"] != "ping"] == early[:2]


@pytest.mark.parametrize(
    ("lines", "answers"),
    [
        (opening("1999-01-01"), 0),
        ([message("initialize", 0, protocolVersion=VERSIONS[0])], 0),
        ([message("server/discover", 0)], 0),
        (["\udcff{\n"], 0),
        ([*opening()[:2], message("tools/call", 1, name="peek_tabs")], 1),
        ([opening()[0], "[]\n"], 1),
    ],
    ids=["version", "incomplete", "discover", "bytes", "call", "list"],
)
def test_anything_else_reaches_the_sdk(lines, answers):
    sent = "".join(lines).encode(errors="surrogateescape")
    requests, replies = io.BytesIO(sent), io.BytesIO()
    assert b"".join(greet(requests, replies).lines) + requests.read() == sent
    assert replies.getvalue().count(b"\n") == answers


def test_the_greeting_loads_nothing_heavy():
    code = "import sys, zero_vision.mcp.stdio, zero_vision.cli.root; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert not loaded & {"mcp", "pydantic", "numpy", "httpx2"}
