"""Time and memory of `zrv` as a whole process.

python -m benchmarks.process cold FOLDER    beside the tesseract command, image by image
python -m benchmarks.process growth IMAGE   one input of each kind, then ten times as much
"""

import argparse
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from compileall import compile_dir
from pathlib import Path
from statistics import median

from PIL import Image

import zero_vision

from .images import images_in

ZRV = shutil.which("zrv", path=sysconfig.get_path("scripts"))
# A child's peak starts from its parent's size, so a small process starts the one that is measured.
_WATCH = """
import os, subprocess, sys, time
started = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(os.waitstatus_to_exitcode(status), time.perf_counter() - started, usage.ru_maxrss)
"""


def measure(*command, status=0):
    """Milliseconds, and peak resident megabytes."""
    code, seconds, peak = subprocess.check_output([sys.executable, "-c", _WATCH, *command]).split()
    if int(code) != status:
        sys.exit(f"{command[:3]} ended with status {int(code)}")
    return 1000 * float(seconds), int(peak) * (1 if sys.platform == "darwin" else 1024) / 1e6


def cold(folder):
    images = images_in(folder)
    os.environ["OMP_THREAD_LIMIT"] = "1"  # Tesseract is fastest on one thread.
    compile_dir(Path(zero_vision.__file__).parent, quiet=1)  # As pip does when it installs.
    measure(ZRV, "ocr", images[0])  # Fills the file cache.
    pairs = [(measure(ZRV, "ocr", path), measure("tesseract", path, "-")) for path in images]
    ours, theirs = (median(pair[side][0] for pair in pairs) for side in (0, 1))
    print(f"median: zrv ocr {ours:.0f} ms, tesseract {theirs:.0f} ms, {theirs / ours:.2f} times")
    for path, ((_, peak), _) in zip(images, pairs, strict=True):
        if Image.open(path).size == (2560, 1600):
            print(f"{path.name}: {peak:.0f} MB")


def growth(path, folder):
    picture = Image.open(path).convert("RGB")

    def tall(times):
        stacked = Image.new("RGB", (picture.width, picture.height * times))
        for number in range(times):
            stacked.paste(picture, (0, picture.height * number))
        stacked.save(folder / "tall.png")
        return [folder / "tall.png"]

    def scanned(times):
        more = [picture] * (5 * times - 1)
        picture.save(folder / "scan.pdf", save_all=True, append_images=more, resolution=200)
        return [folder / "scan.pdf", "--pages", "all"]

    def batch(times):
        return [path] * (10 * times)

    print("| input | ms | MB | ten times: ms | MB |\n|---|---|---|---|---|")
    for name, make in (("image", tall), ("5-page scan", scanned), ("batch of 10", batch)):
        figures = [figure for times in (1, 10) for figure in measure(ZRV, "ocr", *make(times))]
        print(f"| {name} | {' | '.join(f'{figure:.0f}' for figure in figures)} |", flush=True)
    Image.new("1", (12_000, 12_000)).save(folder / "pixels.png")
    os.truncate(shutil.copy(path, folder / "bytes.png"), 10**10)
    for name in ("pixels", "bytes"):
        ms, peak = measure(ZRV, "ocr", folder / f"{name}.png", status=4)
        print(f"too many {name}: refused in {ms:.0f} ms and {peak:.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("cold", "growth"))
    parser.add_argument("path", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        cold(options.path) if options.what == "cold" else growth(options.path, Path(scratch))
