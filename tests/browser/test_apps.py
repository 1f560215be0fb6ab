"""Pages on real editors, grids, charts and maths libraries."""

import json
import re

import pytest
from support import CASES

from zero_vision import read_page
from zero_vision.cli.page import command

EXPECTED = json.loads((CASES / "apps" / "expected.json").read_text("utf-8"))
PARTS = {
    "monaco.html": r"only \d+ of about 3\d\d lines of an editor",
    "codemirror.html": r"only \d+ of about 322 lines of an editor",
    "xterm.html": r"only 24 of about 174 lines of a terminal",
    "ag-grid.html": r"only \d+ of 200 rows and \d+ of 14 columns of a grid",
    "tabulator.html": r"only \d+ of about 200 rows of a grid",
}


@pytest.mark.parametrize("name", EXPECTED)
def test_app_page(name, chromium, open_app, capsys):
    case, tab = EXPECTED[name], open_app(name)
    before = read_page(port=chromium.port, tab=tab)
    if name in PARTS:
        (warning,) = before.warnings
        assert re.fullmatch(f"{PARTS[name]} were read; --scroll reads the rest", warning)
        assert "only a part" in read_page(port=chromium.port, tab=tab, find="absent").text

    arguments = ["--port", str(chromium.port), "--tab", tab, *case["flags"]]
    command.main(arguments, standalone_mode=False)
    printed = capsys.readouterr()
    text = re.sub(r"(?<=\S)[ \t]+", " ", printed.out)
    assert re.match("".join(f"(?>.*?{re.escape(part)})" for part in case["has"]), text, re.S)
    assert [part for part in case["lacks"] if part in text] == []
    assert [part for part in case.get("once", []) if text.count(part) != 1] == []
    if name in PARTS:
        assert "zrv:" not in printed.err
        assert read_page(port=chromium.port, tab=tab).text == before.text
