"""Edits to a running Vite and React app, each diagnosed from the output of one call."""

import re
import shutil
import subprocess
import time
from contextlib import suppress
from functools import partial

import pytest
from chromium import eventually
from support import CASES, ROOT, require

from zero_vision import read_page
from zero_vision.document.error_log import HOT_UPDATE_SECONDS

APP, STYLE = "src/App.jsx", "src/app.css"
# The file, what is replaced in it and by what, and what the output must then say.
EDITS = {
    "crash": (
        *(APP, "product.price.", "product.cost."),
        ["[exception", "(reading 'toFixed')", "at Product (/src/App.jsx:8:", "- Rope and tackle"],
    ),
    "syntax error": (APP, "</h3>", "</h4>", ["[overlay]", "closing tag for <h3>", "App.jsx:7"]),
    "failed request": (
        APP,
        "/products.json",
        "/product.json",
        ["[request", "404", "/product.json"],
    ),
    "missing key": (APP, "key={product.name} ", "", ["[console]", 'unique "key" prop']),
    "new wording": (APP, "$50", "$75", ["[under Rope and tackle]\n~ Orders over $75 ship free."]),
    "broken image": (APP, "/rope.svg", "/ropes.svg", ['[image] "Mooring line"', "/ropes.svg"]),
    "pale text": (STYLE, "#555", "#eee", ['[contrast] "Orders over $50', "#eeeeee on", "p.note"]),
    "fixed header": (
        *(STYLE, "header {", "header { position: fixed; inset: 0 0 auto;"),
        ['[covered] "Rope and tackle"', "hidden by header"],
    ),
    "overlap": (
        *(STYLE, ".price {", ".price { margin-top: -42px;"),
        ['[overlap] "Mooring line" and "$24.00"'],
    ),
    "narrow button": (
        *(STYLE, "button {", "button { width: 60px; overflow: hidden; white-space: nowrap;"),
        ['[clipped] "Add to basket"', "at the right"],
    ),
    "wide cards": (
        *(STYLE, "width: 200px", "flex: 0 0 640px"),
        ["[overflow]", "Snatch block", "makes the page scroll sideways"],
    ),
}


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    """The folder of a copy of the app, and the address of its dev server."""
    folder = shutil.copytree(CASES / "vite-app", tmp_path_factory.mktemp("vite") / "app")
    (folder / "node_modules").symlink_to((ROOT / "node_modules").resolve())
    command = [require("node"), "node_modules/vite/bin/vite.js", "--host", "127.0.0.1"]
    log = folder.parent / "log"
    with (
        log.open("wb") as output,
        subprocess.Popen(
            command, cwd=folder, stdin=subprocess.PIPE, stdout=output, stderr=output
        ) as server,
    ):
        try:
            plain = partial(re.sub, r"\x1b\[\d+m", "")
            yield folder, eventually(lambda: re.search(r"http:\S+", plain(log.read_text())), 120)[0]
        finally:
            server.terminate()


@pytest.fixture
def running(app, chromium, tab):
    """The app, freshly loaded: a function that reads it, and one that edits a file."""
    folder, url = app
    edited = set()

    def edit(name, old, new):
        edited.add(name)
        # Vite's watcher drops a change that comes within 50 ms of another, such as the emptying
        # of the file. So the edit waits, and arrives in one step.
        time.sleep(0.1)
        (saved := folder.parent / "saved").write_text((folder / name).read_text().replace(old, new))
        saved.replace(folder / name)

    def is_sound():
        chromium.load(tab, url)
        page = read(errors=True, check=True, wait_text="Snatch block")
        return not (page.errors or page.findings) and "$50" in read().text

    read = partial(read_page, port=chromium.port, tab=tab)
    eventually(is_sound, 120)
    yield read, edit
    chromium.load(tab, "about:blank")
    for name in edited:
        shutil.copyfile(CASES / "vite-app" / name, folder / name)


def once_it_says(read, *expected, **options):
    """Hot updates take a moment."""
    seen = []

    def says_all():
        seen.append(read(**options))
        return all(each in seen[-1].text for each in expected)

    with suppress(AssertionError):
        eventually(says_all)
    assert [each for each in expected if each not in seen[-1].text] == [], seen[-1].text
    return seen[-1]


@pytest.mark.parametrize("name", EDITS)
def test_an_edit_is_diagnosed_in_few_words(name, running):
    (read, edit), (file, old, new, expected) = running, EDITS[name]
    before = read()
    edit(file, old, new)
    page = once_it_says(read, *expected, errors=True, check=True, since=before)
    assert len(page.text) + sum(map(len, page.warnings)) < 1500


def test_an_overlay_is_named_first_and_a_mended_error_is_set_apart(running):
    read, edit = running
    edit(APP, "product.price.", "product.cost.")
    once_it_says(read, "[exception", errors=True)
    time.sleep(HOT_UPDATE_SECONDS)  # An error that is younger may belong to the next update.
    edit(APP, "product.cost.", "product.price.")
    page = once_it_says(read, "No errors since the last hot update.", errors=True)
    assert page.errors[0].stale and "before its last hot update" in read().warnings[0]
    edit(APP, "</h3>", "</h4>")
    assert once_it_says(read, "[overlay]", errors=True).errors[0].kind == "overlay"
    assert read().warnings[0].startswith("the dev server shows an error overlay")
