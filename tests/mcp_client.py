"""The SDK's own client on a real `zrv mcp`, callable from plain code. For tests and benchmarks."""

import json
import os
import re
import tempfile
from contextlib import contextmanager
from functools import partial

import psutil
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client
from support import ZRV


class Host:
    def __init__(self, portal, client, process, log):
        self.portal, self.client, self.process, self._log = portal, client, process, log

    def begin(self, tool, on_progress=None, **arguments):
        """A future of the call's result. Cancelling it cancels the call."""
        call = partial(self.client.call_tool, tool, arguments, 240, on_progress)
        return self.portal.start_task_soon(call)

    def text(self, tool, **arguments):
        return text_of(self.begin(tool, **arguments).result())

    def json(self, tool, **arguments):
        return json.loads(self.text(tool, json=True, **arguments))

    def error(self, tool, **arguments):
        return text_of(self.begin(tool, **arguments).result(), failed=True)

    def pieces(self, tool, **arguments):
        """Every result, following the offsets as a model would."""
        offset = 0
        while True:
            yield (text := self.text(tool, offset=offset, **arguments))
            onward = re.search(r'offset=(\d+)\]$|"nextOffset":(\d+)', text)
            if not onward:
                return
            assert int(onward[1] or onward[2]) > offset
            offset = int(onward[1] or onward[2])

    def workers(self):
        return self.process.children()

    def stderr(self):
        self._log.seek(0)
        return self._log.read()


def text_of(result, failed=False):
    (block,) = result.content
    assert (block.type, result.structured_content) == ("text", None)
    assert result.is_error == failed, block.text
    return block.text


@contextmanager
def hosting(*flags, mode="auto", env=None):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("ZEROVISION_")}
    server = StdioServerParameters(
        command=ZRV, args=["mcp", *map(str, flags)], env=inherited | (env or {})
    )
    before = set(psutil.Process().children())
    with tempfile.TemporaryFile("a+") as log, start_blocking_portal() as portal:
        client = Client(stdio_client(server, errlog=log), mode=mode)
        with portal.wrap_async_context_manager(client):
            (process,) = set(psutil.Process().children()) - before
            if os.name == "nt":  # zrv.exe only starts Python, and so does a venv's python.exe.
                process = process.children(recursive=True)[-1]
            yield Host(portal, client, process, log)
