"""`zrv ocr`: read images, PDFs and videos."""

import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, field, replace
from typing import Any, get_args

import click

from ..api.batch import reading_ahead
from ..api.read_image import NO_MATCH, ImageOptions, read_file
from ..errors import UsageError, ZeroVisionError
from ..media.pictures import folder_of
from ..media.source import is_video, spooled
from ..messages import Option
from ..results import BoxStyle, Level, Perception, Task, TranscriptEntry
from ..system.memory import reuse_freed
from ..text.safe import one_line
from ..video.formats import Mode, Subtitles, stamped
from .options import engine_option, json_option, region_option
from .output import print_json, print_text, report_failure, show_progress, warn
from .paths import require_name, typed_paths

_VIDEO_ONLY = ("mode", "interval", "start", "end", "max_frames", "changes")
_SHARED = ("engine", "level", "lang", "region")

_EXAMPLES = """\b
Examples:
  zrv ocr error.png
  zrv ocr --md table.png
  zrv ocr --json *.png
  zrv ocr --pages 2-5 report.pdf
  zrv ocr --table 2 --csv report.pdf
  zrv ocr ~/Pictures --find invoice
  zrv ocr --srt talk.mp4
  zrv ocr --clipboard
"""


@click.command("ocr", epilog=_EXAMPLES)
@click.argument(
    "files", nargs=-1, type=click.Path(readable=False, allow_dash=True), callback=typed_paths
)
@click.option("--clipboard", is_flag=True, help="Read the image on the clipboard.")
@engine_option
@click.option("--task", type=click.Choice(get_args(Task)), help="Default: transcribe.")
@click.option("--prompt", help="Ask a describing engine this question.")
@click.option("--level", type=click.Choice(get_args(Level)), help="Default: accurate.")
@click.option("--lang", multiple=True, metavar="TAG", help="A language, such as de-DE. Repeatable.")
@region_option
@json_option
@click.option(
    "--bbox",
    type=click.Choice(get_args(BoxStyle)),
    help="Boxes as 0..1 from the bottom left (default), from the top left, or in pixels.",
)
@click.option("--md", is_flag=True, help="Markdown, with tables and fenced code.")
@click.option("--layout", is_flag=True, help="Keep text where it stood.")
@click.option("--grid", metavar="COLUMNSxROWS", help="Label the cells of a contact sheet.")
@click.option("--pages", metavar="RANGE", help="PDF pages: 3, 2-5 or all. Default: 1.")
@click.option("--force-ocr", is_flag=True, help="Ignore a PDF's own text.")
@click.option("--password", help="Of an encrypted PDF. Or set ZEROVISION_PDF_PASSWORD.")
@click.option("--unwrap", is_flag=True, help="Join wrapped lines into paragraphs.")
@click.option("--find", metavar="TEXT", help="Only the lines that hold this, from every page.")
@click.option("--table", type=int, metavar="N", help="Only the Nth table.")
@click.option("--csv", is_flag=True, help="A table as CSV: the first, unless --table names one.")
@click.option("--mode", type=click.Choice(get_args(Mode)), help="Video frames. Default: scene.")
@click.option("--interval", type=float, metavar="SECONDS", help="Read a frame this often.")
@click.option("--start", metavar="TIME", help="Video: begin here, as 90 or 1:30.")
@click.option("--end", metavar="TIME", help="Video: stop here.")
@click.option("--max-frames", type=int, metavar="N", help="Video: read at most this many frames.")
@click.option("--changes", is_flag=True, help="Video: also lines that vanish, and blank screens.")
@click.option("--srt", is_flag=True, help="Video: print subtitles.")
def command(
    files: tuple[str, ...], clipboard: bool, as_json: bool, srt: bool, **given: Any
) -> None:
    """Read images, PDFs, videos and folders as text. A file named - is standard input."""
    if bool(files) == clipboard:
        raise UsageError(
            "give either files (- for standard input) or --clipboard; see zrv ocr --help"
        )
    if srt and as_json:
        raise UsageError("--srt and --json are two formats; choose one")
    reuse_freed()
    options = {
        name: value for name, value in given.items() if value is not None and value is not False
    }
    if statuses := _Batch(options, as_json, srt).read(files or [None]):
        raise click.exceptions.Exit(statuses[0])


@dataclass
class _Batch:
    options: dict[str, Any]
    as_json: bool
    srt: bool
    _statuses: list[int] = field(default_factory=list)
    _printed: int = 0
    _unmatched: list[Perception] = field(default_factory=list)

    def read(self, named: Sequence[str | None]) -> list[int]:
        """The exit status of each failure."""
        paths = [path for name in named for path in self._expanded(name)]
        given, is_many = set(named), len(named) > 1 or paths != list(named)
        stills = [path for path in paths if is_many and path and self._is_still(path, given)]
        ahead, is_ahead = (
            reading_ahead(stills, self.options.get("engine"), self._read_still),
            set(stills),
        )
        for done, path in enumerate(paths):
            show_progress(f"{done + 1}/{len(paths)} {path}" * is_many)
            try:
                if path in is_ahead:
                    self._print(next(ahead)(), path, is_many)
                else:
                    self._read_one(path, is_many, path in given)
            except ZeroVisionError as error:
                self._statuses.append(report_failure(error, as_json=self.as_json, path=path))
            except BrokenPipeError:  # The reader has all it wanted, but earlier failures count.
                return self._statuses
        if self._unmatched:
            from ..api.read_folder import is_unsure, unsure_notes

            with suppress(BrokenPipeError):
                print_text("" if self._printed else NO_MATCH + "\n", end="")
            warn(unsure_notes(sum(map(is_unsure, self._unmatched))))
        return self._statuses

    def _expanded(self, name: str | None) -> Sequence[str | None]:
        if name is None or name == "-" or not folder_of(name):
            return [name]
        from ..media.folders import list_folder

        _still_options(name, self.options).presentation()  # A wrong option is said once.
        try:
            listing = list_folder(name)
        except ZeroVisionError as error:
            self._statuses.append(report_failure(error, as_json=self.as_json, path=name))
            return []
        warn(f"{name}: {note}" for note in listing.notes())
        return listing.paths

    def _is_still(self, path: str, named: set[str | None]) -> bool:
        try:
            return path != "-" and not self.srt and not (path in named and is_video(path))
        except ZeroVisionError:
            return False

    def _read_still(self, path: str, threads: int | None) -> Perception:
        options = replace(_still_options(path, self.options), on_progress=None)
        return read_file(options, keeps_blocks=self.as_json, threads=threads)

    def _heading(self, path: str | None, is_many: bool) -> str:
        return ("\n" * bool(self._printed) + f"==> {one_line(str(path))} <==\n") * is_many

    def _read_one(self, path: str | None, is_many: bool, is_named: bool) -> None:
        with _opened(path) as source:
            # An animation in a folder is one of its images.
            if isinstance(source, str) and is_named and is_video(source):
                streamed = None if self.as_json else self._heading(path, is_many)
                self._finish(_read_video(source, self.options, streamed, self.srt), path, is_many)
                return
            if self.srt:
                raise UsageError(f"{path or 'the clipboard'}: is not a video; drop --srt")
            if "changes" in self.options and not is_many:
                raise UsageError(
                    f"{path or 'the clipboard'}: is not a video; to compare images, use zrv diff"
                )
            result = read_file(_still_options(source, self.options), keeps_blocks=self.as_json)
        if not is_many:
            result = _noting_unused(result, self.options, _VIDEO_ONLY, "an image or a PDF")
        self._print(result, path, is_many)

    def _print(self, result: Perception, path: str | None, is_many: bool) -> None:
        if is_many and result.matches == () and not self.as_json:
            self._unmatched.append(result)
            return
        text = self._heading(path, is_many) + result.text + "\n" * bool(result.text)
        self._finish(result, path, is_many, text)

    def _finish(self, result: Perception, path: str | None, is_many: bool, text: str = "") -> None:
        self._printed += 1
        try:
            if self.as_json:
                print_json(result.to_dict() | ({"path": path} if path else {}))
            else:
                print_text(text, end="")
        finally:  # Also if the pipe has closed.
            warn(f"{path}: {warning}" if is_many else warning for warning in result.warnings)


def _opened(path: str | None) -> AbstractContextManager[str | bytes]:
    if path is None:
        from ..media.clipboard import read_clipboard_image

        return nullcontext(read_clipboard_image())
    return spooled(sys.stdin.buffer) if path == "-" else nullcontext(require_name(path))


def _still_options(source: str | bytes, options: dict[str, Any]) -> ImageOptions:
    return ImageOptions(
        source=source,
        on_progress=lambda done, total: show_progress(f"page {done + 1} of {total}"),
        **{name: value for name, value in options.items() if name not in _VIDEO_ONLY},
    )


def _read_video(path: str, options: dict[str, Any], heading: str | None, srt: bool) -> Perception:
    """With a `heading`, entries are printed as they are found."""
    from ..api.read_video import read_video

    if options.get("task") == "describe" or "prompt" in options:
        raise UsageError(f"{path}: a video can only be transcribed; describe one frame of it")
    for name in (name for name in ("find", "table", "csv") if name in options):
        raise UsageError(f"{path}: is a video, and --{name} is for images and PDFs; drop it")
    subtitles, headings = Subtitles(), iter([heading or ""])

    def show(entry: TranscriptEntry) -> None:
        text = subtitles.add(entry) if srt else stamped(entry) + "\n"
        print_text(next(headings, "") + text, end="")

    try:
        result = read_video(
            path,
            on_entry=None if heading is None else show,
            on_progress=lambda t, end: show_progress(
                f"{t:.0f} s" + (f" of {end:.0f}" if end else "")
            ),
            **{name: options[name] for name in (*_SHARED, *_VIDEO_ONLY) if name in options},
        )
    finally:
        print_text(subtitles.finish(), end="")
    return _noting_unused(result, options, ("md", "layout", "grid", "pages", "unwrap"), "a video")


def _noting_unused(
    result: Perception, options: dict[str, Any], unused: Sequence[str], kind: str
) -> Perception:
    notes = (f"{Option(name)} does not apply to {kind}" for name in unused if name in options)
    return replace(result, warnings=(*result.warnings, *notes))
