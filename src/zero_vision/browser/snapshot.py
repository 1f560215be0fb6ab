"""One reading of a tab: each frame's document, with the frames and pictures put in their place."""

import json
import time
from contextlib import ExitStack
from dataclasses import dataclass, field

from ..document import scrolled
from ..document.answers import counted
from ..document.chrome_tree import FrameTree
from ..document.model import MAX_DEPTH, Element, build, folded
from ..document.view import Capture, View
from ..errors import UnreadableError, ZeroVisionError
from ..messages import Message, Option
from ..text.safe import one_line
from . import opaque, scrolling, toggles
from .connection import Json, RefusedError
from .frame import Frame, ScriptError
from .opaque import Place
from .panes import Panes
from .request import PageRequest
from .screen import Screen
from .session import WORK_SECONDS, Session, TabError
from .waiting import await_load, await_quiet

FRAME_SECONDS = 3.0
FRAME_WAITING_SECONDS = 10.0
MAX_FRAMES = 200
MAX_FRAME_DEPTH = 8
# Chrome's own tree takes seconds for a page of more, which is about 10,000 elements.
MAX_TREE_EVENTS = 30_000
_REVEAL_SECONDS = 0.06


class _FrameUnreadError(ZeroVisionError):
    pass


@dataclass
class _Part:
    frame: Frame
    document: Element
    # By Chrome's id of the frame element.
    children: dict[int, "_Part"] = field(default_factory=dict)


class Snapshot:
    def __init__(
        self, capture: Capture, request: PageRequest, view: View, screen: Screen, cleanup: ExitStack
    ) -> None:
        self._capture = capture
        self._request = request
        self._view = view
        self._screen = screen
        self._cleanup = cleanup
        self._scrolling = scrolling.Scrolling(screen) if request.scroll else None
        self._closed_nodes: dict[Session, dict[str, list[int]]] = {}
        self._frames_left = MAX_FRAMES
        self._waiting_left = FRAME_WAITING_SECONDS
        self._pictures_left = opaque.MAX_PICTURES
        self._tree_has_gaps = self._tree_misreads = self._tree_knows_more = False
        self._events = 0
        self._options = {
            "clipped": view.clipped,
            "collapsed": request.collapsed,
            "struck": view.format == "markdown",
            "plain": view.format == "text" and not view.main,
            "positions": request.scroll,
            "article": view.main,
            "a11y": view.format == "a11y",
            "opaqueArea": max(opaque.MIN_VIEWPORT_SHARE * screen.width * screen.height, 1),
        }

    def take(self, top: Frame) -> None:
        """Fill in the capture."""
        capture, view = self._capture, self._view
        part = self._read(top, [], view.selector)
        capture.document = part.document
        if self._scrolling and self._scrolling.stopped_early:
            capture.note_gap(
                f"scrolling stopped at its limit of {scrolling.MAX_SECONDS:g} s or "
                f"{scrolling.MAX_STEPS} steps, before the end of the page"
            )
        is_whole_page = not (view.selector or view.main or self._scrolling or capture.engine)
        is_tree_true = not (self._tree_has_gaps or self._tree_misreads or self._request.collapsed)
        is_worth_asking = self._tree_knows_more and self._events <= MAX_TREE_EVENTS
        if view.verbose or (is_worth_asking and is_whole_page and is_tree_true):
            capture.tree = self._tree(part)
        if view.verbose and self._tree_has_gaps:
            capture.warnings.append(
                Message(
                    "Chrome's tree leaves out what is behind a dialog or not yet drawn; "
                    "read without ",
                    Option("verbose"),
                    " to get it",
                )
            )

    def _read(self, frame: Frame, owners: list[Place], selector: str | None) -> _Part:
        if frame.session not in self._closed_nodes:
            self._closed_nodes[frame.session] = frame.closed_shadow_nodes()
        if closed := self._closed_nodes[frame.session].get(frame.id):
            frame.adopt(closed)
        views = self._scrolling.changes(frame) if self._scrolling else [None]
        # Frames nest inside their parents, so each may nest less deeply than the last.
        depth = max(MAX_DEPTH >> len(owners), 8)
        # A frame may be chosen from outside, so the selector rules out only the top's panes.
        options = self._options | {"selector": selector, "scope": None if owners else selector}
        document, panes = None, Panes(frame, self._scrolling, options, depth)
        for _ in views:
            found = self._collect(frame, options)
            latest = build(found["events"], depth)
            if found["privateToggles"]:
                toggles.fill_in(latest, frame)
            if found["panes"]:
                panes.fill(latest, found["panes"])
            document = latest if document is None else scrolled.merge(document, latest)
        assert document is not None
        if self._scrolling:
            scrolled.drop_echoes(document)
        self._note_reveals(found)
        self._note_decks(found["unreadInDecks"])
        self._tree_has_gaps |= found["treeHasGaps"]
        self._tree_misreads |= found["treeMisreads"]
        self._tree_knows_more |= found["treeKnowsMore"]
        self._events += len(found["events"])
        for gap in panes.gaps:
            self._capture.note_gap(gap)
        if found["absent"]:
            names = one_line(", ".join(map(folded, found["absent"])), 200)
            self._capture.note_gap(f"the page holds nothing for these until they open: {names}")
        part = _Part(frame, document)
        if found["frames"]:
            self._read_frames(part, owners)
        if found["opaque"]:
            self._read_pictures(part, owners)
        return part

    def _collect(self, frame: Frame, options: Json) -> Json:
        found: Json = json.loads(frame.run("collect", options, seconds=WORK_SECONDS))
        if found["needsDrawing"]:
            # One frame tells the page what is in view, and the next starts what it then reveals.
            drawing = scrolling.Scrolling(self._screen)
            drawing.await_drawing(frame)
            await_quiet(frame, _REVEAL_SECONDS, 5 * _REVEAL_SECONDS)
            drawing.await_drawing(frame)
            return self._collect(frame, options | {"drawn": True})
        return found

    def _note_reveals(self, found: Json) -> None:
        if found["hasUnrevealed"]:
            cause = "some text off the screen is hidden, and may appear when it is scrolled to; "
            self._capture.note_gap(Message(cause, Option("scroll"), " reads it if so"))
        if doubtful := found.get("doubtful"):
            self._capture.warnings.append(
                Message(
                    f"transparent text such as {one_line(folded(doubtful), 40)!r} was read, since "
                    "it may fade in when it is scrolled to; ",
                    Option("scroll"),
                    " reads it only if it does",
                )
            )

    def _note_decks(self, unread: dict[str, int]) -> None:
        nouns = {"slide": "hidden slide", "step": "later step"}
        if parts := [counted(count, nouns[kind]) for kind, count in unread.items() if count]:
            cause = f"a deck or carousel has {' and '.join(parts)}, whose text was not read"
            remedy = Message("; ", Option("collapsed"), " reads it")
            self._capture.note_gap(cause if self._request.collapsed else Message(cause, remedy))

    def _read_frames(self, part: _Part, owners: list[Place]) -> None:
        handles = part.frame.elements("frames")
        nodes = part.frame.describe(handles)
        for element in list(part.document.outermost(lambda each: "frame" in each.attributes)):
            index = element.attributes.pop("frame")
            source = element.attributes.get("src") or ""
            try:
                if len(owners) >= MAX_FRAME_DEPTH:
                    raise _FrameUnreadError(f"lies within {MAX_FRAME_DEPTH} others")
                frame = self._enter(part.frame.session, nodes[index], source)
                place = Place(part.frame, handles[index])
                child = self._read(frame, [*owners, place], element.attributes.get("within"))
            except (TabError, RefusedError, ScriptError, _FrameUnreadError) as error:
                part.frame.session.check()  # The fault may be the whole tab's.
                cause = _cause(error)
                name = one_line(source, 200) or "without an address"
                self._capture.note_gap(Message(f"the frame {name} was not read: it ", cause))
                continue
            element.kind, element.children = "block", child.document.children
            part.children[nodes[index]["backendNodeId"]] = child

    def _enter(self, session: Session, node: Json, source: str) -> Frame:
        self._frames_left -= 1
        if self._frames_left < 0 or self._waiting_left <= 0:
            raise _FrameUnreadError("comes after the limit on frames, or on waiting for them")
        if "frameId" not in node:
            raise _FrameUnreadError("is a plug-in, not a page")
        start = time.monotonic()
        try:
            if "contentDocument" not in node:
                session = session.of_frame(node["frameId"])
                self._cleanup.callback(session.close)
            frame = Frame(session, node["frameId"], FRAME_SECONDS)
            self._cleanup.callback(frame.finish)
            state = frame.first_state
            if state["url"].startswith("chrome-error:"):
                raise _FrameUnreadError("failed to load, or its site forbids framing")
            if state["type"] == "application/pdf":
                raise _FrameUnreadError("is a PDF, to be read by its own address")
            if state["url"] == "about:blank" and source.startswith("http"):
                raise _FrameUnreadError(
                    Message("has not loaded yet (", Option("scroll"), " loads a lazy frame)")
                )
            if state["ready"] == "loading":
                await_load(frame, FRAME_SECONDS)
            return frame
        finally:
            self._waiting_left -= time.monotonic() - start

    def _read_pictures(self, part: _Part, owners: list[Place]) -> None:
        capture, handles = self._capture, part.frame.elements("opaque")
        is_scoped = self._view.selector is not None and not owners
        scopes = _chosen(part.document) if is_scoped else [part.document]
        holder = Element("div", children=list(scopes))
        for element in list(holder.outermost(lambda each: "opaque" in each.attributes)):
            capture.opaque |= element.attributes["large"]
            place = Place(part.frame, handles[element.attributes.pop("opaque")])
            element.kind = "block"
            if self._request.ocr_opaque:
                self._read_picture(element, place, owners)
                continue
            label = folded(element.attributes.get("label") or "")
            mark = f"[{element.tag}{': ' * bool(label)}{label}]"
            element.children.insert(0, Element("div", children=[mark]))
            cause = f"the pixels of a {element.tag} were not read; "
            if element.attributes["large"]:
                cause = f"a large {element.tag} makes the page opaque: its pixels were not read; "
            capture.note_gap(Message(cause, Option("ocr_opaque"), " reads them"))

    def _read_picture(self, element: Element, place: Place, owners: list[Place]) -> None:
        self._pictures_left -= 1
        is_whole = False
        if self._pictures_left >= 0:
            png, is_whole = opaque.picture_of(place, owners, self._screen)
            events = self._request.transcribe(png, self._capture, place.box("border")[2:])
            element.children[:0] = build(events).children
        if not is_whole:
            self._capture.note_gap(
                f"a {element.tag} was not read in full: the limit is "
                f"{opaque.MAX_PICTURES} pictures of {opaque.MAX_TILES} screens each"
            )

    def _tree(self, part: _Part) -> FrameTree:
        frame = part.frame
        reply = frame.session.call("Accessibility.getFullAXTree", WORK_SECONDS, frameId=frame.id)
        concealed, secrets = (
            {node["backendNodeId"] for node in frame.describe(frame.elements(name))}
            for name in ("concealed", "secrets")
        )
        frames = {owner: self._tree(child) for owner, child in part.children.items()}
        return FrameTree(reply["nodes"], concealed, secrets, frames)


def _chosen(document: Element) -> list[Element]:
    return list(document.outermost(lambda each: each.attributes.get("chosen")))


def _cause(error: Exception) -> str:
    if isinstance(error, TabError):
        return error.cause
    if isinstance(error, _FrameUnreadError):
        return error.message
    return "changed during the read" if isinstance(error, UnreadableError) else str(error)
