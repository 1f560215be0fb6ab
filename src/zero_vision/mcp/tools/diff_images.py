"""`diff_images`: what changed from one screenshot to another."""

from dataclasses import replace
from typing import cast

from ...comparison.results import ImageDiff
from ...config import load_config
from ...sight.choice import transcribing_engine
from ..arguments import Arguments, Path, Region
from ..calls import Call
from ..inputs import regular_file
from ..paging import Piece, Window, as_json, as_text, fit_whole, past_the_end
from ..pool import Job, lanes_for
from ..replies import held_by, line_starts
from ..service import Service
from .ocr_image import IMAGE_SECONDS
from .tool import Tool


class DiffArguments(Arguments, frozen=True, kw_only=True):
    before: Path
    after: Path
    region: Region | None = None


def run(service: Service, given: DiffArguments, call: Call) -> str:
    config = load_config()
    paths = {"before": regular_file(given.before), "after": regular_file(given.after)}
    options = given.options() | paths
    lanes = lanes_for([transcribing_engine(None, config)], None)
    job = Job("diff", options, IMAGE_SECONDS, "compare a region, or save the files again", lanes)
    diff = service.continued(given, paths["after"], options, lambda: service.pool.run(job, call))
    return reply(cast(ImageDiff, diff), service.window(given, config))


def reply(diff: ImageDiff, window: Window) -> str:
    warnings = window.warnings([*past_the_end(window, diff.text), *diff.warnings])
    if not window.json:
        return fit_whole(window, diff.text, lambda p: as_text(p.text, warnings + p.notes()))
    starts = line_starts([change.line for change in diff.changes])
    common = replace(diff, changes=(), warnings=tuple(warnings)).to_dict()

    def write(piece: Piece) -> str:
        held = {"text": piece.text, "changes": held_by(piece, diff.changes, starts)}
        return as_json(common | held | piece.fields())

    return fit_whole(window, diff.text, write)


TOOL = Tool(
    "diff_images",
    "Compare two screenshots: what was added, removed, changed, moved or restyled, with boxes.",
    DiffArguments,
    run,
)
