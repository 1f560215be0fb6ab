"""`zrv diff`: what changed from one image to another."""

import sys
from typing import Any

import click

from ..engines import ENGINES
from ..errors import UsageError
from .options import json_option, region_option
from .output import print_json, print_text, warn
from .paths import require_name, typed_path

_EXAMPLES = """\b
Examples:
  zrv diff before.png after.png
  zrv diff --json --region 0,80,1280,720 before.png after.png
"""


@click.command("diff", epilog=_EXAMPLES)
@click.argument("before", type=click.Path(readable=False, allow_dash=True), callback=typed_path)
@click.argument("after", type=click.Path(readable=False, allow_dash=True), callback=typed_path)
@click.option(
    "--engine",
    type=click.Choice([name for name, engine in ENGINES.items() if not engine.describes]),
    help="The engine that reads the text.",
)
@click.option("--lang", multiple=True, metavar="TAG", help="A language, such as de-DE. Repeatable.")
@region_option
@json_option
def command(before: str, after: str, as_json: bool, **options: Any) -> None:
    """Say what was added, removed, changed, moved or restyled between two images.

    Each line has the kind of change, then its box as X,Y WxH in pixels from the top left.
    One of the images may be - for standard input.
    """
    from ..api.diff_images import diff_images
    from ..media.source import read_stream

    if before == after == "-":
        raise UsageError("standard input holds one image; name a file for the other")
    names = require_name(before), require_name(after)
    sources = (read_stream(sys.stdin.buffer) if name == "-" else name for name in names)
    result = diff_images(*sources, **options)
    try:
        if as_json:
            print_json(result.to_dict())
        else:
            print_text(result.text)
    finally:  # Also if the pipe has closed.
        warn(result.warnings)
