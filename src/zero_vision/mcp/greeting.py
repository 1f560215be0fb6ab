"""Answering a host's first questions before the SDK loads, which is three quarters of our start.

Codex goes on without a server that has not listed its tools within a second. Only the plain
opening is answered here. The SDK then hears all of it, and answers anything else itself.
"""

import json
from dataclasses import dataclass, field
from typing import Any, BinaryIO

import msgspec

from .._version import __version__
from .tools import INSTRUCTIONS, TOOLS

NAME = "zero-vision"
VERSIONS = ("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25")


class _Message(msgspec.Struct):
    jsonrpc: str
    method: str
    id: int | str | None = None
    params: dict[str, Any] = {}


class _Client(msgspec.Struct):
    name: str
    version: str


class _Opening(msgspec.Struct, rename="camel"):
    protocol_version: str
    capabilities: dict[str, Any]
    client_info: _Client


@dataclass
class Greeting:
    """The lines that the SDK has yet to hear, and the id of one that it must not answer again."""

    lines: list[bytes] = field(default_factory=list)
    answered: int | str | None = None


def tool_list() -> dict[str, Any]:
    return {
        "tools": [
            {
                "name": tool.name,
                "description": tool.description,
                "inputSchema": tool.schema,
                "annotations": {"readOnlyHint": True},
            }
            for tool in TOOLS.values()
        ]
    }


def greet(requests: BinaryIO, replies: BinaryIO) -> Greeting:
    greeting = Greeting()

    def hear(method: str) -> _Message:
        greeting.lines.append(requests.readline())
        message = msgspec.json.decode(greeting.lines[-1], type=_Message)
        is_notice = method.startswith("notifications/")
        if (message.jsonrpc, message.method, message.id is None) != ("2.0", method, is_notice):
            raise ValueError
        return message

    def answer(message: _Message, result: dict[str, Any]) -> None:
        reply = {"jsonrpc": "2.0", "id": message.id, "result": result}
        replies.write(json.dumps(reply).encode() + b"\n")
        replies.flush()

    try:
        opening = hear("initialize")
        version = msgspec.convert(opening.params, _Opening).protocol_version
        if version in VERSIONS:
            answer(opening, _introduction(version))
            greeting.answered = opening.id
            hear("notifications/initialized")
            answer(hear("tools/list"), tool_list())
            greeting.lines.pop()
    except (ValueError, msgspec.DecodeError, RecursionError):
        pass  # Not the plain opening.
    return greeting


def _introduction(version: str) -> dict[str, Any]:
    return {
        "protocolVersion": version,
        "capabilities": {"tools": {"listChanged": False}},
        "serverInfo": {"name": NAME, "version": __version__},
        "instructions": INSTRUCTIONS,
    }
