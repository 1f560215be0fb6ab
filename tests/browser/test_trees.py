"""A tree's items are indented by their depth, however its elements nest."""

import pytest

TREES = {
    "nested lists": """<style>li{list-style:none}</style><ul role=tree><li role=none>
    <a role=treeitem>src</a><ul role=group><li role=none><a role=treeitem>lib</a><ul role=group>
    <li role=none><a role=treeitem>a.py</a></ul><li role=none><a role=treeitem>b.py</a></ul>
    <li role=none><a role=treeitem>docs</a></ul>""",
    "nested items": """<div role=tree><div role=treeitem>src<div role=group><div role=treeitem>lib
    <div role=group><div role=treeitem>a.py</div></div></div><div role=treeitem>b.py</div></div>
    </div><div role=treeitem>docs</div></div>""",
    "groups beside items": """<div role=tree><div role=treeitem>src</div><div role=group>
    <div role=treeitem>lib</div><div role=group><div role=treeitem>a.py</div></div>
    <div role=treeitem>b.py</div></div><div role=treeitem>docs</div></div>""",
    "levels": "<div role=tree>"
    + "".join(
        f"<div role=treeitem aria-level={level}><div>{name}</div></div>"
        for name, level in [("src", 1), ("lib", 2), ("a.py", 3), ("b.py", 2), ("docs", 1)]
    ),
}


@pytest.mark.parametrize("name", TREES)
def test_depth_shows(name, read, fetch):
    assert read(TREES[name]).text == "src\n  lib\n    a.py\n  b.py\ndocs"
    for reader in (read, fetch):
        markdown = reader(TREES[name], format="markdown").text
        assert markdown == "- src\n  - lib\n    - a.py\n  - b.py\n- docs"


def test_a_list_in_an_item_with_no_text_of_its_own_is_not_indented(read):
    tree = "<style>li{list-style:none}</style><ul role=tree><li><ul><li>A<li>B</ul></ul>"
    assert read(tree).text == "A\nB"


def test_an_absurd_level_is_bounded(fetch):
    items = "".join(f"<p role=treeitem aria-level={n}>A" for n in (-9_999_999, 1, 9_999_999))
    assert len(fetch(f"<div role=tree>{items}").text) < 100


def test_an_items_checkbox_stays_with_its_label_and_goes_to_no_other(read):
    page = read("""<div role=tree><div role=treeitem><div><input type=checkbox checked></div>
    <div>Rope</div></div><div role=treeitem><input type=checkbox></div>
    <div role=treeitem>Tar</div></div>""")
    assert page.text == "[x] Rope\n[ ]\nTar"


@pytest.mark.parametrize("level", ["aria-level={}", "class=ant-table-row-level-{}"])
def test_a_tree_tables_rows_are_indented_except_in_csv(level, read):
    rows = [("src", 1), ("lib", 2), ("a.py", 3), ("docs", 1)]
    table = "<table><tr><th>Name<th>Size" + "".join(
        f"<tr {level.format(depth)}><td>{name}<td>7" for name, depth in rows
    )
    assert read(table).text == "Name\tSize\nsrc\t7\n  lib\t7\n    a.py\t7\ndocs\t7"
    assert "\nlib,7\n" in read(table, csv=True).text


def test_the_level_of_a_logs_row_is_no_depth(read):
    table = "<table><tr class=log-level-1><td>a<td>1<tr class=level-3><td>b<td>2"
    assert read(table).text == "a\t1\nb\t2"


def test_an_item_that_draws_no_checkbox_has_no_mark(read):
    page = read("""<div role=tree><div role=treeitem aria-checked=false>Rope</div>
    <div role=treeitem aria-checked=false><i class=checkbox></i>Tar</div></div>""")
    assert page.text == "Rope\n[ ] Tar"
