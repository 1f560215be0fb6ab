"""Texts join and part as they are drawn, with their markers and marks."""

import pytest

from zero_vision import read_page

NUMBERS = {
    "<del>10</del><ins>12</ins>": "10 12",
    "<del>cat</del><ins>dog</ins>": "cat dog",
    "<b>$4</b><s>$5</s>": "$4 $5",
    "101<sub>2</sub>": "101_2",
    "2<sup>n</sup> 2<sup>n+1</sup>": "2^n 2^(n+1)",
    "10<sup>3</sup>5": "10^3 5",
    "C<sub>6</sub>H<sub>12</sub> 2<sup>nd</sup> 1<b>0</b>": "C6H12 2nd 10",
}
RADIO = """<label><x-radio checked></x-radio>Cats</label><label><x-radio id=b></x-radio>Dogs</label>
<script>customElements.define("x-radio", class extends HTMLElement {
  connectedCallback() {
    Object.assign(this.attachInternals(), {role: "radio", ariaChecked: String(!!this.id)})
  }
})</script>"""
GROUPS = """<title>ready</title><div id=v style="height:100px;overflow:auto;position:relative">
<div id=h style="position:sticky;top:0"></div>
<div id=s style="position:absolute;top:0;height:600px;width:99px"></div></div><script>
const name = n => n % 10 ? `Item ${n}` : `Group ${n / 10}`;
(v.onscroll = () => {
  const first = Math.floor(v.scrollTop / 20);
  h.innerHTML = `<div>${name(first - first % 10)}</div>`;
  s.innerHTML = [0, 1, 2, 3, 4, 5].map(n => n + first).filter(n => n && n < 30).map(n =>
    `<div style="position:absolute;top:${n * 20}px;height:20px">${name(n)}</div>`).join("");
})()</script>"""


def test_neighbouring_numbers_do_not_join(read, fetch):
    for reader in (read, fetch):
        assert reader("<p>".join(NUMBERS)).text.split("\n\n") == list(NUMBERS.values())
    page = read("""<p>5<span style=vertical-align:super;font-size:70%>2</span>
    <p>7<span style=vertical-align:sub;font-size:70%>8</span><p>3<small>5</small>
    <p><span style=text-decoration:line-through>9</span>8<pre>x = 1<del>0</del>0</pre>""")
    assert page.text.split("\n\n") == ["5^2", "7_8", "35", "9 8", "x = 100"]


def test_flex_items_are_one_line_where_they_are_drawn_as_one(read):
    page = read("""<style>div,code>b{display:flex}u{display:inline-flex}</style>
    <pre><code><b><i>if</i><i> x</i><i>:\n</i></b><b><i>  go</i><i>(1)</i></b></code></pre>
    <p><u><i>-</i> <i>42</i> <i>.50</i></u> USD, <u style=gap:9px><i>5</i><i>-3</i></u> more</p>
    <div><i>$</i><i>1</i><i>,299</i></div><div style=gap:9px><i>Home</i><i>Blog</i></div>""")
    assert page.text == "if x:\n  go(1)\n\n-42.50 USD, 5 -3 more\n\n$1,299\nHome\nBlog"


def test_a_marker_is_what_is_drawn(chromium, open_tab):
    tab = open_tab("""<style>.no ::marker{content:"✗ "}
    .steps li::marker{content:"Step " counter(list-item) ": "}
    h2::before{content:counter(c,upper-roman) "/" counter(c,lower-alpha) " "}</style>
    <ul style="list-style-type:'✓ '"><li>API</ul><ul class=no><li>SSO</ul>
    <ul style="list-style-type:'• '"><li>Dot</ul><ol class=steps start=2><li>Mix<li>Bake</ol>
    <h2 style="counter-reset:c 49">Law</h2>""")
    text, markdown = (
        read_page(port=chromium.port, tab=tab, format=format).text.replace("\n\n", "\n")
        for format in ("text", "markdown")
    )
    assert text == "✓ API\n✗ SSO\n- Dot\nStep 2: Mix\nStep 3: Bake\nXLIX/aw Law"
    assert markdown.startswith("- ✓ API\n- ✗ SSO\n- Dot\n- Step 2: Mix\n")


@pytest.mark.parametrize("format", ["text", "markdown"])
def test_a_chosen_item_keeps_its_number(format, read, fetch):
    page = "<ol start=3><li>a<ol><li>in</ol><li class=x>b</ol><ol reversed><li class=x>c<li>d</ol>"
    for reader in (read, fetch):
        assert reader(page, selector=".x", format=format).text.split() == ["4.", "b", "2.", "c"]


def test_a_toggle_has_one_mark_and_its_label(read):
    page = read("""<style>.tab{appearance:none}.tab::after{content:attr(aria-label)}</style>
    <p><input type=radio class=tab aria-label=Monthly><input type=radio aria-label=Unseen checked>
    </p><div role=treeitem aria-checked=true><b role=checkbox aria-checked=true></b>Root
    <div role=treeitem aria-checked=true><input type=checkbox checked>Leaf</div></div>""")
    assert page.text == "( ) Monthly (x)\n\n[x] Root\n[x] Leaf"


def test_a_custom_radio_has_the_state_that_it_tells_chrome(read):
    assert read(RADIO).text == "( ) Cats (x) Dogs"


def test_a_diagram_is_not_paired_like_a_chart_and_its_lines_are_parted(read):
    page = read("""<svg aria-roledescription=sequence text-anchor=middle>
    <text x=50 y=40>1</text><text x=150 y=60>2</text><text x=50 y=90>Ann</text>
    <text x=150 y=90>Bob</text><text xml:space=preserve
    ><tspan x=250 y=20>wait</tspan><tspan x=250 y=34>mo</tspan><tspan>re</tspan></text></svg>""")
    assert page.text.split("\n") == ["1", "2", "Ann", "Bob", "wait more"]


def test_a_pinned_group_header_does_not_repeat_the_groups(chromium, open_app):
    page = read_page(port=chromium.port, tab=open_app(GROUPS), scroll=True)
    names = [f"Item {n}" if n % 10 else f"Group {n // 10}" for n in range(30)]
    assert page.text.split("\n") == names


def test_mathlive_stacks_from_the_bottom_up(read):
    def stack(name, *layers):
        inside = "".join(f"<span><span>{layer}</span></span>" for layer in layers)
        table = f"<span class=ML__vlist-t><span class=ML__vlist>{inside}</span></span>"
        return f"<span class=ML__{name}>{table}</span>"

    half = stack("mfrac", "2", "", "1").replace("<span></span>", "<i class=ML__frac-line></i>")
    power = stack("msubsup", "<i>2</i><i>3</i>")
    assert read(f"<span class=ML__latex>{half}<i>+</i><i>x</i>{power}</span>").text == "1/2 + x^23"


@pytest.mark.parametrize(
    "custom", ["", "<x-y></x-y><script>customElements.define('x-y', class extends HTMLElement {})"]
)
def test_numbers_do_not_join_in_the_accessibility_tree(custom, read):
    page = "<p>10<sup>3</sup>, 2<sup>n+1</sup>, 1<sup>st</sup></p><button><s>10</s>12</button>"
    text = read(f"{page}{custom}</script>", format="a11y").text
    assert "10^3, 2^(n+1), 1st" in text and 'button "10 12"' in text


def test_a_lettered_power_stays_apart_beside_a_custom_element(read):
    custom = "<x-y></x-y><script>customElements.define('x-y', class extends HTMLElement {})"
    assert "2^n" in read(f"<p>2<sup>n</sup></p>{custom}</script>", format="a11y").text


def test_a_pictures_title_names_its_link(read):
    assert read("<a href=/><img title=Home width=9>", format="a11y").text.startswith(
        '- link "Home"'
    )
