"""Running the checks, or the search for boxes, in each frame of a tab."""

from collections.abc import Iterator
from contextlib import ExitStack
from functools import cache
from pathlib import Path

from ...document import findings
from ...document.answers import PageMatch, counted
from ...document.findings import Placement, Problem
from ...document.view import Capture, View, nothing_matches
from ...errors import UsageError
from ...messages import Message, Option
from ...text.safe import one_line
from ..connection import Json, RefusedError
from ..frame import Frame, ScriptError, program_of, reader_source
from ..session import WORK_SECONDS, Session, TabError
from ..snapshot import FRAME_SECONDS, MAX_FRAME_DEPTH, MAX_FRAMES

_NO_MATCH = "No match: no one block or table cell draws that text."
_SCRIPTS = (
    "rectangles part scene paint intent layers edges images selectors report locate inspector"
)


class _InspectedFrame(Frame):
    @staticmethod
    @cache
    def program() -> tuple[str, str]:
        folder = Path(__file__).parent / "scripts"
        own = "".join((folder / f"{name}.js").read_text("utf-8") for name in _SCRIPTS.split())
        return program_of(reader_source() + own, "Inspector")


class Inspection:
    def __init__(self, capture: Capture, view: View, cleanup: ExitStack) -> None:
        self._capture = capture
        self._view = view
        self._cleanup = cleanup
        self._closed_nodes: dict[Session, dict[str, list[int]]] = {}
        self._frames_left = MAX_FRAMES
        self._has_text = self._has_scope = False

    def take(self, top: Frame, *, is_file: bool) -> None:
        """Add what the view asks for to the capture's answers."""
        view = self._view
        if is_file and (view.check or view.boxes):
            raise UsageError(
                Message(
                    "the tab shows an image or a PDF, which has no elements; read it without ",
                    Option("check") if view.check else Option("boxes"),
                )
            )
        # For errors alone, the walk still finds the frames that have consoles of their own.
        results = list(self._walk(_InspectedFrame(top.session, top.id), Placement(), view.selector))
        if view.selector is not None and not self._has_scope:
            raise nothing_matches(view.selector)
        if not (self._has_text or is_file):
            self._capture.warnings.append("the page shows no text")
        if view.check:
            self._report_faults(results, top.state())
        elif view.boxes:
            self._report_matches(results)

    def _walk(
        self, frame: Frame, placement: Placement, scope: str | None, depth: int = 0
    ) -> Iterator[tuple[Json, Placement]]:
        session, view = frame.session, self._view
        if session not in self._closed_nodes:
            self._closed_nodes[session] = frame.closed_shadow_nodes()
        if closed := self._closed_nodes[session].get(frame.id):
            frame.adopt(closed)
        survey = frame.run("survey", scope, seconds=WORK_SECONDS)
        self._has_text |= survey["hasText"]
        self._has_scope |= survey["hasScope"]
        if view.check:
            yield frame.run("check", seconds=WORK_SECONDS), placement
        elif view.boxes:
            pattern = findings.script_pattern(view.find or "")
            yield frame.run("locate", pattern, seconds=WORK_SECONDS), placement
        nodes = frame.describe(frame.elements("frames")) if survey["frames"] else []
        for node, measured in zip(nodes, survey["frames"], strict=True):
            try:
                child = self._enter(session, node, measured["source"], depth)
                yield from self._walk(
                    child, placement.inner(measured), measured["scope"], depth + 1
                )
            except (TabError, RefusedError, ScriptError, _SkippedError) as error:
                session.check()  # The fault may be the whole tab's.
                name = one_line(measured["source"], 200) or "without an address"
                cause = getattr(error, "cause", "changed during the read")
                self._capture.warnings.append(f"the frame {name} was left out: it {cause}")

    def _enter(self, session: Session, node: Json, source: str, depth: int) -> Frame:
        self._frames_left -= 1
        if self._frames_left < 0 or depth >= MAX_FRAME_DEPTH or "frameId" not in node:
            raise _SkippedError("comes after the limit on frames")
        if "contentDocument" not in node:
            session = session.of_frame(node["frameId"])
            self._cleanup.callback(session.close)
        frame = _InspectedFrame(session, node["frameId"], FRAME_SECONDS)
        url = frame.state()["url"]
        if url.startswith("chrome-error:") or (url == "about:blank" and source.startswith("http")):
            raise _SkippedError("has not loaded")
        return frame

    def _report_faults(self, results: list[tuple[Json, Placement]], state: Json) -> None:
        problems: list[Problem] = [
            findings.problem_of(each, placement)
            for result, placement in results
            for each in result["problems"]
        ]
        problems.sort(key=lambda problem: -problem.gravity)
        texts, images, omitted = (
            sum(result[name] for result, _ in results) for name in ("texts", "images", "omitted")
        )
        checked = f"{counted(texts, 'text')} and {counted(images, 'image')}"
        checked += f" in {len(results)} frames" * (len(results) > 1)
        answers = self._capture.answers
        answers.findings = tuple(each for problem in problems for each in problem.findings)
        answers.blocks += findings.report(
            problems, f"{checked} at {state['width']}x{state['height']}"
        )
        if omitted:
            self._capture.warnings.append(
                Message(f"{omitted} more faults are not listed; narrow with ", Option("selector"))
            )

    def _report_matches(self, results: list[tuple[Json, Placement]]) -> None:
        found: list[tuple[PageMatch, str]] = [
            findings.match_of(each, placement)
            for result, placement in results
            for each in result["matches"]
        ]
        answers = self._capture.answers
        answers.matches = tuple(match for match, _ in found)
        answers.blocks += [block for _, block in found] or [_NO_MATCH]
        if (count := sum(result["count"] for result, _ in results)) > len(found):
            self._capture.warnings.append(
                Message(
                    f"{len(found)} of {count} matches are listed; give more of the text, or a ",
                    Option("selector"),
                )
            )


class _SkippedError(Exception):
    def __init__(self, cause: str) -> None:
        self.cause = cause
