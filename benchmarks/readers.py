"""Our engine and its peers, each as a function from an image's path to text and confidences.

With `layout`, a peer runs in the mode in which it best keeps a terminal's rows and spaces.
"""

import os
import subprocess
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory


@dataclass(frozen=True)
class Reading:
    text: str = ""
    blocks: list[tuple[str, float | None]] = field(default_factory=list)  # Text and confidence.
    error: str = ""


def _ours(layout=False, **options):
    from zero_vision import read_image

    def read(path):
        result = read_image(path, **options)
        return Reading(result.text, [(block.text, block.confidence) for block in result.blocks])

    return read


def tesseract_lines(tsv):
    """Each line of Tesseract's table of words, with the confidence of its least sure word."""
    rows = (row.split("\t") for row in tsv.splitlines()[1:])
    words = [(row[1:5], row[11], float(row[10]) / 100) for row in rows if row[11].strip()]
    lines = (list(line) for _, line in groupby(words, key=lambda word: word[0]))
    return [
        (" ".join(text for _, text, _ in line), min(confidence for *_, confidence in line))
        for line in lines
    ]


def _tesseract(layout=False):
    options = ["--psm", "6", "-c", "preserve_interword_spaces=1"] if layout else []
    one_thread = os.environ | {"OMP_THREAD_LIMIT": "1"}  # On two cores, more only slow it down.

    def read(path):
        with TemporaryDirectory() as folder:
            command = ["tesseract", path, Path(folder, "out"), *options, "txt", "tsv"]
            subprocess.run(command, capture_output=True, check=True, env=one_thread)
            text, tsv = (Path(folder, name).read_text("utf-8") for name in ("out.txt", "out.tsv"))
        return Reading(text, tesseract_lines(tsv))

    return read


def _rapidocr(layout=False):
    from rapidocr import RapidOCR

    engine = RapidOCR(params={"Global.log_level": "error"})

    def read(path):
        result = engine(path)
        if not result.txts:
            return Reading()
        text = result.to_markdown() if layout else "\n".join(result.txts)
        return Reading(text, list(zip(result.txts, result.scores, strict=True)))

    return read


def _faster_paddle(size, layout=False):
    from faster_paddle import OcrEngine

    engine = OcrEngine(model_size=size)

    def read(path):
        result = engine.ocr(path.read_bytes())
        blocks = [(box["text"], box["confidence"]) for box in result["bounds"].values()]
        return Reading(result["structured_text" if layout else "text"], blocks)

    return read


READERS = {
    "screen": partial(_ours, engine="screen"),
    "screen-fast": partial(_ours, engine="screen", level="fast"),
    "zrv-tesseract": partial(_ours, engine="tesseract"),
    "tesseract": _tesseract,
    "rapidocr": _rapidocr,
    "faster-paddle-tiny": partial(_faster_paddle, "tiny"),
    "faster-paddle-small": partial(_faster_paddle, "small"),
}
PEERS = ("faster-paddle-tiny", "rapidocr", "tesseract")


def attempt(read, path):
    """A reader that gives up has read nothing."""
    try:
        return read(path)
    except Exception as error:
        return Reading(error=repr(error))
