"""Order, controls, formulas, tables and closed parts, as a person sees them."""

import pytest
from support import zrv

from zero_vision import InputMissingError, UnreadableError, UsageError, read_page

HALF = "<p>Add <math><mfrac><mn>1</mn><mn>2</mn></mfrac></math> cup</p>"
TABLES = """<table><tr><th>A<th>B<tr><td>1<td>2</table>
<table><tr><th>Item<th>Sum</table><table><tr><td>Tea, green<td>-5<tr><td>=1+1<td><img alt=Paid>
</table>"""
CLOSED = """<details><summary>More</summary>Fine print<input type=password value=gone></details>
<button role=tab aria-selected=false aria-controls=p>Bills</button>
<div role=tabpanel id=p aria-label=Bills hidden>Card<p hidden>gone</p></div>
<p><select><option>One<option>Two</select><p hidden>gone"""


def test_order_follows_the_screen(read):
    page = read("""<div style=display:flex><p style=order:2>2<p>1</div>
    <div style="display:flex;flex-direction:column-reverse"><p>4<p>3</div>
    <div style=display:grid><p style=grid-area:1/2>6<p style=grid-area:1/1>5</div>
    <div style="position:relative;height:99px"><p style="position:absolute;translate:0 40px">8
    <p style=position:absolute>7</div>
    <div style=position:relative><i style=position:absolute;top:9px>9</i>
    <i style=position:absolute;top:8px>10</i></div>""")
    assert page.text.split() == [str(number) for number in range(1, 11)]


def test_drawn_controls_give_their_state_in_every_format(chromium, open_tab):
    tab = open_tab("""<label style=display:flex><input type=checkbox hidden checked><b>Mail</b>
    </label>
    <div style=display:flex><button role=switch aria-checked=false id=s></button>
    <label for=s>Dark</label></div><div role=slider aria-valuenow=37 aria-label=Size></div>""")

    def text(format):
        return read_page(port=chromium.port, tab=tab, format=format).text

    assert text("text") == "[x] Mail\n[ ] Dark\n[37]"
    assert text("markdown").replace("\\", "") == "[x] **Mail**\n\n[ ] Dark\n\n[37]"
    assert 'checkbox "Mail" [checked]' in text("a11y") and '"37"' in text("a11y")


def test_mathml_reads_alike_in_a_tab_and_over_http(read, fetch):
    for reader in (read, fetch):
        assert reader(HALF).text == "Add 1/2 cup"
        assert reader(HALF, format="markdown").text == r"Add $\frac{1}{2}$ cup"


def test_one_table(chromium, site, fetch):
    done = zrv(
        "--port", chromium.port, "--url", site.add(TABLES), "--navigate", "--table=2", "--csv"
    )
    assert done.stdout == 'Item,Sum\n"Tea, green",-5\n\'=1+1,Paid\n'
    assert fetch(TABLES, csv=True).text == "A,B\n1,2"
    assert fetch(TABLES, table=1, format="markdown").text == "| A | B |\n| --- | --- |\n| 1 | 2 |"
    with pytest.raises(InputMissingError, match="has 2 tables"):
        fetch(TABLES, table=3)
    for wrong in ({"table": 0}, {"csv": True, "format": "markdown"}, {"table": 1, "outline": True}):
        with pytest.raises(UsageError):
            fetch(TABLES, **wrong)


def test_closed_parts_are_marked_and_hold_no_password(read, fetch):
    for reader in (read, fetch):
        assert [line for line in reader(CLOSED, collapsed=True).text.split("\n") if line] == [
            *("More", "[collapsed]", "Fine print [password]", "[end of collapsed]"),
            *("Bills", "[collapsed: Bills]", "Card", "[end of collapsed]"),
            "[One] [collapsed: Two]",
        ]


@pytest.mark.parametrize("way", ["fetch", "navigate"])
def test_an_error_page_is_read_only_when_asked_for(way, chromium, site):
    options = {"port": chromium.port, way: True}
    for body, text in (("<pre>KeyError: 'id'</pre>", "KeyError: 'id'"), (b"", "")):
        url = site.add(body, status=500)
        with pytest.raises(UnreadableError, match=r"HTTP 500.*--any-status"):
            read_page(url=url, **options)
        page = read_page(url=url, any_status=True, **options)
        assert (page.text, page.to_dict()["status"]) == (text, 500)


def test_line_numbers_and_the_names_of_icons_are_not_text(read):
    page = read("""<pre><i style=user-select:none>1</i>x = <i>2</i></pre>
    <p><span style="font-family:'Material Icons'">arrow_right</span>More</p>""")
    assert page.text == "x = 2\n\nMore"


def test_an_outlined_chart_value_comes_once(read):
    bars = "".join(
        f"<text x={x} y=90 text-anchor=middle>{name}</text><text x={x} y={y} text-anchor=middle>"
        f"<tspan stroke=white>{y}<tspan x={x}>&#8203;</tspan></tspan>{y}</text>"
        for name, x, y in (("Oak", 50, 41), ("Elm", 150, 18))
    )
    assert read(f"<svg>{bars}</svg>").text == "Oak: 41\nElm: 18"


def test_values_on_lines_are_named_by_a_legend_in_html(read):
    points = (("red", 50, 41), ("red", 150, 18), ("blue", 50, 12), ("blue", 150, 55))
    marks = "".join(
        f"<circle cx={x} cy={150 - 2 * value} r=3 fill={colour} />"
        f"<text x={x} y={143 - 2 * value}>{value}</text>"
        for colour, x, value in points
    )
    legend = "".join(
        f"<svg width=10 height=10><rect width=10 height=10 fill={colour} /></svg><i>{name}</i>"
        for colour, name in (("red", "North"), ("blue", "South"))
    )
    page = read(f"""<div><svg height=180 text-anchor=middle>{marks}<text x=50 y=170>Oak</text>
    <text x=150 y=170>Elm</text></svg><div class=legend>{legend}</div></div>""")
    assert page.text.startswith("Oak: 12 (South), 41 (North)\nElm: 18 (North), 55 (South)")


def test_a_state_follows_its_label_and_never_stands_alone(read):
    page = read("<div role=tab aria-selected=true><p>One</div><button disabled><svg /></button>")
    assert page.text == "One (selected)"


def test_a_rating_that_is_only_stars_gives_its_label(read):
    stars = "<svg width=16 height=16><circle r=8 /></svg>" * 5
    page = read(f"""<p>Kettle<span role=img aria-label="4.5 out of 5">{stars}</span>(12)
    <p><svg role=img aria-label="3 stars" width=80 height=16></svg>
    <p><span role=img aria-label="2 out of 5">★★☆☆☆</span>
    <p><span role=img aria-label="Our logo">{stars}</span>
    <p><span role=img aria-label="1 out of 5" style=visibility:hidden>{stars}</span>
    <div role=img aria-label="Slide 1 of 5" style=height:200px></div>""")
    assert page.text.split("\n\n") == ["Kettle 4.5 out of 5 (12)", "3 stars", "★★☆☆☆"]
