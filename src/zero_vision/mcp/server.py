"""The protocol's side: stdio, the tool list, progress, cancelling and shutting down."""

import asyncio
import gc
import logging
import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any, cast

from mcp import types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from mcp.shared.exceptions import MCPError

from .._version import __version__
from ..text.safe import one_line
from .calls import Call, Progress, explained
from .greeting import NAME, tool_list
from .service import Service
from .stdio import Pipes
from .tools import INSTRUCTIONS, TOOLS
from .tools.tool import Tool

# Far more than there are workers, so that calls which wait for one hold up no page.
MAX_CALLS = 256
HEARTBEAT_SECONDS = 1.0
SHUTDOWN_SECONDS = 5.0

_REPORT_SECONDS = 0.1
# Progress must rise with every notification, also while the work has nothing new to say.
_NUDGE = 0.001
_OBJECTS_BETWEEN_COLLECTIONS = 5_000  # Unlike a command, the SDK leaves cycles after every call.

Context = ServerRequestContext[Any, Any]


def serve(service: Service, pipes: Pipes) -> None:
    """Serve until the host closes stdin or sends a signal."""
    logging.disable()  # A library's record could quote a page.
    gc.freeze()  # The SDK's many objects need not be walked again while a page is read.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    gc.enable()
    session = _Session(service)

    def interrupt() -> None:
        session.close()
        os._exit(130)  # The SDK's read of stdin cannot be interrupted.

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: threading.Thread(target=interrupt).start())
    try:
        asyncio.run(session.run(pipes))
    except* BrokenPipeError:
        pass  # The host is gone.
    finally:
        if not session.close():
            os._exit(0)  # A call that is stuck would keep the interpreter from leaving.


class _Session:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._threads = ThreadPoolExecutor(MAX_CALLS)
        self._running: set[Call] = set()
        self._closing = False

    async def run(self, pipes: Pipes) -> None:
        server: Server[Any] = Server(
            NAME,
            version=__version__,
            instructions=INSTRUCTIONS,
            on_list_tools=_list_tools,
            on_call_tool=self._call_tool,
        )
        async with stdio_server(cast(Any, pipes), cast(Any, pipes)) as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())

    def close(self) -> bool:
        """Let every call close its tab and stop its worker. Says whether they all did."""
        self._closing = True
        for call in list(self._running):
            call.cancel.set()
        end = time.monotonic() + SHUTDOWN_SECONDS
        while self._running and time.monotonic() < end:
            time.sleep(0.01)
        if self._running:
            return False
        self._service.close()
        return True

    async def _call_tool(
        self, context: Context, params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        if (tool := TOOLS.get(params.name)) is None:
            message = f"there is no tool {one_line(params.name, 40)!r}; use {', '.join(TOOLS)}"
            raise MCPError(types.INVALID_PARAMS, message)
        call = Call()
        self._running.add(call)
        if self._closing:
            call.cancel.set()
        started = self._threads.submit(self._work, tool, params.arguments or {}, call)
        started.add_done_callback(lambda _: self._running.discard(call))
        work = asyncio.wrap_future(started)
        try:
            await _report_progress(context, call, work)
            return work.result()
        finally:
            call.cancel.set()
            work.cancel()

    def _work(self, tool: Tool, given: dict[str, Any], call: Call) -> types.CallToolResult:
        try:
            call.check_cancelled()
            text, failed = tool.run(self._service, tool.parse(given), call), False
        except Exception as error:  # Whatever it was, it costs this call alone.
            text, failed = self._service.failure(explained(error), given.get("json") is True), True
        return types.CallToolResult(content=[types.TextContent(text=text)], is_error=failed)


async def _list_tools(_: Context, __: object) -> types.ListToolsResult:
    return types.ListToolsResult.model_validate(tool_list())


async def _report_progress(context: Context, call: Call, work: "asyncio.Future[Any]") -> None:
    """Until the work ends, pass on how far it is, or else that it is still going."""
    started = told_at = time.monotonic()
    told, value = None, 0.0
    while not (await asyncio.wait([work], timeout=_REPORT_SECONDS))[0]:
        latest, now = call.progress, time.monotonic()
        if latest == told and now - told_at < HEARTBEAT_SECONDS:
            continue
        done, total, message = latest or Progress(0, None, f"working for {now - started:.0f} s")
        told, told_at, value = latest, now, round(max(done, value + _NUDGE), 3)
        await context.session.report_progress(value, total and max(total, value), message)
