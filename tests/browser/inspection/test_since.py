"""`--since`, and `changes` in MCP."""

import json

import pytest
from mcp_client import hosting
from support import zrv

from zero_vision import UnreadableError, UsageError, read_page

BEFORE = "<h1>Café</h1><p>Open daily<h2>Basket</h2><p>Two teas<p>Total: 6.00<h2>Help</h2><p>Call us"
AFTER = (
    "<h1>Café</h1><p>Open daily<p>Now hiring<h2>Basket</h2><p>Two teas<p>Total: 7.50<h2>Help</h2>"
)
TOLD = (
    "[under Café]\n+ Now hiring\n[under Basket]\n~ Total: 7.50\n  was: Total: 6.00\n"
    "[under Help]\n- Call us"
)


@pytest.fixture
def edit(show, project):
    """Serve other markup at the same address, and load it again."""
    return lambda markup: show(project.add(markup, name="shop.html"))


def test_the_command_compares_with_plain_or_json_output(edit, chromium, tab, tmp_path):
    edit(BEFORE)
    target = "--port", chromium.port, "--tab", tab
    plain = zrv(*target)
    saved = {
        "plain": plain.stdout.encode(),
        "json": zrv(*target, "--json").stdout.encode(),
        "with stderr": (plain.stderr + plain.stdout).encode(),
        "Notepad": plain.stdout.replace("\n", "\r\n").encode("utf-8-sig"),
        "PowerShell": plain.stdout.replace("\n", "\r\n").encode("utf-16"),
    }
    read = edit(AFTER)
    for name, data in saved.items():
        (tmp_path / name).write_bytes(data)
        assert read(since=tmp_path / name).text == TOLD, name
    changes = json.loads(zrv(*target, "--since", tmp_path / "plain", "--json").stdout)["changes"]
    assert changes[1] == {
        **{"kind": "changed", "text": "Total: 7.50"},
        **{"before": "Total: 6.00", "heading": "Basket"},
    }
    assert zrv(*target, "--since", tmp_path / "none").returncode == 2


@pytest.mark.parametrize("format", ["text", "markdown", "a11y"])
def test_the_library_compares_with_a_page_in_its_format(edit, format):
    earlier = edit(BEFORE)(format=format)
    same = edit(BEFORE)(since=earlier)
    assert (same.changes, same.text) == ((), "No changes: the page reads as it did.")
    read = edit(AFTER)
    assert [each.kind for each in read(since=earlier).changes] == ["added", "changed", "removed"]
    with pytest.raises(UsageError, match="a plain read"):
        read(since=same)


def test_an_earlier_read_that_was_cut_is_compared_as_far_as_it_goes(edit):
    lines = [f"<p>Line number {n}" for n in range(100)]
    earlier = edit("".join(lines))(max_chars=200)
    page = edit("".join([*lines[:3], "<p>Inserted", *lines[3:]]))(since=earlier)
    assert page.text == "+ Inserted" and "only that much was compared" in page.warnings[0]


def test_an_empty_file_brings_a_warning(edit, tmp_path):
    (tmp_path / "saved").touch()
    assert "the saved file is empty" in edit(BEFORE)(since=tmp_path / "saved").warnings[0]


@pytest.mark.parametrize("data", [b"\x89PNG\xff", b'{"ok": true, "text": "cut of'])
def test_a_file_that_is_no_saved_page_is_refused(data, tmp_path):
    (tmp_path / "saved").write_bytes(data)
    with pytest.raises(UnreadableError, match="save the"):
        read_page(since=tmp_path / "saved")


@pytest.mark.parametrize(
    "own",
    [
        '{"ok":true,"jobs":N}',
        '{"ok": true, "text": "N jobs"}',
        '{"ok":false,"error":"N jobs failed"}',
        '{"ok":true,"jobs":N}\n{"ok":true}',
        '{"ok": true, "jobs": N, ...} is the reply',
    ],
)
def test_a_pages_own_json_is_compared_as_text(own, edit, tmp_path):
    (tmp_path / "saved").write_text(edit(f"<pre>{own.replace('N', '3')}")().text + "\n")
    (change,) = edit(f"<pre>{own.replace('N', '4')}")(since=tmp_path / "saved").changes
    assert "3" in change.before and "4" in change.text


@pytest.mark.parametrize(
    "saved",
    [
        '{"ok": false, "error": "no Chrome", "code": "NO_CHROME"}',
        '{"ok": true, "tabs": []}',
        '{"ok": true, "engine": "screen", "text": "Total", "ms": 5}',
    ],
)
def test_the_json_of_a_failure_or_of_another_command_is_refused(saved, tmp_path):
    (tmp_path / "saved").write_text(saved)
    with pytest.raises(UsageError, match="a plain read"):
        read_page(since=tmp_path / "saved")


def test_a_server_compares_with_its_last_read_of_the_tab(edit, chromium, tab):
    with hosting("--port", chromium.port, "--max-chars", 2000) as host:
        edit(BEFORE)
        first = host.text("peek_page", targetId=tab, changes=True)
        assert "Open daily" in first and "this is the whole page" in first
        edit(AFTER)
        host.text("peek_page", targetId=tab, find="Total")
        assert host.text("peek_page", targetId=tab, changes=True).endswith(TOLD)
        assert host.json("peek_page", targetId=tab, changes=True)["changes"] == []
        edit(AFTER + "".join(f"<p>Review number {n}" for n in range(100)) + "<script>no()</script>")
        pieces = list(host.pieces("peek_page", targetId=tab, changes=True, json=True))
        added = [each["text"] for piece in pieces for each in json.loads(piece)["changes"]]
        assert added == [f"Review number {n}" for n in range(100)]
        assert max(map(len, pieces)) <= 2000 and "see `errors`" in pieces[0]
        everything = host.json("peek_page", targetId=tab, changes=True, errors=True, check=True)
        assert [len(everything[name]) for name in ("errors", "findings", "changes")] == [1, 0, 0]
        assert host.json("peek_page", targetId=tab, find="hiring", boxes=True)["matches"]


def test_a_read_with_closed_parts_is_another_scope(edit, chromium, tab):
    edit("<details><summary>Billing</summary>Card ending 4242</details>")
    with hosting("--port", chromium.port) as host:
        for collapsed in (False, True):
            host.text("peek_page", targetId=tab, collapsed=collapsed)
        for collapsed in (False, True):
            page = host.json("peek_page", targetId=tab, collapsed=collapsed, changes=True)
            assert page["changes"] == []
