"""The time of `--check`, and of looking for errors, beside a plain read of the same tab.

    python -m benchmarks.checks FOLDER [--findings]

The folder holds `NAME.html` files, which may use the libraries under /node_modules/.
"""

import argparse
import sys
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from unittest.mock import patch

from zero_vision.api.read_page import read_page_with
from zero_vision.browser import tab_reader
from zero_vision.browser.link import Link
from zero_vision.document.options import PageOptions

from .pages import UTF8, timed
from .report import print_table

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from chromium import running_chromium, serving
from support import ROOT

LOCAL = {"Content-Security-Policy": "default-src 'self' 'unsafe-inline' data:"}


class NoConsole:
    """A read as it would be without the warning about errors."""

    def __init__(self, top, view):
        pass

    def report(self, capture):
        pass


def measure(read, runs):
    def unwarned():
        with patch.object(tab_reader, "Console", NoConsole):
            return read()

    readers = {"no warning": unwarned, "plain": read, "check": partial(read, check=True)}
    return {name: ms for name, (ms, _) in timed(readers, runs).items()}


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--runs", type=int, default=9)
    parser.add_argument("--findings", action="store_true", help="print what the check finds")
    options = parser.parse_args()
    times = {}
    with running_chromium() as browser, serving(ROOT) as site, Link() as link:
        tab = browser.open("about:blank")

        def read(**asked):
            return read_page_with(PageOptions(port=browser.port, tab=tab, **asked), link).text

        for path in sorted(options.folder.glob("*.html")):
            browser.load(tab, site.add(path.read_bytes(), headers=UTF8 | LOCAL))
            times[path.stem] = measure(read, options.runs)
            if options.findings:
                print(path.name, read(check=True), sep="\n")
    times["geometric mean"] = {
        name: geometric_mean(each[name] for each in times.values())
        for name in ("no warning", "plain", "check")
    }
    rows = {
        page: {f"{name}, ms": f"{value:.1f}" for name, value in ms.items()}
        | {"check / plain": f"{ms['check'] / ms['plain']:.2f}"}
        for page, ms in times.items()
    }
    print_table("Page", rows)


if __name__ == "__main__":
    main()
