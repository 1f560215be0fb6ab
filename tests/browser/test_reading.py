"""A tab gives what a person could read on it, and nothing else."""

import json
import re

import pytest
import yaml

from zero_vision import InputMissingError, UsageError, read_page

FORMATS = [{}, {"format": "markdown"}, {"format": "a11y"}, {"format": "a11y", "verbose": True}]
HIDDEN = """<title>T</title><p>Shown</p>
<p hidden>gone</p><p style="opacity:0">gone</p><p style="font-size:0">gone</p>
<p style="position:absolute;left:-9999px">gone</p><template>gone</template>
<div style="height:0;overflow:hidden"><p>gone</p></div><noscript>gone</noscript>
<span style="position:absolute;width:1px;height:1px;overflow:hidden">gone</span>
<div style="content-visibility:hidden">gone</div><div hidden=until-found>gone</div>
<dialog>gone</dialog><input type=hidden value=gone><input type=password value=gone>
<input autocomplete=current-password value=gone><canvas width=9 height=9>gone</canvas>
<input style="-webkit-text-security:disc" value=gone><!-- gone -->
<iframe hidden srcdoc=gone></iframe><iframe srcdoc="<input type=password value=gone>"></iframe>
<div style="visibility:hidden">gone <b style="visibility:visible">Back</b></div>
"""
FORM = """<label><input type=checkbox checked> Agree</label>
<p><label><input type=radio name=r> No</label> <label><input type=radio name=r id=y> Yes</label>
<p><select aria-label=Size><option>Small<option selected>Large</select>
<input id=i placeholder=Name><input placeholder=City><button disabled>Save</button>
<p><textarea id=t></textarea><div role=switch aria-checked=true>Dark</div>
<script>y.checked = true; i.value = "typed"; t.value = "a\\n  b"</script>"""


def test_hidden_text_and_passwords_are_in_no_format(chromium, open_tab):
    tab = open_tab(HIDDEN)
    for options in [*FORMATS, {"format": "a11y", "selector": "body"}]:
        text = read_page(port=chromium.port, tab=tab, max_chars=0, **options).text
        assert "Shown" in text and "Back" in text
        assert "gone" not in text and "••" not in text


def test_form_values_and_states(chromium, open_tab):
    tab = open_tab(FORM)
    assert read_page(port=chromium.port, tab=tab).text == (
        "[x] Agree\n\n( ) No (x) Yes\n\n[Large] [typed] [placeholder: City] Save (disabled)\n\n"
        "[a\n  b]\n\n[x] Dark"
    )
    for scope in ({}, {"selector": "body"}):
        tree = read_page(port=chromium.port, tab=tab, format="a11y", **scope).text
        assert yaml.safe_load(tree)
        for part in ('checkbox "Agree" [checked]', 'radio "No" [uid', 'option "Large" [selected]'):
            assert part in tree
        assert 'button "Save" [disabled]' in tree and "typed" in tree


def test_words_are_joined_and_parted_as_drawn(read):
    page = read("""<style>.price::before{content:"$"}.icon::after{content:"\\e900"}
    .new::after{content:" (new)" / "alt"}</style>
    <p>up<br>down</p><p><span style="margin-right:9px">one</span><span>two</span></p>
    <p><i style="display:inline-block">H</i><i style="display:inline-block">i</i></p>
    <p class=price>5</p><p class="icon">so&shy;ft&nbsp;hyphen</p><p class=new>Item</p>
    <p style="text-transform:uppercase">loud</p><p><span style="float:left">T</span>he end</p>
    <form><input type=hidden name=nextSibling><input type=hidden name=firstChild>Form</form>
    <svg><title>tip</title><text y=20>Label</text></svg>
    <ol type=a start=2><li>Bee<ul><li>Inner</ul><li>Sea</ol>
    <div style="margin-top:3000px;opacity:0;transition:opacity 1s">Fades in</div>""")
    assert page.text.split("\n\n") == [
        *("up\ndown", "one two", "Hi", "$5", "soft hyphen", "Item (new)", "LOUD", "The end"),
        *("Form\nLabel", "b. Bee\n   - Inner\nc. Sea", "Fades in"),
    ]


def test_markdown(read, site):
    page = read(
        """<h2>Title</h2><p>See <a href="/a b">the <b>docs</b></a>, run <code>a  `b`</code>.</p>
        <ol><li>One<ul><li>Inner</ul><li>Two</ol><blockquote><p>Said<p>More</blockquote>
        <pre><code class="language-py">if x:\n    ```</code></pre><img alt="A cat" src=c.png>
        <table><tr><th colspan=2>Wide<tr><td>1<td>2<br>3</table>
        <a href="#card"><h3>Card</h3><p>Body</p></a>""",
        format="markdown",
    )
    assert page.text.split("\n\n") == [
        "## Title",
        f"See [the **docs**]({site.url('a%20b')}), run `` a `b` ``.",
        "1. One\n   - Inner\n2. Two",
        "> Said\n>\n> More",
        "````py\nif x:\n    ```\n````",
        f"![A cat]({site.url('c.png')})",
        "| Wide | Wide |\n| --- | --- |\n| 1 | 2<br>3 |",
        "### [Card](#card)",
        "Body",
    ]


def test_frames_are_read_in_place_across_sites(chromium, site, open_tab):
    closed = "<div id=h></div><script>h.attachShadow({mode:'closed'}).append('Closed')</script>"
    inner = site.add(f"<p>Inner</p>{closed}")
    middle = site.add(f"<p>Middle</p><iframe src={inner}></iframe>", host="localhost")
    tab = open_tab(f"<p>Top</p><iframe src={middle}></iframe><p>Bottom</p>")
    page = read_page(port=chromium.port, tab=tab)
    assert (page.text.split(), page.warnings) == (
        ["Top", "Middle", "Inner", "Closed", "Bottom"],
        (),
    )
    for options in FORMATS:
        text = read_page(port=chromium.port, tab=tab, max_chars=0, **options).text
        assert text.index("Middle") < text.index("Inner") < text.index("Bottom")


def test_open_shadow_root_inside_a_closed_one(read):
    page = read("""<div id=h><b slot=s>slotted</b><b>unused</b></div><script>
    const root = h.attachShadow({mode: "closed"});
    root.innerHTML = "<p>outer <slot name=s></slot></p><div></div>";
    root.lastChild.attachShadow({mode: "open"}).innerHTML = "<p>inner</p>"</script>""")
    assert page.text == "outer slotted\n\ninner"


def test_accessibility_tree_has_playwrights_shape(read, site):
    page = read(
        "<h1>Hi: there</h1><p>Go <a href=/x>home</a> <b>now</b>!<ul><li>yes</ul>"
        "<input aria-label=Name placeholder=Ann>",
        format="a11y",
    )
    assert yaml.safe_load(page.text) == [
        'heading "Hi: there" [level=1] [uid=e1]',
        {
            "paragraph [uid=e2]": [
                {"text": "Go"},
                {'link "home" [uid=e3]': [{"/url": site.url("x")}]},
                {"text": "now!"},
            ]
        },
        {"list [uid=e4]": [{"listitem [uid=e5]": "yes"}]},
        {'textbox "Name" [uid=e6]': [{"/placeholder": "Ann"}]},
    ]


NAMED = """<header>Top</header><article><header>In</header></article><section aria-label=Part>
<label>Name <input autofocus></label><input placeholder=Hint><input title=Tip></section>
<fieldset disabled><legend>Mail</legend><input type=checkbox id=c><label for=c>Daily</label>
</fieldset><select aria-label=Size><optgroup label=Big><option>L<option disabled>XL</select>
<details open><summary>More</summary>Text</details><a href=#a><img src=x.png alt=Logo></a>
<button><svg width=9 height=9><title>Close</title><rect width=9 height=9 /></svg></button>
<button>x <b style="position:absolute;width:1px;height:1px;overflow:hidden">Dismiss</b></button>
<button aria-labelledby=n>?</button><i id=n hidden>Help</i><svg aria-hidden=true role=img></svg>
<table><caption>Tides</caption><tr><th>Day<th>High<tr><th>Mon<td><a href=/b>4 m</a></table>
<div aria-disabled=true><b role="odd button" tabindex=0>Send</b></div>
<h3 style=display:inline>End</h3>"""


def test_roles_and_names_are_those_of_chromes_own_tree(read):
    # A custom element may have a role that only Chrome knows, so it brings Chrome's tree.
    custom = """<x-y></x-y><script>customElements.define("x-y", class extends HTMLElement {
    constructor() { super(); this.attachInternals().role = "timer" } })</script>"""
    ours, chromes = (
        re.sub(r"page-\d+", "", read(page, format="a11y").text) for page in (NAMED, NAMED + custom)
    )
    *shared, last = chromes.split("\n")
    assert ours.split("\n") == shared and last.startswith("- timer")


def test_verbose_tree_is_chromes_nodes(read):
    nodes = json.loads(read("<h1>Hi</h1>", format="a11y", verbose=True).text)
    assert [n["name"]["value"] for n in nodes if n["role"]["value"] == "heading"] == ["Hi"]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("offscreen-sections.html", "Section 19 body"),
        ("behind-overlay.html", "The article itself"),
        ("deep-nesting.html", "Deepest words"),
    ],
)
def test_accessibility_tree_holds_the_whole_page(name, words, read, site):
    assert words in str(yaml.safe_load(read(site.url(name), format="a11y").text))


def test_selector(chromium, open_tab):
    tab = open_tab(
        "<p>Out</p><div class=a>One <b class=a>two</b></div><p class=b hidden>No</p>"
        "<iframe srcdoc='<p>Out<p class=a>Three'></iframe>"
    )
    assert read_page(port=chromium.port, tab=tab, selector=".a").text == "One two\n\nThree"
    with pytest.raises(InputMissingError, match="nothing visible"):
        read_page(port=chromium.port, tab=tab, selector=".b")
    with pytest.raises(UsageError, match="not a CSS selector"):
        read_page(port=chromium.port, tab=tab, selector="'); document.write('x")


def test_clipped(read):
    words = "far too many words to fit in here"
    page = read(
        f"""<style>div{{width:90px;overflow:hidden;font:16px/20px monospace}}</style>
        <div style="white-space:nowrap;text-overflow:ellipsis"><a href=#>A {words}</a></div>
        <div style="display:-webkit-box;-webkit-box-orient:vertical;-webkit-line-clamp:1">B {words}
        </div><div style="height:20px"><p style="margin:0">C {words}</p></div>
        <div>Wraps {words}</div><div style="line-height:1">Tight</div>
        <div style="overflow:auto;white-space:nowrap">Scrolls {words}</div>
        <div><span style="position:absolute;white-space:nowrap">Escapes {words}</span></div>""",
        clipped=True,
    )
    notes, texts = zip(*(block.split("\n") for block in page.text.split("\n\n")), strict=True)
    assert texts == (f"A {words}", f"B {words}", f"C {words}")
    assert ["ellipsis" in note for note in notes] == [True, True, False]
    assert [note.rpartition("px at the ")[2] for note in notes] == ["right]", "bottom]", "bottom]"]
    assert read("<p>Fits</p>", clipped=True).text.startswith("No clipped text")


def test_control_characters_never_come_through(read):
    page = read(r"<p id=p></p><script>document.title = p.textContent = 'a\x1b[2J\x9b\0b'</script>")
    assert page.text == "a␛[2J\ufffd␀b"
    assert page.title.isprintable()


def test_large_page_is_read_whole(read):
    page = read("<p>a <b>b</b></p>" * 25_000, max_chars=0)
    assert page.text.count("a b") == 25_000


def test_a_young_page_is_given_time_for_its_request(chromium, site):
    data = site.add(b"Arrived", delay=0.8)
    url = site.add(
        f"<p id=p>Loading</p><script>fetch('{data}').then(r => r.text())"
        ".then(text => p.textContent = text)</script>"
    )
    assert read_page(port=chromium.port, url=url, navigate=True).text == "Arrived"


def test_a_page_that_redirects_itself_is_followed(chromium, site):
    arrival = site.add("<p>Arrived</p>", host="localhost")
    url = site.add(f"<script>setTimeout(() => location = '{arrival}', 50)</script>")
    page = read_page(port=chromium.port, url=url, navigate=True, wait_text="Arr?ved")
    assert (page.url, page.text) == (arrival, "Arrived")


def test_a_settled_tab_is_read_without_a_pause(chromium, open_tab, monkeypatch):
    tab = open_tab("<p>Still</p>")
    read_page(port=chromium.port, tab=tab)
    monkeypatch.delattr("zero_vision.browser.session.Session.pause")
    assert read_page(port=chromium.port, tab=tab).text == "Still"


def test_text_that_leaves_no_mark_is_hidden(chromium, open_tab):
    tab = open_tab("""<p>Shown <span style="color:transparent">gone</span>
    <p style="color:#fff;background:#fff">gone<p style="font-size:.01px">gone
    <p style="text-indent:-9999px">gone</p><select><option>One<option hidden>gone</select>
    <nav style="position:fixed;left:100%;width:200px">gone</nav>
    <nav style="position:fixed;left:0;width:200px;translate:-100%">gone</nav>
    <h1 style="color:transparent;background:linear-gradient(red,blue) text"><b>Gradient</b></h1>
    <span style="position:absolute;color:transparent">Layer</span>
    <nav style="position:fixed;right:0;width:200px">Drawer</nav>""")
    for options in FORMATS:
        text = read_page(port=chromium.port, tab=tab, max_chars=0, **options).text
        assert all(word in text for word in ("Shown", "Gradient", "Layer", "Drawer"))
        assert "gone" not in text


def test_css_counters_number_headings_but_not_code(read):
    page = read("""<style>body{counter-reset:part}h2{counter-reset:step}
    h2::before{counter-increment:part;content:counter(part) ". "}
    h3::before{counter-increment:step;content:counter(part) counter(step,lower-alpha) ") "}
    ul{counter-reset:n;list-style:none}li{counter-increment:n}
    li::before{content:counters(n,".");margin-right:9px}
    h4::before{content:counter(part,hebrew) ". "}
    pre b::before{counter-increment:line;content:counter(line) "|"}</style>
    <h2>One</h2><h3>Sub</h3><h2 hidden>No</h2><h2>Two</h2><h3>Sub</h3><h3>Sub</h3>
    <ul><li>A<ul><li>B<li>C</ul><li>D</ul><h4>Other</h4><pre><b>go()</b></pre>""")
    assert [line for line in page.text.splitlines() if line] == [
        *("1. One", "1a) Sub", "2. Two", "2a) Sub", "2b) Sub"),
        *("1 A", "  1.1 B", "  1.2 C", "2 D", "Other", "go()"),
    ]


def test_a_forms_field_may_have_any_name(chromium, open_tab):
    names = ("getAttribute", "matches", "labels", "id", "children")
    tab = open_tab(f"<form>Words{''.join(f'<input type=hidden name={n}>' for n in names)}</form>")
    for options in ({}, {"format": "a11y"}, {"selector": "form"}):
        assert "Words" in read_page(port=chromium.port, tab=tab, **options).text


def test_numbers_and_labels_do_not_run_together(read):
    page = read("""<p>10<sup>3</sup> m<sup>2</sup> on the 1<sup>st</sup>
    <p><b style="margin-right:9px">50%</b><b style="margin-right:9px">off</b><b>(today)</b>""")
    assert page.text == "10^3 m2 on the 1st\n\n50% off (today)"


def test_markdown_has_the_drawn_order_and_no_undrawn_numbers(read):
    page = read(
        "<table><tr><th>Item<tfoot><tr><td>Sum<tbody><tr><td>Tea</table>"
        "<ol style=list-style:none><li>7.1 Paths</ol>",
        format="markdown",
    )
    assert page.text == "| Item |\n| --- |\n| Tea |\n| Sum |\n\n- 7.1 Paths"


def test_the_windows_edge_clips_a_page_that_cannot_scroll_sideways(read):
    headline = f"<h1 style=white-space:nowrap>{'Long ' * 99}</h1><p>Fits"
    cut = read(f"<body style=overflow-x:hidden>{headline}", clipped=True).text
    assert "px at the right]\nLong" in cut and "Fits" not in cut
    assert read(headline, clipped=True).text.startswith("No clipped text")
