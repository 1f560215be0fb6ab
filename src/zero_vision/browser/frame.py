"""Our fixed script in one frame. No text from a caller or a page is ever run as code."""

import zlib
from functools import cache, partial
from pathlib import Path
from typing import Any

from ..errors import UnreadableError
from ..messages import Message, Option
from .connection import COMMAND_SECONDS, Json, Pending
from .session import WORK_SECONDS, Session

MAX_NODES = 1_000_000

_SCRIPTS = (
    "dom tags selection visibility hiding reveals joints counters generated passwords attributes "
    "aria controls collapsed formulas mathlive charts copies order movers editors tables grids "
    "panes carousels decks gutters outlines texts leaves places collect reader"
).split()
_WARM_START = '((known) => known && new known())(globalThis[Symbol.for("Reader")])'
# These leave nothing to undo.
_ONLY_LOOKING = frozenset({"state", "isSelector", "countNodes", "collect"})
_CALL_METHOD = "function (name, ...values) { return this[name](...values); }"


class Handle(str):
    """An object in the frame's isolated world."""

    __slots__ = ()


class ScriptError(UnreadableError):
    code = "SCRIPT_FAILED"


def reader_source() -> str:
    folder = Path(__file__).parent / "scripts"
    return "".join((folder / f"{name}.js").read_text("utf-8") for name in _SCRIPTS)


def program_of(source: str, main: str) -> tuple[str, str]:
    """The script, and a name for its world. The world, and so the warm code, outlives a read."""
    expression = f'new (globalThis[Symbol.for("Reader")] ??= (() => {{{source};return {main}}})())'
    return expression, f"zero-vision {zlib.crc32(source.encode()):x}"


class Frame:
    def __init__(self, session: Session, frame_id: str, seconds: float = COMMAND_SECONDS) -> None:
        self.session = session
        self.id = frame_id
        expression, world = self.program()
        created = session.call(
            "Page.createIsolatedWorld", seconds, frameId=frame_id, worldName=world
        )
        self._context = created["executionContextId"]
        self._is_disturbed = False
        # The script is long, so it is sent only to a world that lacks it.
        evaluate = partial(session.send, "Runtime.evaluate", contextId=self._context)
        for code in (_WARM_START, expression):
            made = evaluate(expression=code)
            state = evaluate(expression=f"{_WARM_START}?.state()", returnByValue=True)
            if "objectId" in (reader := _checked(session.result(made, seconds))):
                break
        self._reader = reader["objectId"]
        self.first_state: Json = _checked(session.result(state, seconds))["value"]

    @staticmethod
    @cache
    def program() -> tuple[str, str]:
        return program_of(reader_source(), "Reader")

    def send_function(self, source: str) -> Pending:
        """Call one more fixed function of ours, without waiting for its value."""
        return self.session.send(
            "Runtime.callFunctionOn",
            functionDeclaration=source,
            executionContextId=self._context,
            returnByValue=True,
        )

    def run(self, method: str, *values: object, seconds: float = COMMAND_SECONDS) -> Any:
        """Call a method of `Reader` in scripts/reader.js."""
        self._is_disturbed |= method not in _ONLY_LOOKING
        params = self._invocation(method, values) | {"returnByValue": True, "awaitPromise": True}
        return _checked(self.session.call("Runtime.callFunctionOn", seconds, **params)).get("value")

    def state(self) -> Json:
        return dict(self.run("state"))

    def finish(self) -> None:
        """Undo any scrolling. This runs even when the read was cancelled."""
        if not self._is_disturbed:
            return
        pending = self.session.send("Runtime.callFunctionOn", **self._invocation("finish", ()))
        if self.session.is_sound:
            pending.done.wait(1)

    def elements(self, name: str | int) -> list[Handle]:
        """One of the lists of nodes that the last `collect` made, or a pane's root by its key."""
        reply = self.session.call("Runtime.callFunctionOn", **self._invocation("elements", [name]))
        items = self.session.call(
            "Runtime.getProperties", objectId=_checked(reply)["objectId"], ownProperties=True
        )["result"]
        return [Handle(item["value"]["objectId"]) for item in items if item["name"].isdecimal()]

    def describe(self, handles: list[Handle]) -> list[Json]:
        asked = [self.session.send("DOM.describeNode", objectId=handle) for handle in handles]
        return [self.session.result(pending)["node"] for pending in asked]

    def adopt(self, dom_ids: list[int]) -> None:
        """Let the script into the closed shadow roots that hold these nodes."""
        asked = [
            self.session.send(
                "DOM.resolveNode", backendNodeId=each, executionContextId=self._context
            )
            for each in dom_ids
        ]
        nodes = (self.session.result(pending)["object"] for pending in asked)
        self.run(
            "adoptClosedRoots", *(Handle(node["objectId"]) for node in nodes if "objectId" in node)
        )

    def closed_shadow_nodes(self) -> dict[str, list[int]]:
        """Nodes in closed shadow roots, by frame, for all frames of this process.

        Only a snapshot shows them, and it is slow. So Chrome and the script first count the
        nodes that each can reach, and equal counts prove that there are none.
        """
        session = self.session
        session.send("DOM.enable")
        search = session.send("DOM.performSearch", query="")
        reachable = self.run("countNodes", False, seconds=WORK_SECONDS)
        count = session.result(search, WORK_SECONDS)["resultCount"]
        if count > MAX_NODES:
            raise UnreadableError(
                f"the page has {count} nodes, over the limit of {MAX_NODES}; open a smaller one",
                "TOO_LARGE",
            )
        if count == reachable or count == self.run("countNodes", True, seconds=WORK_SECONDS):
            return {}
        snapshot = session.call("DOMSnapshot.captureSnapshot", WORK_SECONDS, computedStyles=[])
        strings, found = snapshot["strings"], {}
        for document in snapshot["documents"]:
            nodes = document["nodes"]
            types = nodes.get("shadowRootType", {"index": [], "value": []})
            found[strings[document["frameId"]]] = [
                nodes["backendNodeId"][index]
                for index, kind in zip(types["index"], types["value"], strict=True)
                if strings[kind] == "closed"
            ]
        return found

    def _invocation(self, method: str, values: Any) -> Json:
        arguments = [
            {"objectId" if isinstance(value, Handle) else "value": value}
            for value in (method, *values)
        ]
        return {
            "objectId": self._reader,
            "functionDeclaration": _CALL_METHOD,
            "arguments": arguments,
        }


def _checked(reply: Json) -> Json:
    if failure := reply.get("exceptionDetails"):
        cause = failure.get("exception", {}).get("description", failure["text"]).partition("\n")[0]
        raise ScriptError(
            Message(f"the page could not be read ({cause}); reload it, or try ", Option("fetch"))
        )
    result: Json = reply["result"]
    return result
