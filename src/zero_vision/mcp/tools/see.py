"""`see`: an image as its text, its layout and a description."""

from dataclasses import replace
from typing import Annotated

import msgspec
from msgspec import Meta

from ...config import load_config
from ...engines import ENGINES
from ...errors import UsageError
from ...results import json_form
from ...sight.choice import describing_engine, transcribing_engine
from ...sight.results import Sight
from ..arguments import Arguments, Count, Path, Prompt, Region
from ..calls import Call
from ..inputs import check_consent, regular_file
from ..paging import Piece, Window, as_json, as_text, fit_whole, past_the_end
from ..pool import Job, lanes_for
from ..replies import held_by, line_starts
from ..service import Service
from ..spelling import for_model
from .ocr_image import IMAGE_SECONDS
from .tool import Tool


class SeeArguments(Arguments, frozen=True, kw_only=True, rename=None):
    path: Path | None = None
    file_path: str | None = None  # The same, as dsh names it.
    ocr: bool = True
    elements: bool = True
    ascii: bool = True
    vlm: bool = True
    model: Annotated[str, Meta(description="The vision model to ask first")] | None = None
    engine: str | None = None
    prompt: Prompt | None = None
    region: Region | None = None
    max_chars: Count = msgspec.field(default=0, name="max_chars")
    camel_max_chars: Count = msgspec.field(default=0, name="maxChars")


def run(service: Service, given: SeeArguments, call: Call) -> str:
    named = {given.path, given.file_path} - {None}
    if len(named) != 1:
        raise UsageError("see needs one image; give its absolute `path` (or `file_path`)")
    given = msgspec.structs.replace(given, max_chars=given.camel_max_chars or given.max_chars)
    config = load_config()
    if given.engine is not None:
        check_consent(given.engine, describing_engine(None, config), config)
    path = regular_file(given.path or given.file_path or "")
    options = given.options("path", "file_path", "camel_max_chars") | {"source": path}
    engines = [
        transcribing_engine(given.engine, config) if given.ocr or given.elements else None,
        describing_engine(given.engine, config) if given.vlm else None,
    ]
    lanes = lanes_for(engines, config.see.gateway_base_url or config.engines.local_vlm.base_url)
    job = Job("see", options, IMAGE_SECONDS, "look at a region, or save the file again", lanes)
    seen = service.continued(given, path, options, lambda: service.pool.run(job, call))
    return reply(seen, service.window(given, config))


def reply(seen: Sight, window: Window) -> str:
    from ...sight.report import render_report

    ocr, ascii, vlm = seen.channels.ocr, seen.channels.ascii, seen.channels.vlm
    ocr = replace(ocr, error=ocr.error and for_model(ocr.error))
    vlm = replace(vlm, error=vlm.error and for_model(vlm.error))
    elements = seen.channels.elements
    channels = replace(seen.channels, ocr=ocr, vlm=vlm)
    seen = replace(seen, channels=channels, warnings=tuple(window.warnings(seen.warnings)))
    if not window.json:
        report = render_report(seen)
        notes = past_the_end(window, report)
        return fit_whole(window, report, lambda p: as_text(p.text, notes + p.notes()))
    # Offsets run through the four channels in turn.
    parts = [
        *(item.text for item in ocr.items),
        *(e.line for e in elements.items),
        ascii.art,
        vlm.text or "",
    ]
    whole, starts = "\n".join(parts), line_starts(parts)
    seen = replace(seen, warnings=(*past_the_end(window, whole), *seen.warnings))
    common = replace(
        seen,
        channels=replace(
            channels, ocr=replace(ocr, items=()), elements=replace(elements, items=())
        ),
    )
    listed = [json_form(element, keep_none=True) for element in elements.items]

    def write(piece: Piece) -> str:
        value = common.to_dict()
        shown = value["channels"]
        shown["ocr"]["items"] = held_by(piece, ocr.items, starts)
        shown["elements"]["items"] = held_by(piece, listed, starts[len(ocr.items) :])
        shown["ascii"]["art"] = piece.part_of(ascii.art, starts[-3])
        shown["vlm"]["text"] = vlm.text and piece.part_of(vlm.text, starts[-2])
        return as_json(value | piece.fields())

    return fit_whole(window, whole, write)


TOOL = Tool(
    "see",
    "Use this, not read_image, when you cannot view an image and need more than its words: "
    "its panels, buttons, fields and colours, and a vision model's description "
    "if the user set one up.",
    SeeArguments,
    run,
    tuple(name for name, engine in ENGINES.items() if engine.describes),
)
