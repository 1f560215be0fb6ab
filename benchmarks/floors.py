"""What bounds our speed: the work that would be left if all our own Python took no time.

python -m benchmarks.floors warm FOLDER     images, beside faster-paddle
python -m benchmarks.floors cold FOLDER     images as a whole process, beside tesseract
python -m benchmarks.floors pages FOLDER    saved pages, beside Playwright MCP
"""

import argparse
import os
import pickle
import sys
import tempfile
import time
from compileall import compile_dir
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path
from statistics import geometric_mean, median
from unittest.mock import patch

import zero_vision
from zero_vision.api.read_page import read_page_with
from zero_vision.browser.connection import Connection
from zero_vision.browser.link import Link
from zero_vision.document.options import PageOptions
from zero_vision.engines.screen import networks
from zero_vision.media.pictures import load_picture

from . import images, pages
from .process import ZRV, measure

FLOOR = "floor"
# The picture is decoded while the libraries load, and no network waits for another's answer.
_BARE_PROCESS = """
import gc, os, pickle, sys
from concurrent.futures import ThreadPoolExecutor
gc.disable()
from PIL import Image
pool = ThreadPoolExecutor(os.cpu_count())
decoding = pool.submit(Image.open(sys.argv[1]).load)
import cv2, onnxruntime
options = onnxruntime.SessionOptions()
options.intra_op_num_threads = 1
with open(sys.argv[2], "rb") as file:
    calls = pickle.load(file)
loaded = {path: onnxruntime.InferenceSession(path, options) for path in dict(calls)}
decoding.result()
run = lambda path, given: loaded[path].run(None, {loaded[path].get_inputs()[0].name: given})
list(pool.map(run, *zip(*calls)))
"""


def network_calls(image):
    """Each network that reading this image runs, with its input."""
    calls, loaded = [], networks._loaded

    def recording(path, threads):
        return lambda given: calls.append((str(path), given)) or loaded(path, threads)(given)

    with patch.object(networks, "_loaded", recording):
        zero_vision.read_image(image, engine="screen")
    return calls


@cache
def _pool():
    return ThreadPoolExecutor(os.cpu_count())


def _timed(name, first_image, image):
    if name != FLOOR:
        return images.timed(name, first_image, image)
    calls = [partial(networks.load_network(Path(path)), x) for path, x in network_calls(image)]
    started = time.perf_counter()
    load_picture(image)
    list(_pool().map(lambda call: call(), calls))
    return "", 1000 * (time.perf_counter() - started)


def _report(peer, **times):
    for name, each in times.items():
        print(f"{name}: {median(each):.0f} ms, {median(peer) / median(each):.2f} times the peer")


def warm(paths):
    readings = images.read_in_turns(("screen", FLOOR, "faster-paddle-tiny"), paths, _timed)
    ours, floor, peer = ([ms for _, ms in each] for each in readings.values())
    _report(peer, ours=ours, floor=floor)


def cold(paths):
    os.environ.update(OMP_THREAD_LIMIT="1", OPENBLAS_THREAD_TIMEOUT="4")
    compile_dir(Path(zero_vision.__file__).parent, quiet=1)
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for path in paths:
            (calls := Path(folder, "calls")).write_bytes(pickle.dumps(network_calls(path)))
            bare = sys.executable, "-c", _BARE_PROCESS, path, calls
            commands = (ZRV, "ocr", path), bare, ("tesseract", path, "-")
            rows.append([measure(*command)[0] for command in commands])
    ours, floor, peer = zip(*rows, strict=True)
    _report(peer, ours=ours, floor=floor)


def saved_pages(folder, runs=9):
    """The floor is the time that a read waits for Chrome."""
    waits, wait, ratios = [0], Connection.wait, {"ours": [], FLOOR: []}

    def timed_wait(*arguments):
        started, reply = time.perf_counter(), wait(*arguments)
        waits[-1] += 1000 * (time.perf_counter() - started)
        return reply

    with (
        pages.running_chromium() as browser,
        pages.serving(folder, pages.OFFLINE) as site,
        pages.playwright(browser.port) as snapshot,
        Link() as link,
        patch.object(Connection, "wait", timed_wait),
    ):
        (tab,) = browser.tabs()

        def read():
            waits.append(0)
            return read_page_with(PageOptions(port=browser.port, tab=tab, max_chars=0), link).text

        for path in sorted(folder.glob("*.html")):
            browser.load(tab, site.add(path.read_bytes(), headers=pages.UTF8))
            (ours, _), (peer, _) = pages.timed({"ours": read, "peer": snapshot}, runs).values()
            ratios["ours"].append(peer / ours)
            ratios[FLOOR].append(peer / median(waits[-runs:]))
    for name, each in ratios.items():
        print(f"{name}: {geometric_mean(each):.2f} times the peer (geometric mean)")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("what", choices=("warm", "cold", "pages"))
    parser.add_argument("folder", type=Path)
    options = parser.parse_args()
    if options.what == "pages":
        saved_pages(options.folder)
    else:
        found = sorted(p for p in options.folder.iterdir() if p.suffix in (".png", ".jpg", ".webp"))
        (warm if options.what == "warm" else cold)(found)
