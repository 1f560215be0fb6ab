"""Score and time readers on folders of images that have NAME.txt truth beside them.

    python -m benchmarks.images FOLDER... [--readers screen,rapidocr] [--kinds]

Names that start with `code` or `terminal` are also scored on their indentation. Each reader has a
process of its own, reads one image to warm up, and is then timed from path to text.
"""

import argparse
import sys
import time
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path
from statistics import median

from .readers import READERS, attempt
from .scoring import MEASURES, counts, percentage

TURN = 8


def images_in(folder):
    return sorted(
        path
        for path in folder.rglob("*")
        if path.suffix != ".txt" and path.with_suffix(".txt").exists()
    )


def truth_of(image):
    return image.with_suffix(".txt").read_text("utf-8")


@cache
def reader(name, first_image):
    read = READERS[name]()
    read(first_image)
    return read


def timed(name, first_image, image):
    read, started = reader(name, first_image), time.perf_counter()
    reading = attempt(read, image)
    if reading.error:
        print(f"{name}: {image.name}: {reading.error}", file=sys.stderr)
    return reading.text, 1000 * (time.perf_counter() - started)


def read_in_turns(names, images, timer=timed):
    """A few images at a time: each reader stays warm, and a slow spell falls on them all."""
    readings = defaultdict(list)
    with ExitStack() as stack:
        spawn = get_context("spawn")
        processes = {name: stack.enter_context(ProcessPoolExecutor(1, spawn)) for name in names}
        for start in range(0, len(images), TURN):
            for name, process in processes.items():
                time.sleep(0.5)  # The last reader's threads spin for a while.
                work = partial(timer, name, images[0])
                readings[name] += process.map(work, images[start : start + TURN], chunksize=TURN)
    return readings


def print_row(label, tally, *more):
    scores = (percentage(tally, measure) for measure in MEASURES)
    cells = label, *scores, f"{tally['exact']}/{tally['images']}", *more
    print(f"| {' | '.join(cells)} |", flush=True)


def compare(folder, readers, by_kind):
    images, first_ms = images_in(folder), None
    header = folder.name, *MEASURES, "exact images", "median ms", f"times {readers[0]}'s"
    print(f"\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for name, readings in read_in_turns(readers, images).items():
        kinds = defaultdict(Counter)
        for image, (text, _) in zip(images, readings, strict=True):
            is_code = image.name.startswith(("code", "terminal"))
            kinds[image.name.split("-")[0]].update(counts(truth_of(image), text, is_code))
        ms = median(ms for _, ms in readings)
        first_ms = first_ms or ms
        print_row(name, sum(kinds.values(), Counter()), f"{ms:.0f}", f"{ms / first_ms:.1f}")
        for kind, tally in kinds.items() if by_kind and name == readers[0] else ():
            print_row(f"- {kind}", tally, "", "")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--readers", default=",".join(READERS), help="default: %(default)s")
    parser.add_argument("--kinds", action="store_true", help="break the first reader's down")
    options = parser.parse_args()
    for folder in options.folders:
        compare(folder, options.readers.split(","), options.kinds)
