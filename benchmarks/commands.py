"""How soon the command stops, and what a batch gains from its cores.

python -m benchmarks.commands signals        seconds from SIGINT or SIGTERM to the exit
python -m benchmarks.commands batch FOLDER   the folder's images side by side, and one at a time
"""

import argparse
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image

from .process import ZRV
from .report import print_table

CASES = Path(__file__).parents[1] / "tests" / "cases"
DELAYS = (0.3, 1.0, 2.5)


def slow_commands(folder):
    noise = np.random.default_rng(0).integers(0, 256, (4320, 7680), np.uint8)
    Image.fromarray(noise).convert("1").save(dithered := folder / "dithered.png")
    Image.fromarray(noise[::-1]).save(other := folder / "other.png", compress_level=1)
    page = Image.open(CASES / "images" / "code-braces.png").convert("L")
    page.save(scan := folder / "scan.pdf", save_all=True, append_images=[page] * 300)
    return {
        "a dithered 8K picture": ["ocr", dithered],
        "a batch": ["ocr", dithered, other, dithered, other],
        "a scan": ["ocr", "--pages", "all", "--force-ocr", scan],
        "videos": ["ocr", *[CASES / "videos" / "scrolling-log.mp4"] * 20],
        "see": ["see", dithered],
        "diff": ["diff", dithered, other],
    }


def seconds_to_stop(arguments, number, delay):
    """None if it had ended by itself."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([ZRV, *arguments], **quiet) as process:
        time.sleep(delay)
        if process.poll() is not None:
            return None
        started = time.perf_counter()
        process.send_signal(number)
        process.wait()
        return time.perf_counter() - started


def signals():
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
    rows = {}
    with tempfile.TemporaryDirectory() as folder:
        for name, arguments in slow_commands(Path(folder)).items():
            rows[name] = {}
            for number in (signal.SIGINT, signal.SIGTERM):
                times = [seconds_to_stop(arguments, number, delay) for delay in DELAYS]
                slowest = max(filter(None, times), default=None)
                rows[name][number.name] = "ended first" if slowest is None else f"{slowest:.2f}"
    print_table("slowest stop, s", rows)


def batch(folder):
    from zero_vision import read_image
    from zero_vision.media.folders import list_folder

    paths = list_folder(str(folder)).paths
    read_image(paths[0])
    ways = {
        "one at a time": lambda: [read_image(path) for path in paths],
        "as a batch": lambda: read_image(folder),
    }
    rows = {}
    for name, read in ways.items():
        started, cpu = time.perf_counter(), time.process_time()
        read()
        seconds, cpu = time.perf_counter() - started, time.process_time() - cpu
        rows[name] = {"seconds": f"{seconds:.2f}", "cores busy": f"{cpu / seconds:.2f}"}
    print_table(f"{len(paths)} files", rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("what", choices=("signals", "batch"))
    parser.add_argument("folder", type=Path, nargs="?", default=CASES / "images")
    options = parser.parse_args()
    signals() if options.what == "signals" else batch(options.folder)
