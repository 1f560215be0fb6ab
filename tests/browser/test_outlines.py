"""JSON viewers and flat trees, whose nesting shows only in where their rows start."""

import pytest

ROWS = [(0, "{", ""), (1, "owner:", "{"), (2, "name:", "Ann"), (1, "}", ""), (1, "age:", "31")]
INDENTED = "{\n  owner: {\n    name: Ann\n  }\n  age: 31"
VIEWERS = {
    "nested blocks": """<style>div div{padding-left:20px}b{margin-left:12px}p{margin:0 0 0 5px}
    </style><div class=json-view>{<div><b>owner: {</b><div>name: Ann</div><p>}</p></div>
    <div>age: 31</div></div>""",
    "spacers": "<div class=json-view>"
    + "".join(
        f"<div style=display:flex><i style=width:{depth}em></i><span style=margin-right:1ch>{key}"
        f"</span><span>{value}</span></div>"
        for depth, key, value in ROWS
    ),
    "tables": "<table class=jsoneditor-tree>"
    + "".join(
        f"<tr><td><table style=margin-left:{depth}em><tr><td><button title=Expand></button>"
        f"<td>{key}<td>{value}</table>"
        for depth, key, value in ROWS
    ),
    "preformatted lists": """<div style=white-space:pre><div class=redoc-json>{<ul><li>owner: {\
<ul><li>name: Ann</ul>}<li>age: 31</ul></div></div>""",
}
MONOSPACED = "<style>*{font:16px monospace}</style>"


def flat_tree(attributes=""):
    rows = [("src", 0), ("lib", 1), ("a.py", 2), ("b.py", 1), ("docs", 0)]
    items = (
        f"<div role=treeitem style=display:flex><i style=width:{depth}em></i><span>{name}</span>"
        "</div>"
        for name, depth in rows
    )
    return f"<div role=tree {attributes}>{''.join(items)}</div>"


@pytest.mark.parametrize("name", VIEWERS)
def test_a_json_viewers_keys_lie_under_their_objects(name, read):
    assert read(MONOSPACED + VIEWERS[name]).text == INDENTED
    markdown = read(MONOSPACED + VIEWERS[name], format="markdown").text
    assert markdown == "- {\n  - owner: {\n    - name: Ann\n  - }\n  - age: 31"


@pytest.mark.parametrize("direction", ["ltr", "rtl"])
def test_a_tree_that_states_no_levels_is_indented_as_drawn(direction, read):
    assert read(flat_tree(f"dir={direction}")).text == "src\n  lib\n    a.py\n  b.py\ndocs"


def test_a_field_stays_in_its_row(read):
    page = read(f"""{MONOSPACED}<div class=json-view>a<div style=margin-left:1em>
    <div style=display:flex><div>on:</div><div><input type=checkbox checked></div></div>
    <div style=display:flex><div><input value=key></div><div>7</div></div></div></div>""")
    assert page.text == "a\n  on: [x]\n  [key] 7"


def test_chromes_view_of_xml_keeps_its_nesting(read, site):
    url = site.add(b"<a><b><c>one</c></b><d/></a>", headers={"Content-Type": "text/xml"})
    assert read(url).text.endswith("<a>\n  <b>\n    <c>one</c>\n  </b>\n  <d/>\n</a>")


@pytest.mark.parametrize(
    "inside",
    [
        "<p>Paste<p style=margin-left:5em>Here",
        MONOSPACED + "<div style=white-space:pre><div>{</div><div>  a</div></div>",
        MONOSPACED + "<table><tr><th>Key<th>Type<tr><td>id<td>int</table>",
    ],
    ids=["prose", "code", "a table"],
)
def test_other_things_that_are_named_after_json_read_as_ever(inside, read):
    named, plain = (read(f"<div class={n}>{inside}", format="markdown") for n in ("json", "x"))
    assert named.text == plain.text


def test_a_nested_list_with_no_markers_is_indented(read):
    page = read("<style>li{list-style:none}</style><ul><li>Guide<ul><li>Install</ul><li>API</ul>")
    assert page.text == "Guide\n  Install\nAPI"


def test_a_tree_may_be_known_by_its_class(read):
    tree = flat_tree().replace("role=treeitem", "").replace("role=tree", "class=file-tree")
    assert read(tree).text == "src\n  lib\n    a.py\n  b.py\ndocs"


def test_json_in_a_sentence_or_a_plain_table_is_left_as_it_is(read):
    page = read(
        f"""{MONOSPACED}<p>Send <span class=json><b>[</b>1]</span> now</p>
        <table class=json><tr><td>id<td>7<tr><td>on<td>true</table>""",
    )
    assert page.text == "Send [1] now\n\nid\t7\non\ttrue"


def test_a_viewer_may_fill_a_pre(read):
    page = read("<pre class=json-document>{<ul><li>a: {<ul><li>b: 1</ul>}</ul>}</pre>")
    assert page.text == "{\n  a: {\n    b: 1\n  }\n}"


def test_a_virtual_tree_keeps_its_depths_when_it_is_scrolled(read):
    page = read(
        """<div role=tree><div id=view style="height:200px;overflow:auto">
    <div id=room style="height:1200px;position:relative"></div></div></div><script>
    const row = (n) => `<div role=treeitem style="position:absolute;top:${n * 20}px;height:20px;
      padding-left:${n % 3}em">n${n}</div>`;
    (view.onscroll = () => {
      const first = Math.min(Math.floor(view.scrollTop / 20), 48);
      room.innerHTML = Array.from({ length: 12 }, (_, n) => row(first + n)).join("");
    })()</script>""",
        scroll=True,
    )
    assert page.text.split("\n") == [f"{'  ' * (n % 3)}n{n}" for n in range(60)]
