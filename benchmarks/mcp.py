"""The MCP server through a real client: pages beside Playwright MCP, OCR's overhead, and load.

    python -m benchmarks.mcp PAGES SCREENS

PAGES holds `NAME.html` files and SCREENS `NAME.png` files. Under load, an answer is right if it
is the library's own for the same input.
"""

import argparse
import base64
import json
import os
import random
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import geometric_mean, median
from urllib.parse import quote

import psutil
from PIL import Image

from zero_vision import read_image, read_page, read_video, see

from .pages import PEER, bare_client, playwright, timed
from .report import print_table

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from chromium import OFFLINE, running_chromium, serving
from mcp_client import hosting
from support import CASES, ZRV

AT_ONCE = 8
SCREENS = 8
# So that a whole page is returned, as Playwright MCP does.
NO_CAP = 10**8


def compare_pages(browser, site, paths, runs):
    """Both servers have the same client."""
    (tab,) = browser.tabs()
    tools = ("peek_page", "peek_a11y")
    ours = [ZRV, "mcp", "--port", str(browser.port), "--max-chars", str(NO_CAP)]
    rows, ratios = {}, {tool: [] for tool in tools}
    with playwright(browser.port) as snapshot, bare_client(ours) as call:
        readers = {tool: partial(call, tool) for tool in tools} | {"browser_snapshot": snapshot}
        for path in paths:
            browser.load(tab, site.url(quote(path.name)))
            times = {name: ms for name, (ms, _) in timed(readers, runs).items()}
            rows[path.stem] = {f"{name}, ms": f"{ms:.0f}" for name, ms in times.items()}
            for tool in tools:
                ratios[tool].append(times["browser_snapshot"] / times[tool])
    browser.load(tab, "about:blank")
    print_table("Page", rows)
    for tool, each in ratios.items():
        print(
            f"{tool}: {geometric_mean(each):.2f} times the speed of {PEER} "
            f"(geometric mean; from {min(each):.2f} to {max(each):.2f})"
        )


def measure_overhead(host, paths, runs):
    rows = []
    for path in paths:
        readers = {
            "library": lambda path=path: read_image(path).text,
            "server": partial(host.text, "ocr_image", path=str(path)),
        }
        rows.append([ms for ms, _ in timed(readers, runs).values()])
    extra = median(served - direct for direct, served in rows)
    print(
        f"ocr_image: {extra:.1f} ms more than the library's {median(row[0] for row in rows):.0f} "
        f"ms (medians over {len(rows)} screens; target 15)"
    )


def mixed_calls(browser, site, screens):
    """Kinds of call as (weight, variants). A variant is a tool, arguments and expected fields."""
    pages, trees, images, encoded, sights = [], [], [], [], []
    for number, path in enumerate(screens):
        body = "".join(f"<p>Page {number}, line {line} <button>Go</button>" for line in range(100))
        tab = browser.open(site.add(f"<title>Page {number}</title>{body}"))
        read = partial(read_page, port=browser.port, tab=tab)
        pages.append(("peek_page", {"targetId": tab}, {"text": read().text}))
        trees.append(("peek_a11y", {"targetId": tab}, {"text": read(format="a11y").text}))
        with Image.open(path) as image:
            region = [0, 0, image.width // 2, image.height // 3]
        text, data = read_image(path, region=region).text, base64.b64encode(path.read_bytes())
        images.append(("ocr_image", {"path": str(path), "region": region}, {"text": text}))
        encoded.append(("ocr_image", {"base64": data.decode(), "region": region}, {"text": text}))
        seen = see(path, region=region, vlm=False).to_dict()
        del seen["warnings"]  # Each front end spells the options in them its own way.
        sights.append(("see", {"file_path": str(path), "region": region, "vlm": False}, seen))
    slides = str(CASES.resolve() / "videos" / "slides-differ-by-digits.mp4")
    spans = [{"path": slides, "start": start, "end": start + 4} for start in (0, 9)]
    videos = [("ocr_video", span, {"text": read_video(**span).text}) for span in spans]
    tabs = [("peek_tabs", {}, {"tabs": set(browser.tabs())})]
    missing = [("ocr_image", {"path": slides + ".none"}, {"code": "FS_NOT_FOUND"})]
    kinds = [pages, trees, tabs, images, encoded, sights, videos, missing]
    return kinds, [25, 10, 10, 25, 10, 10, 5, 5]


def is_right(host, call):
    tool, arguments, expected = call
    value = json.loads(host.begin(tool, json=True, **arguments).result().content[0].text)
    if "tabs" in value:
        value["tabs"] = {tab["targetId"] for tab in value["tabs"]}
    return all(value.get(name) == wanted for name, wanted in expected.items())


def run_load(host, kinds, weights, count):
    """Gives every process that was seen."""
    dice = random.Random(0)
    calls = [dice.choice(kind) for kind in dice.choices(kinds, weights, k=count)]
    print(
        "\n| Calls | Right | Server MB | Workers MB | Their summed RSS | Processes | Descriptors |"
    )
    print("|---" * 7 + "|")
    started, right, seen = time.perf_counter(), 0, set()
    with ThreadPoolExecutor(AT_ONCE) as threads:
        for done in range(100, count + 1, 100):
            right += sum(threads.map(partial(is_right, host), calls[done - 100 : done]))
            family = [host.process, *host.process.children(recursive=True)]
            seen.update(family)
            time.sleep(0.2)  # A worker frees its memory after it has answered.
            own, *others = (process.memory_full_info() for process in family)
            # What the workers share, their libraries, counts once.
            shared = max((each.rss - each.uss for each in others), default=0)
            held, added = sum(each.uss for each in others) + shared, sum(e.rss for e in others)
            files = sum(p.num_fds() if psutil.POSIX else p.num_handles() for p in family)
            if done in (100, 200, count) or done % 500 == 0:
                print(f"| {done} | {right} | {own.rss / 1e6:.0f} | {held / 1e6:.0f} |", end=" ")
                print(f"{added / 1e6:.0f} | {len(family)} | {files} |", flush=True)
    print(f"\n{count} calls, {AT_ONCE} at a time, in {time.perf_counter() - started:.0f} s")
    return seen


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("pages", type=Path)
    parser.add_argument("screens", type=Path)
    parser.add_argument("--runs", type=int, default=7, help="timed runs; 0 skips the timings")
    parser.add_argument("--calls", type=int, default=1000, help="calls under load, in hundreds")
    arguments = parser.parse_args()
    pages = sorted(arguments.pages.glob("*.html")) or parser.error("PAGES has no .html file")
    screens = sorted(arguments.screens.resolve().glob("*.png")) or parser.error("no .png file")
    screens = screens[:: max(1, len(screens) // SCREENS)][:SCREENS]
    with ExitStack() as stack:
        os.environ["XDG_CONFIG_HOME"] = stack.enter_context(tempfile.TemporaryDirectory())
        os.environ.pop("ZEROVISION_ENGINE", None)
        browser = stack.enter_context(running_chromium())
        site = stack.enter_context(serving(arguments.pages, OFFLINE))
        start = partial(hosting, "--port", browser.port, "--max-chars", NO_CAP)
        if arguments.runs:
            compare_pages(browser, site, pages, arguments.runs)
            with start() as host:
                measure_overhead(host, screens, arguments.runs)
        if arguments.calls:
            kinds, weights = mixed_calls(browser, site, screens)
            with start() as host:
                seen = run_load(host, kinds, weights, arguments.calls)
            print(f"processes left after the server ended: {len(psutil.wait_procs(seen, 5)[1])}")


if __name__ == "__main__":
    main()
