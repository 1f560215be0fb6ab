"""An xterm.js terminal's whole text, from its own buffer.

This is the one place that reads a library's data. Such a terminal often paints on a canvas, and the
wheel could send keys to the program in it. A bundled app has no global that leads to the buffer,
so Chrome is asked for the page's objects.
"""

from pathlib import Path

from .frame import Frame
from .session import WORK_SECONDS

_GROUP = "zero-vision terminal"


def buffer_text(frame: Frame, key: int) -> str | None:
    """None if the terminal of this pane cannot be found."""
    session = frame.session
    (node,) = frame.describe(frame.elements(key))

    def call(target: str, source: str, **more: object) -> dict[str, str]:
        params = {"objectId": target, "functionDeclaration": source, "objectGroup": _GROUP}
        return dict(
            session.call("Runtime.callFunctionOn", WORK_SECONDS, **params, **more)["result"]
        )

    try:
        # Without a context this gives the element as the page's own scripts see it.
        resolved = session.call(
            "DOM.resolveNode", backendNodeId=node["backendNodeId"], objectGroup=_GROUP
        )
        element = resolved["object"]["objectId"]
        prototype = call(element, "function () { return Object.prototype; }")["objectId"]
        objects = session.call(
            "Runtime.queryObjects", WORK_SECONDS, prototypeObjectId=prototype, objectGroup=_GROUP
        )["objects"]["objectId"]
        source = (Path(__file__).parent / "scripts" / "terminal.js").read_text("utf-8")
        arguments = [{"objectId": objects}]
        text = call(element, source, arguments=arguments, returnByValue=True).get("value")
    finally:
        session.send("Runtime.releaseObjectGroup", objectGroup=_GROUP)
    return text if isinstance(text, str) else None
