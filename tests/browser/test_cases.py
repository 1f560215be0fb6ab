"""Each awkward page, through the command."""

import json

import pytest
from support import CASES, zrv

EXPECTED = json.loads((CASES / "pages" / "expected.json").read_text())


@pytest.mark.parametrize("name", EXPECTED)
def test_awkward_page(name, chromium, site):
    case = EXPECTED[name]
    done = zrv("--port", chromium.port, "--url", site.url(name), "--navigate", *case["flags"])
    assert done.returncode == 0, done.stderr
    assert [text for text in case["has"] if text not in done.stdout] == []
    assert [text for text in case["lacks"] if text in done.stdout] == []
