"""Reading saved pages: completeness, speed and size, beside Playwright MCP on the same Chromium.

    python -m benchmarks.pages FOLDER [--articles FOLDER]

Each folder holds `NAME.html` files in UTF-8. Where `NAME.txt` holds the page's article,
`--main` is scored against it too. The articles are scored but not timed. Both readers keep
their connection open, and take turns on the same tab.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import product
from pathlib import Path
from statistics import geometric_mean, mean, median

import trafilatura

from zero_vision.api.read_page import read_page_with
from zero_vision.browser.link import Link
from zero_vision.document.options import PageOptions

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from chromium import OFFLINE, running_chromium, serving
from support import CASES, ZRV

PEER = "@playwright/mcp@0.0.86"
PEER_HOME = Path(__file__).parent / ".work" / "playwright-mcp"
FORMATS = ("text", "markdown", "a11y")
UTF8 = {"Content-Type": "text/html; charset=utf-8"}
HEAVY = {"PIL", "numpy", "cv2", "onnxruntime", "rapidocr", "av", "mcp"}
SCALING_NODES = (10_000, 100_000)
# What a large page starts with, what it repeats, and how many nodes, elements or cells that is.
LARGE_PAGES = {
    "nodes as text": ("text", "", "<p>Some <b>words</b></p>", 4),
    "elements as a tree": ("a11y", "", "<li><a href=#a>Item</a> <button>Go</button>", 3),
    "cells as a tree": ("a11y", "<table>", "<tr>" + "<td>12" * 20, 20),
}


@contextmanager
def playwright(port):
    """A function that returns Playwright MCP's snapshot of the browser's only tab."""
    program = PEER_HOME / "node_modules/@playwright/mcp/cli.js"
    if not program.exists():
        PEER_HOME.mkdir(parents=True, exist_ok=True)
        subprocess.run([shutil.which("npm"), "install", "--prefix", PEER_HOME, PEER], check=True)
    command = ["node", program, "--cdp-endpoint", f"http://127.0.0.1:{port}"]
    with bare_client(command) as call:
        yield partial(call, "browser_snapshot")


@contextmanager
def bare_client(command):
    """A function that calls a tool of this MCP server, and costs next to nothing itself."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(command, cwd=folder, **pipes) as server,
    ):

        def send(**message):
            print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)

        def ask(method, **params):
            send(id=1, method=method, params=params)
            result = next(m for m in map(json.loads, server.stdout) if "method" not in m)["result"]
            if result.get("isError"):
                raise RuntimeError(result)
            return result

        client = {"name": "benchmark", "version": "1"}
        ask("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=client)
        send(method="notifications/initialized")
        try:
            yield lambda tool: ask("tools/call", name=tool, arguments={})["content"][0]["text"]
        finally:
            server.terminate()


def grams(text, length):
    words = re.findall(r"\w+", text)
    return Counter(zip(*(words[start:] for start in range(length)), strict=False))


def share(wanted, found):
    return (wanted & found).total() / max(wanted.total(), 1)


def f1(truth, text):
    wanted, found = grams(truth, 4), grams(text, 4)
    return 2 * (wanted & found).total() / max(wanted.total() + found.total(), 1)


def timed(readers, runs):
    """Each reader's median milliseconds and output size, after one run to warm it."""
    sizes = {name: len(reader()) for name, reader in readers.items()}
    times = {name: [] for name in readers}
    for _ in range(runs):
        for name, reader in readers.items():
            start = time.perf_counter()
            reader()
            times[name].append((time.perf_counter() - start) * 1000)
    return {name: (median(times[name]), sizes[name]) for name in readers}


def accuracy(path, read, inner_text):
    text = read()
    scores = {"words of innerText": share(grams(inner_text, 1), grams(text, 1))}
    if (article := path.with_suffix(".txt")).exists():
        truth = article.read_text("utf-8")
        scores["words of the article"] = share(grams(truth.lower(), 1), grams(text.lower(), 1))
        scores["--main 4-gram F1"] = f1(truth, read(main=True))
        alone = trafilatura.extract(path.read_text("utf-8"), include_comments=False)
        scores["trafilatura 4-gram F1"] = f1(truth, alone or "")
    return scores


def awkward_pages(port):
    """How many of the test pages give what they should, through the command."""
    cases = json.loads((CASES / "pages" / "expected.json").read_text("utf-8"))
    met = 0
    with serving() as site:
        for name, case in cases.items():
            text = zrv(port, "--url", site.url(name), "--navigate", *case["flags"]).stdout
            has, lacks = ([part in text for part in case[kind]] for kind in ("has", "lacks"))
            met += all(has) and not any(lacks)
    return f"{met} of {len(cases)}"


def cold_start(port, runs):
    milliseconds = timed({"": lambda: zrv(port).stdout}, runs)[""][0]
    imports = zrv(port, env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}).stderr
    heavy = HEAVY.intersection(re.findall(r"\| +(\w+)$", imports, re.MULTILINE))
    return f"{milliseconds:.0f} ms; heavy imports: {', '.join(sorted(heavy)) or 'none'}"


def zrv(port, *arguments, env=None):
    command = [ZRV, "--port", str(port), *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=env, check=False)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--articles", type=Path)
    parser.add_argument("--runs", type=int, default=5, help="timed runs; 0 scores accuracy only")
    arguments = parser.parse_args()
    paths = sorted(arguments.folder.glob("*.html")) or parser.error("the folder has no .html file")
    articles = sorted(arguments.articles.glob("*.html")) if arguments.articles else []
    with ExitStack() as stack:
        browser = stack.enter_context(running_chromium())
        site = stack.enter_context(serving(arguments.folder, OFFLINE))
        link = stack.enter_context(Link())
        peer = stack.enter_context(playwright(browser.port)) if arguments.runs else None
        (tab,) = browser.tabs()

        def read(**options):
            asked = PageOptions(port=browser.port, tab=tab, max_chars=0, **options)
            return read_page_with(asked, link).text

        def score(path):
            browser.load(tab, site.add(path.read_bytes(), headers=UTF8))
            return accuracy(path, read, browser.evaluate(tab, "document.body.innerText"))

        report_accuracy("Articles", {path.stem: score(path) for path in articles})
        scores, timings = {}, {}
        for path in paths:
            scores[path.stem] = score(path)
            if peer:
                readers = {format: partial(read, format=format) for format in FORMATS}
                timings[path.stem] = timed({**readers, "Playwright MCP": peer}, arguments.runs)
        report_accuracy("Pages", scores)
        if peer:
            report_timings(timings)
            for name, count in product(LARGE_PAGES, SCALING_NODES):
                format, start, unit, size = LARGE_PAGES[name]
                browser.load(tab, site.add(start + unit * (count // size)))
                ms, _ = timed({"": partial(read, format=format)}, 1)[""]
                print(f"{count} {name}: {ms:.0f} ms")
            browser.load(tab, site.add("<p>A small page"))
            print("Cold zrv on a small page:", cold_start(browser.port, arguments.runs))
        print("Awkward pages met:", awkward_pages(browser.port))


def report_accuracy(title, scores):
    for measure in dict.fromkeys(name for page in scores.values() for name in page):
        values = {page: each[measure] for page, each in scores.items() if measure in each}
        worst = min(values, key=values.get)
        print(
            f"{title}, {measure}: mean {mean(values.values()):.4f} over {len(values)} pages, "
            f"lowest {values[worst]:.4f} ({worst})"
        )


def report_timings(timings):
    names = list(next(iter(timings.values())))
    print(f"\n| Page | {' | '.join(f'{name}: ms, characters' for name in names)} |")
    print("|---" * (len(names) + 1) + "|")
    for page, row in timings.items():
        print(f"| {page} | {' | '.join(f'{ms:.0f}, {size}' for ms, size in row.values())} |")
    print()
    for format in FORMATS:
        ratio = geometric_mean(row[names[-1]][0] / row[format][0] for row in timings.values())
        print(f"{format}: {ratio:.2f} times the speed of {PEER} (geometric mean)")


if __name__ == "__main__":
    main()
