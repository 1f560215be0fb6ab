"""Reading over plain HTTP, and the scopes and searches that need no browser."""

import gzip
import time

import pytest
import yaml

from zero_vision import UnreadableError, UsageError, read_page

SENTENCES = [
    f"The council voted on item {n} after a long debate, and the mayor said that the {thing} "
    "would be finished before the winter, although several members doubted it."
    for n, thing in enumerate(["bridge", "library", "harbour wall", "school", "tram line"])
]
NEWS = f"""<nav><a href=/>Home</a> <a href=/w>World</a></nav><article><h1>Works approved</h1>
<p>{SENTENCES[0]}<p>{SENTENCES[1]}<h2>Costs</h2><p>{SENTENCES[2]}<p>Nobody left.
<p hidden>Unseen words<pre>a  = 1\n  b</pre><p>{SENTENCES[3]}<p>{SENTENCES[4]}</article>
<aside class=related><h2>Costs</h2><a href=/x>Another story that you may like to read</a></aside>
<footer>Copyright and all of the small print</footer>"""


@pytest.mark.parametrize(
    "name", ["split-words", "code-spaces", "hidden-text", "merged-cells", "password"]
)
def test_fetch_gives_what_the_browser_gives(name, site, read):
    url = site.url(f"{name}.html")
    fetched = read_page(url=url, fetch=True, format="markdown")
    assert (fetched.source, fetched.title, fetched.target_id) == ("fetch", name, None)
    assert fetched.text == read(url, format="markdown").text


def test_style_sheets_hide_text(fetch):
    sheet = "<style>.a,.b{display:none} @media (min-width:9px){.b{display:block}.c{display:none}}"
    assert fetch(f"{sheet}</style><p class=a>A<p class=b>B<p class=c>C").text == "B\n\nC"


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        ("<p>café €".encode("cp1252"), "text/html; charset=windows-1252"),
        ("<p>café €".encode("cp1252"), "text/html; charset=ISO-8859-1"),
        ("<meta charset=windows-1252><p>café €".encode("cp1252"), "text/html"),
        ("<p>café €".encode("utf-16"), "text/html"),
        ("<p>café €".encode("utf-8-sig"), "text/html; charset=no-such"),
        ("café €".encode(), "text/plain"),
    ],
)
def test_encodings(body, kind, site):
    url = site.add(body, headers={"Content-Type": kind})
    assert read_page(url=url, fetch=True).text == "café €"


@pytest.mark.parametrize(
    ("label", "codec", "text"),
    [
        ("iso-8859-1", "cp1252", "“Half” – €5"),
        ("us-ascii", "cp1252", "café"),
        ("shift_jis", "cp932", "①髙橋"),
        ("x-sjis", "cp932", "日本語"),
        ("gb2312", "gb18030", "朱镕基 𠮷"),
        ("euc-kr", "cp949", "똠방각하"),
        ("utf-16", "utf-8", "café"),
    ],
)
@pytest.mark.parametrize("lead", ["", f"<!-- <meta charset=koi8-r> {'licence ' * 300}-->"])
def test_a_named_encoding_means_what_it_does_to_a_browser(label, codec, text, lead, fetch):
    meta = f'<meta http-equiv="Content-Type" content="text/html; charset={label}">'
    page = fetch(f"{lead}{meta}<p>{text}".encode(codec))
    assert (page.text, page.warnings) == (text, ())


@pytest.mark.parametrize(
    ("kind", "text", "codec"),
    [
        ("", "if a < b:\n    vector<int> c", "utf-8"),
        ("application/octet-stream", "name: café\n  size: 2", "utf-8"),
        ("application/toml", "size = 2", "utf-8"),
        ("text/markdown", "Write <meta charset=latin1> for café", "utf-8"),
        ("application/rss+xml", '<?xml version="1.0" encoding="ISO-8859-1"?><t>café</t>', "cp1252"),
    ],
)
def test_a_text_file_is_given_as_it_is(kind, text, codec, site):
    url = site.add(text.encode(codec), headers={"Content-Type": kind})
    assert read_page(url=url, fetch=True).text == text


@pytest.mark.parametrize("kind", ["", "text/html", "text/plain", "application/octet-stream"])
def test_binary_data_is_not_given_as_text(kind, site):
    url = site.add(gzip.compress(NEWS.encode(), mtime=0), headers={"Content-Type": kind})
    with pytest.raises(UnreadableError, match="binary data"):
        read_page(url=url, fetch=True)


def test_xhtml_closes_its_empty_elements(site):
    body = b'<html><script src="a.js"/><p><a href="/x"/>One<br/>two <![CDATA[a<b]]></p></html>'
    url = site.add(body, headers={"Content-Type": "application/xhtml+xml"})
    assert read_page(url=url, fetch=True).text == "One\ntwo a<b"


def test_links_resolve_against_the_final_address(site):
    site.add("<a href=next>Next</a>", name="docs/start")
    url = site.add(b"", status=302, headers={"Location": "/docs/start"})
    page = read_page(url=url, fetch=True, format="a11y")
    assert page.url == site.url("docs/start")
    assert yaml.safe_load(page.text) == [
        {'link "Next" [uid=e1]': [{"/url": site.url("docs/next")}]}
    ]


def test_app_shell(fetch):
    with pytest.raises(UsageError, match="open it in debug Chrome"):
        fetch("<noscript>Enable JavaScript</noscript><div id=root></div><script src=a.js></script>")
    assert fetch("<p>Short but real</p><script>track()</script>").text == "Short but real"


def test_limits_and_failures(site, monkeypatch):
    def drip(handler):
        for _ in range(200):
            handler.wfile.write(b"x")
            time.sleep(0.05)

    def refusal(url):
        with pytest.raises(UnreadableError) as caught:
            read_page(url=url, fetch=True)
        return str(caught.value)

    bomb = gzip.compress(b" " * 30_000_000)
    assert "limit of 10 MB" in refusal(site.add(bomb, headers={"Content-Encoding": "gzip"}))
    assert "redirects" in refusal(site.add(b"", name="o", status=302, headers={"Location": "/o"}))
    assert "did not load" in refusal(site.add(b"", status=302, headers={"Location": "file:///a"}))
    assert "HTTP 500" in refusal(site.add("Oops", status=500))
    assert "not a page" in refusal(site.add(b"PK", headers={"Content-Type": "application/zip"}))
    monkeypatch.setattr("zero_vision.browser.fetch.TOTAL_SECONDS", 0.3)
    assert "took over" in refusal(site.add(drip))


def test_main_keeps_the_article_with_its_structure(fetch, read):
    first, second, third, fourth, fifth = SENTENCES
    blocks = ["# Works approved", first, second, "## Costs", third, "Nobody left."]
    expected = "\n\n".join([*blocks, "```\na  = 1\n  b\n```", fourth, fifth])
    assert fetch(NEWS, main=True, format="markdown").text == expected
    assert read(NEWS, main=True, format="markdown").text == expected


def test_main_has_no_holes(fetch):
    repeated = "Returns the value that the cell holds."
    entries = "".join(
        f"<div class=entry><p>{sentence}</p><p>{repeated}</p><p>Cheap.</p></div>"
        for sentence in SENTENCES
    )
    text = fetch(f"<article>{entries}<p>{SENTENCES[0][::-1]}</p></article>", main=True).text
    assert (text.count(repeated), text.count("Cheap.")) == (len(SENTENCES), len(SENTENCES))
    assert text.endswith(SENTENCES[0][::-1])


def test_outline_leaves_out_permalink_signs(fetch):
    markup = "<h1>Files<a href=#f>¶</a></h1><h2>Using C#</h2><h2>Modes <a href=#m>#</a></h2>"
    titles = [line.split("# ", 1)[1] for line in fetch(markup, outline=True).text.split("\n")]
    assert titles == ["Files", "Using C#", "Modes"]


@pytest.mark.parametrize("format", ["text", "markdown", "a11y"])
def test_offsets_from_find_and_outline_lead_to_their_text(format, site):
    def read(**options):
        return read_page(url=site.url("long-page.html"), fetch=True, format=format, **options).text

    label, passage = read(find="RETRY  limit").split("\n")
    offset, title = label.removeprefix("[offset ").split("] ")
    assert title == "Method 1999" and read(offset=int(offset)).startswith(passage)
    offset = read(outline=True).split("\n")[5].removeprefix("[offset ").split("]")[0]
    assert "Method 5" in read(offset=int(offset)).split("\n")[0]


def test_find_sees_through_markdown_and_shortens_long_lines(fetch):
    markup = f"<p>{'word ' * 500}set <a href=/x>max_*</a> <b>now</b> {'word ' * 500}"
    found = fetch(markup, find="set max_* now", format="markdown").text
    assert "**now**" in found and len(found) < 800 and found.endswith("…")
    assert fetch(markup, find="absent").text.startswith("No match")


def test_extreme_markup_stays_small(fetch):
    assert (
        fetch("<ul><li><blockquote><b>" * 3000 + "Deep", format="markdown").text.count("Deep") == 1
    )
    assert "Deep" in fetch("<table><tr><td>" * 2000 + "Deep", format="a11y", max_chars=0).text
    spans = "<table>" + "<tr><td colspan=1000 rowspan=60000>x" * 2000
    assert fetch(spans, format="markdown").total_chars < 100_000


@pytest.mark.parametrize("phrase", ["it's", 'a "café"', "cafe\u0301", "2020-2021", "thé"])
def test_find_takes_typed_quotes_dashes_and_accents(phrase, fetch):
    line = "It’s a “café”, 2020–2021, the\u0301"
    assert fetch(f"<p>{line}</p>", find=phrase).text == f"[offset 0]\n{line}"


def test_letters_lost_to_an_unnamed_encoding_are_reported(site):
    page = read_page(url=site.add("<p>café".encode("cp1252")), fetch=True)
    assert page.text == "caf\ufffd" and "encoding" in page.warnings[0]


def test_letters_lost_from_a_text_file_are_reported(site):
    url = site.add("café".encode("cp1252"), headers={"Content-Type": "text/plain"})
    assert "encoding" in read_page(url=url, fetch=True).warnings[0]


def test_unusable_certificates_are_named(site, monkeypatch, tmp_path):
    monkeypatch.setattr("zero_vision.system.http.is_loopback", lambda url: False)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "missing.pem"))
    with pytest.raises(UnreadableError, match="SSL_CERT_FILE"):
        read_page(url=site.add("<p>Hi"), fetch=True)


def test_main_keeps_a_closing_refrain(fetch):
    verses = [*SENTENCES, SENTENCES[-1], SENTENCES[-1]]
    article = "".join(f"<p>{verse}</p>" for verse in verses)
    assert fetch(f"<article>{article}</article>", main=True).text == "\n\n".join(verses)


def test_fetch_hides_and_parts_what_the_browser_does(fetch, read):
    page = """<style>.sr{position:absolute;clip:rect(0,0,0,0)}</style><p class=sr>gone</p>
    <p style="font-size:0">gone</p><div popover>gone</div><p style="opacity:0.0">gone</p>
    <noscript>gone</noscript><input style="-webkit-text-security:disc" value=gone>
    <select><option>One<option hidden>gone</select>
    <div style="font-size:0"><b style="font-size:9px">Back</b></div>
    <span style="display:block">up</span><span style="display:block">down</span>
    <div role=switch aria-checked=true>Dark</div>"""
    assert fetch(page).text == read(page).text == "[password] [One]\nBack\nup\ndown\n[x] Dark"


def test_a_page_written_for_no_scripts_is_read(fetch):
    posts = "".join(f"<p>{sentence}</p>" for sentence in SENTENCES)
    assert fetch(f"<div id=app></div><noscript>{posts}</noscript>").text == "\n\n".join(SENTENCES)


def test_what_only_a_browser_would_show_is_named(fetch, site):
    moved = fetch("<meta http-equiv=Refresh content='0; URL=/new'><p>Moved")
    assert moved.warnings == (f"the page forwards to {site.url('new')}; read that address",)
    shadowed = fetch("<p>Light<div><template shadowrootmode=open>Dark</template></div>")
    assert "shadow DOM was not read" in shadowed.warnings[0]
    with pytest.raises(UsageError, match="app shell"):
        fetch("<p>Loading…</p><script src=a.js></script>")


def test_the_pages_own_sheets_lay_it_out(fetch, read):
    page = """<style>.code{white-space:pre} .line{display:block}</style>
    <div class=code>def f():\n    return 1</div><span class=line>up</span><span>down</span>
    <pre><span class=line>a = 1</span><span class=line>b = 2</span></pre>"""
    assert fetch(page).text == read(page).text == "def f():\n    return 1\nup\ndown\n\na = 1\nb = 2"


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ('<div class="flex gap-2"><span>10</span><!-- --><span>12</span></div>', "10 12"),
        ('<div style="display:grid">Seats:<i></i><b>4</b>left</div>', "Seats: 4 left"),
        ("<nav><a href=/>Home</a><a href=/d>Docs</a></nav>", "Home Docs"),
        ("<a href=/>doi</a>:<a href=/d>10.1/x</a>", "doi:10.1/x"),
        ("<style>a{display:block} p a{display:inline}</style><p>See <a>this</a>.", "See this."),
        ("<span class=block>up</span><span>down</span>", "up\ndown"),
        ("<p class=whitespace-pre-wrap>a\n  b</p>", "a\n  b"),
        ("<p class=flex><span>$</span><span>12</span><span>.99</span></p>", "$12.99"),
        ("<p class=flex><span>H</span><span>i</span></p>", "Hi"),
        ("<p class=flex>12<!-- -->px</p>", "12px"),
        ("<pre><span class=flex><span>f</span><span>(x)</span></span></pre>", "f(x)"),
    ],
)
def test_items_of_a_row_do_not_run_together(markup, text, fetch):
    assert fetch(markup).text == text


def test_text_that_is_to_fade_in_is_read_or_reported(fetch):
    def with_script(style):
        return fetch(f"<p>Top</p><p style='{style}'>{SENTENCES[0]}</p><script src=a.js></script>")

    assert with_script("opacity:0;transform:translateY(20px)").text.endswith(SENTENCES[0])
    faded = with_script("opacity:0")
    assert faded.text == "Top" and "may fade it in" in faded.warnings[0]
    for style in ("display:none", "opacity:0;position:absolute;transform:translateY(4px)"):
        assert (with_script(style).text, with_script(style).warnings) == ("Top", ())


def test_parts_that_react_streams_are_put_in_their_places(fetch):
    def pending(number, stand_in):
        return f'<!--$?--><template id="B:{number}"></template>{stand_in}<!--/$-->'

    page = f"""<h1>Shop</h1>{pending(0, "Loading<!--$--><p>more</p><!--/$-->…")}<p>End</p>
    {pending(3, "<p>Never sent</p>")}
    <div hidden id="S:0"><p>Rope</p><table><tbody><template id="P:1"></template></table></div>
    <table hidden><tbody id="S:1"><tr><td>Price<td>12.00</table>"""
    assert fetch(page).text == "Shop\n\nRope\n\nPrice\t12.00\n\nEnd\n\nNever sent"


def test_main_keeps_its_title_and_its_definitions_and_names_what_it_drops(fetch, monkeypatch):
    first, second, third, fourth, fifth = SENTENCES
    monkeypatch.setattr("zero_vision.document.article._extract", lambda _: [first, second, third])
    page = fetch(
        f"""<div><p>{first}</p><h1>Works</h1><div>By a reporter</div><p>{second}</p>
        <dl><dt>cost<dd>{third}<dt>size<dd>In bytes.</dl><div class=note><p>{fourth[::-1]}</div>
        <div id=footer><p>{fifth[::-1]}</div></div>""",
        main=True,
    )
    assert page.text == f"{first}\n\nWorks\n\n{second}\n\ncost\n{third}\nsize\nIn bytes."
    assert "left out 1 passage" in page.warnings[0] and fourth[::-1][:40] in page.warnings[0]
    monkeypatch.undo()
    assert fetch(NEWS, main=True).warnings == ()


@pytest.mark.parametrize("refresh", ["0; url=/new", "5;URL='new'", "1, /new", "30", "30; url="])
def test_a_refresh_header_that_forwards_is_named(refresh, site):
    page = read_page(url=site.add("<p>Moved", headers={"Refresh": refresh}), fetch=True)
    warning = f"the page forwards to {site.url('new')}; read that address"
    assert page.warnings == (warning,) * ("new" in refresh)


def test_a_page_quoted_in_json_does_not_set_its_encoding(site):
    body = '{"html": "<meta charset=latin1>café"}'
    url = site.add(body.encode(), headers={"Content-Type": "application/json"})
    assert read_page(url=url, fetch=True).text == body


def test_links_in_a_script_without_spaces_stay_joined(fetch, read):
    page = "<p><a href=/a>中国</a><a href=/b>北京</a>"
    assert fetch(page).text == read(page).text == "中国北京"


def test_a_closed_drawer_is_no_section_that_slides_in(fetch):
    page = '<p>Orders</p><nav style="transform:translateX(-250px);visibility:hidden">Log out</nav>'
    assert fetch(page).text == "Orders"


@pytest.mark.parametrize("status", [301, 302, 303, 307, 308])
def test_a_redirect_gives_the_last_address_and_its_links(status, site):
    url = site.add("<a href=next>Next</a>", name="moved/here")
    old = site.add(b"", status=status, headers={"Location": "/moved/here"})
    page = read_page(url=old, fetch=True, format="markdown")
    assert (page.url, page.text) == (url, f"[Next]({site.url('moved/next')})")


@pytest.mark.parametrize(
    ("markup", "forwards"),
    [
        ("<script>window.location = '/new'</script>", True),
        ("<script>location.href='/new'</script>", True),
        ("<body onload=\"location.replace('/new')\">", True),
        ("<script>if (location.href == '/') track(); const location = 1</script>", False),
        ("<script>get('/sky?location=' + to); user.location = 'Oslo'</script>", False),
        ("<button id=b>Log in</button><script>b.onclick = () => location = '/'</script>", False),
        (f"<script>location.assign('/new')</script><p>{' '.join(SENTENCES)}", False),
    ],
)
def test_a_short_page_that_a_script_forwards_is_named(markup, forwards, fetch):
    warnings = fetch(f"{markup}<p>One moment, please").warnings
    assert ["may forward" in each for each in warnings] == [True] * forwards


def test_a_part_of_a_page_is_called_one(site):
    page = read_page(url=site.add("<p>The start", status=206), fetch=True)
    assert page.text == "The start" and "only a part" in page.warnings[0]


def test_a_compression_that_was_not_asked_for_is_no_text(site):
    packed = site.add(b"\x1f\x9d\x90<\xe0\xf8\x10\x02", headers={"Content-Encoding": "compress"})
    with pytest.raises(UnreadableError, match="compressed as compress"):
        read_page(url=packed, fetch=True)
    mislabelled = site.add("<p>Plain", headers={"Content-Encoding": "UTF-8"})
    assert read_page(url=mislabelled, fetch=True).text == "Plain"
