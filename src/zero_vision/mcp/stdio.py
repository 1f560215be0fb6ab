"""The server's pipes: taken from the process, used for the greeting, then handed to the SDK."""

import json
from collections.abc import AsyncIterator

from ..system.children import claim_stdin, claim_stdout
from .greeting import greet


class Pipes:
    """Has the methods of the SDK's text streams, for both directions."""

    def __init__(self) -> None:
        self._requests, self._replies = claim_stdin(), claim_stdout()
        self._greeting = greet(self._requests, self._replies)

    async def __aiter__(self) -> AsyncIterator[str]:
        from anyio import wrap_file

        for line in filter(None, self._greeting.lines):
            yield line.decode(errors="replace")
        async for line in wrap_file(self._requests):
            yield line.decode(errors="replace")

    async def write(self, line: str) -> None:
        from anyio.to_thread import run_sync

        answered = self._greeting.answered
        if answered is not None and json.loads(line).get("id") == answered:
            self._greeting.answered = None
        else:
            await run_sync(self._send, line.encode())

    async def flush(self) -> None:
        """Each line was flushed as it was written."""

    def _send(self, line: bytes) -> None:
        self._replies.write(line)
        self._replies.flush()
