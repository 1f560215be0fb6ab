"""The Markdown form of a `Sight`. Text from the picture or a model stays inside a fence."""

from ..text.markdown import code_block, code_span
from ..text.safe import one_line, printable
from .brightness import RAMP
from .results import Channel, ElementsChannel, Sight


def render_report(sight: Sight) -> str:
    ocr, ascii, vlm = sight.channels.ocr, sight.channels.ascii, sight.channels.vlm
    where = f"{_code(sight.path)}, " if sight.path else ""
    items = "\n".join(f"{i.x} {i.y} {i.w} {i.h}|" + i.text.replace("\n", " / ") for i in ocr.items)
    legend = "`x y w h|text`, in percent of the image, with y from the bottom."
    parts = [
        "# Visual analysis",
        f"{where}{sight.image.width}x{sight.image.height} pixels",
        "## OCR",
        _absence(ocr) or (f"{legend}\n\n{_fence(items)}" if items else "No text was found."),
        "## Elements",
        _absence(sight.channels.elements) or _outline(sight.channels.elements),
        "## ASCII layout",
        _absence(ascii) or f"Darkest to brightest: `{RAMP}`\n\n{_fence(ascii.art)}",
        "## Description",
        _absence(vlm) or f"From {_code(vlm.model or '')}:\n\n{_fence(vlm.text or '')}",
    ]
    if sight.warnings:
        parts += ["## Warnings", "\n".join(f"- {one_line(text)}" for text in sight.warnings)]
    return printable("\n\n".join(parts))


def _outline(elements: ElementsChannel) -> str:
    legend = "`kind x,y WxH`, in pixels from the top left, each under what holds it."
    more = f"\n\n{elements.omitted} lesser ones are left out; look at a region for them."
    lines = "\n".join(element.line for element in elements.items)
    return f"{legend}\n\n{_fence(lines)}{more * bool(elements.omitted)}"


def _absence(channel: Channel) -> str | None:
    if channel.ok:
        return None
    return f"Not available: {channel.error}" if channel.enabled else "Turned off."


def _fence(text: str) -> str:
    return code_block(text, "text")


def _code(text: str) -> str:
    return code_span(one_line(text) or "?")
