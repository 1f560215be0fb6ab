"""A table keeps its rows and columns, however it is styled and whatever its cells hold."""

import pytest

from zero_vision import read_page

PLANS = (
    "<table><thead><tr><th>Name<th>Free<th>Pro<tbody><tr><td>SSO<td><td>yes<tr><td>Ads<td>yes<td>"
)
CODE = """<table><thead><tr><td>Option<td>Example<td>Since<tbody><tr><td>retry<td><pre>retry:
  wait: 1</pre><td>2.0</table><table><tr><th>Other<th>N<tr><td>a<td>1</table>"""
VIRTUAL = """<title>ready</title><style>th,#s div div{width:100px;padding:0}
table{border-spacing:0}#s>div{display:flex;position:absolute;height:30px}</style>
<div><table><tr><th>Name<th>Note<th>N</table></div>
<div><div id=v style="height:120px;overflow:hidden">
<div id=s style="height:900px;position:relative">
</div></div></div><script>let y = 0;
function draw(by) {
  y = Math.max(0, Math.min(780, y + by));
  s.style.transform = `translateY(${-y}px)`;
  s.innerHTML = [0, 1, 2, 3, 4].map(n => n + Math.floor(y / 30)).filter(n => n < 30).map(n =>
    `<div style="top:${n * 30}px"><div>U${n}</div><div></div><div>${n}</div></div>`).join("");
}
v.onwheel = (event) => draw(event.deltaY); draw(0)</script>"""


@pytest.mark.parametrize(
    "style",
    [
        "table{display:block;overflow:auto}",
        "tbody{display:block;height:99px;overflow:auto}thead,tbody tr{display:table;width:100%}",
        "tr{display:flex}",
        "table{display:grid;grid-template-columns:1fr 1fr 1fr}thead,tbody,tr{display:contents}",
        "table,tbody,tr,td{display:block}",
        "td:empty{opacity:0}",
    ],
)
def test_a_restyled_table_is_a_table(style, chromium, open_tab):
    options = {"port": chromium.port, "tab": open_tab(f"<style>{style}</style>{PLANS}")}
    assert read_page(**options, csv=True).text == "Name,Free,Pro\nSSO,,yes\nAds,yes,"
    assert read_page(**options).text == "Name\tFree\tPro\nSSO\t\tyes\nAds\tyes"


def test_a_transparent_cell_keeps_its_columns(read):
    page = "<table><tr><th>A<th>B<th>C<tr><td colspan=2 style=opacity:0>gone<td>3</table>"
    assert read(page, csv=True).text == "A,B,C\n,,3"


def test_code_in_a_cell_keeps_its_lines_and_its_column(read, fetch):
    for reader in (read, fetch):
        assert reader(CODE, csv=True).text == 'Option,Example,Since\nretry,"retry:\n  wait: 1",2.0'
        assert reader(CODE, table=1).text == (
            "Option\tExample\tSince\nretry\tretry:\n\t  wait: 1\t2.0"
        )
        assert reader(CODE, format="markdown").text.startswith(
            "| Option | Example | Since |\n| --- | --- | --- |\n| retry | retry:<br>"
        )


def test_a_table_in_a_cell_is_counted_after_the_table_around_it(read):
    page = "<table><tr><th>A<th>B<tr><td>1<td><table><tr><td>x<td>y<tr><td>z<td>w</table></table>"
    assert read(page, csv=True).text.startswith("A,B\n1,")
    assert read(page, csv=True, table=2).text == "x,y\nz,w"
    centred = "<table><tr><th>A<th>B<tr><td>1<td><div style=display:table>2</div></table>"
    assert read(centred).text == "A\tB\n1\t2"


def test_blocks_in_the_columns_of_a_lone_header_are_its_rows(chromium, open_app):
    page = read_page(port=chromium.port, tab=open_app(VIRTUAL), scroll=True, csv=True)
    assert page.text.split("\n") == ["Name,Note,N", *(f"U{n},,{n}" for n in range(30))]


@pytest.mark.parametrize("selector", ["tbody", "tbody tr", "tr.due"])
def test_chosen_rows_keep_their_cells_on_one_line(selector, read, fetch):
    page = """<table><thead><tr><th>Item<th>Note<th>Price
    <tbody><tr class=due><td>Rope<td><td>3<tr class=due><td>Tar<td>Hot<td>4</table>"""
    for reader in (read, fetch):
        assert reader(page, selector=selector).text == "Rope\t\t3\nTar\tHot\t4"
    assert fetch(page, selector=selector, csv=True).text == "Rope,,3\nTar,Hot,4"
    assert fetch(page, selector=f"{selector} td:last-child").text == "3\n4"


def test_a_rows_details_lie_under_it_and_the_rows_stay_rows(read, fetch):
    table = """<table><caption>Orders</caption><tr><th>Order<th>Total<tr><td>A<td>9
    <tr><td colspan=2><p>Items<table><tr><td>Rope<td>4<tr><td>Tar<td>5</table><tr><td>B<td>3"""
    lines = [
        "Orders", "Order\tTotal", "A\t9", "  Items", "  Rope\t4", "  Tar\t5", "B\t3",
    ]  # fmt: skip
    for reader in (read, fetch):
        assert [line for line in reader(table).text.split("\n") if line] == lines
    markdown = read(table, format="markdown").text
    assert "| A | 9 |\n\n> Items" in markdown and "> | Tar | 5 |\n\n" in markdown
