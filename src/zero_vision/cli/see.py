"""`zrv see`: an image as its text, elements, layout and a description."""

import os
import sys
from dataclasses import replace
from typing import Any

import click

from ..engines import ENGINES
from ..errors import ZeroVisionError
from ..system.deadlines import work_is_left
from ..system.memory import reuse_freed
from .options import json_option, region_option
from .output import print_json, print_text, report_failure
from .paths import require_name, typed_path

EXAMPLES = """\b
Examples:
  zrv see shot.png
  zrv see shot.png --no-ascii --json
  zrv see chart.png --engine local-vlm --prompt "Which bar is tallest?"
"""


@click.command(epilog=EXAMPLES)
@click.argument("image", type=click.Path(readable=False, allow_dash=True), callback=typed_path)
@click.option("--ocr/--no-ocr", default=True, help="The lines of text, with their positions.")
@click.option(
    "--elements/--no-elements", default=True, help="Panels, buttons and fields, with their colours."
)
@click.option("--ascii/--no-ascii", default=True, help="The layout, drawn in characters.")
@click.option("--vlm/--no-vlm", default=True, help="A description, if an engine is named for it.")
@click.option(
    "--engine",
    metavar=f"[{'|'.join(name for name, engine in ENGINES.items() if engine.describes)}]",
    type=click.Choice(list(ENGINES)),
    help="The engine that describes.",
)
@click.option("--model", metavar="NAME", help="The model to ask first.")
@click.option("--prompt", metavar="TEXT", help="A question to answer in place of the description.")
@region_option
@json_option
@click.option("--report", is_flag=True, help="With --json: add the Markdown report as `report`.")
def command(image: str, as_json: bool, report: bool, **options: Any) -> None:
    """Show an image to a text-only model: its text, elements, layout and a description.

    IMAGE is a file, or - for stdin. Nothing leaves this machine unless you name cloud-vlm.
    """
    from ..api.see import see
    from ..media.source import read_stream
    from ..sight.report import render_report

    reuse_freed()
    try:
        source = read_stream(sys.stdin.buffer) if image == "-" else require_name(image)
        sight = replace(see(source, **options), path=image)
    except ZeroVisionError as error:
        raise click.exceptions.Exit(report_failure(error, as_json=as_json, path=image)) from None
    if as_json:
        print_json(sight.to_dict() | ({"report": render_report(sight)} if report else {}))
    else:
        print_text(render_report(sight))
    if work_is_left():  # An OCR that timed out cannot be stopped, so leave without it.
        os._exit(0)
