"""`zrv snap`: pick a region of the screen, and copy it as an image or as text."""

import io
import os
from pathlib import Path

import click

from ..config import load_config
from ..engines import choose_engine
from ..errors import InputMissingError, UnavailableError, UnreadableError, UsageError
from .options import engine_option
from .output import print_text, warn
from .paths import typed_path

EXAMPLES = """\b
Examples:
  zrv snap                  copy a region as an image
  zrv snap --ocr            print its text, and copy that
  zrv snap --save out.png   keep the image as well
"""

CANCELLED = 130


@click.command(epilog=EXAMPLES)
@click.option("--ocr", is_flag=True, help="Print the region's text, and copy that instead.")
@click.option(
    "--save",
    metavar="PATH",
    type=click.Path(dir_okay=False, readable=False),
    callback=lambda *given: (name := typed_path(*given)) and Path(name),
    help="Also write the image here: PNG, or JPEG or WebP by the name's ending.",
)
@engine_option
def command(ocr: bool, save: Path | None, engine: str | None) -> None:
    """Pick a region of the screen and put it on the clipboard. Escape cancels."""
    from ..media.capture import find_picker
    from ..media.clipboard import copy_image

    # Whatever can fail does so before the user has picked anything.
    if engine and not ocr:
        raise UsageError("--engine reads the text, so it needs --ocr; add that, or leave it out")
    if save and not save.absolute().parent.is_dir():
        raise InputMissingError(f"{save}: its folder does not exist; create it, or save elsewhere")
    if save and not os.access(save if save.exists() else save.absolute().parent, os.W_OK):
        raise UnreadableError(f"{save}: cannot be written; save it elsewhere")
    picker = find_picker(may_ask=True)
    can_copy = _can_copy(required=ocr or not save)
    if ocr:
        config = load_config()
        choose_engine(engine, config).check(config)

    image = picker.pick()
    if image is None:
        raise click.exceptions.Exit(CANCELLED)
    if save:
        _save(image, save)
    if ocr:
        _print_and_copy_text(image, engine)
    elif can_copy:
        copy_image(image)


def _can_copy(*, required: bool) -> bool:
    from ..media.clipboard import clipboard_tool

    try:
        return bool(clipboard_tool())
    except UnavailableError as error:
        if required:
            raise
        warn([f"the image will be saved but not copied: {error}"])
        return False


def _save(image: bytes, path: Path) -> None:
    from ..media.pictures import load_picture

    if kind := {".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}.get(path.suffix.lower()):
        converted = io.BytesIO()
        load_picture(image).save(converted, kind, quality=95, lossless=True)
        image = converted.getvalue()
    try:
        path.write_bytes(image)
    except OSError as error:
        raise UnreadableError(f"{path}: {error.strerror}; save it elsewhere") from error


def _print_and_copy_text(image: bytes, engine: str | None) -> None:
    from ..api.read_image import read_image
    from ..media.clipboard import copy_text
    from ..text.safe import printable

    result = read_image(image, engine=engine)
    warn(result.warnings)
    if result.text:
        # Copied first, since a closed pipe ends the command.
        try:
            copy_text(printable(result.text))
        finally:
            print_text(result.text)
