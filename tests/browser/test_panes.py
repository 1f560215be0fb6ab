"""Virtual lists and grids of no known library, and apps that fill themselves in."""

import threading
import time

from websockets.sync.server import serve

from zero_vision import read_page

WHEELED = """<title>ready</title><div id=v style="height:120px;overflow:hidden">
<div id=s style="height:900px;position:relative"></div></div><p>End</p><script>let y = 0;
function draw(by) {
  y = Math.max(0, Math.min(780, y + by));
  s.style.transform = `translateY(${-y}px)`;
  const shown = [0, 1, 2, 3, 4].map(n => n + Math.floor(y / 30)).filter(n => n < 30);
  s.innerHTML = shown.map(n => `<div style="position:absolute;top:${n * 30}px;height:30px">
    ${n % 3 ? "Same" : "Row " + n}</div>`).reverse().join("");
}
v.onwheel = (event) => draw(event.deltaY / 2); draw(210)</script>"""
PAGED = """<div role=grid aria-rowcount=51><div role=row><b role=columnheader>N</b></div>
<div role=row><i role=gridcell>one</i></div></div><p id=other>Other</p>"""


def test_a_list_that_moves_by_the_wheel_is_read_whole_and_put_back(chromium, open_app):
    tab = open_app(WHEELED, background=True)
    assert read_page(port=chromium.port, tab=tab).warnings == (
        "only 5 of about 30 rows of a list were read; --scroll reads the rest",
    )
    page = read_page(port=chromium.port, tab=tab, scroll=True)
    rows = ["Same" if number % 3 else f"Row {number}" for number in range(30)]
    assert (page.text, page.warnings) == ("\n".join(rows) + "\n\nEnd", ())
    assert chromium.evaluate(tab, "y") == 210


def test_a_virtual_list_says_that_it_is_partial_and_a_long_page_does_not(read, site):
    page = read(site.url("virtual-list.html"), find="Item 150")
    assert "only a part" in page.text and "rows of a list" in page.warnings[0]
    whole = read(f"<div style='min-height:900px'>{'<p>Words' * 80}</div>", find="absent")
    assert (whole.text, whole.warnings) == ("No match: the page does not hold that text.", ())


SHORT = """<title>ready</title><div id=v style="height:300px;overflow:auto">
<div id=s style="height:HEIGHTpx;position:relative"></div></div><script>
(v.onscroll = () => s.innerHTML = [...Array(13).keys()].filter(n => DRAWN)
  .map(n => `<div style="position:absolute;top:${n * 30}px;height:30px">Row ${n}</div>`)
  .join(""))()</script>"""


def test_a_list_with_two_undrawn_rows_is_partial_and_one_with_a_margin_is_not(chromium, open_app):
    short = SHORT.replace("HEIGHT", "390").replace("DRAWN", "n < v.scrollTop / 30 + 11")
    options = {"port": chromium.port, "tab": open_app(short)}
    assert "only 11 of about 13 rows" in read_page(**options).warnings[0]
    page = read_page(**options, scroll=True)
    assert (page.text, page.warnings) == ("\n".join(f"Row {n}" for n in range(13)), ())
    for height in ("390", "440"):
        whole = open_app(SHORT.replace("HEIGHT", height).replace("DRAWN", "true"))
        assert read_page(port=chromium.port, tab=whole).warnings == ()


def test_a_paged_grid_stays_partial_unless_it_is_out_of_scope(chromium, open_tab):
    options = {"port": chromium.port, "tab": open_tab(PAGED)}
    assert "only 1 of 50 rows" in read_page(**options, scroll=True).warnings[0]
    assert read_page(**options, selector="#other").warnings == ()


def test_an_app_that_fills_itself_in_over_a_socket_is_waited_for(chromium, site):
    def answer(socket):
        for pause, text in ((1, "First"), (1.5, "Last")):
            time.sleep(pause)
            socket.send(text)

    with serve(answer, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = site.add(f"""<p id=p>App</p><script>
        new WebSocket("ws://127.0.0.1:{server.socket.getsockname()[1]}").onmessage = (event) => {{
          p.append(" " + event.data); p.ariaBusy = event.data != "Last" }}</script>""")
        assert read_page(port=chromium.port, url=url, navigate=True).text == "App First Last"


WIDE = """<title>ready</title><div id=v style="width:400px;height:120px;overflow:auto">
<div id=s style="height:360px;width:1000px;position:relative"></div></div><script>
const from = (start, count, end) => [...Array(count).keys()].map(n => n + Math.floor(start))
  .filter(n => n < end);
(v.onscroll = () => s.innerHTML = from(v.scrollTop / 30, 5, 12).flatMap(r =>
  from(v.scrollLeft / 100, 5, 10).map(c => `<div style="position:absolute;top:${r * 30}px;
    left:${c * 100}px;width:100px;height:30px">${r}-${c}</div>`)).join(""))()</script>"""
# As Ace does, it takes the first event of its scrollbar for the echo of its own change.
DEAF = """<title>ready</title><div class=ace_editor style="display:flex;height:100px">
<div id=g class=ace_gutter></div><div id=t class=ace_text-layer></div>
<div id=bar style="overflow:auto;width:30px"><div style="height:600px"></div></div></div>
<style>.ace_editor div div { height: 20px }</style><script>let deaf = DEAF;
function draw() {
  const shown = [1, 2, 3, 4, 5].map(n => n + Math.round(bar.scrollTop / 20));
  g.innerHTML = shown.map(n => `<div class=ace_gutter-cell>${n}</div>`).join("");
  t.innerHTML = shown.map(n => `<div>line ${n}</div>`).join("");
}
bar.onscroll = () => deaf-- > 0 || draw(); draw()</script>"""
PUSHED = """<div id=grows>Top</div><div><div>Once</div></div><div style="height:1500px"></div>
<p>End</p><script>onscroll = () => grows.style.paddingBottom = "400px"</script>"""
PAINTED = """<canvas><table role=grid><tr><td>a<td>b</table></canvas>
<div style="height:1500px"></div><p id=p>End</p><script>onscroll = () => p.id = scrollY</script>"""


def test_a_grid_without_roles_gives_all_its_columns(chromium, open_app):
    options = {"port": chromium.port, "tab": open_app(WIDE)}
    assert "and some columns of a list" in read_page(**options).warnings[0]
    page = read_page(**options, scroll=True, csv=True)
    rows = [",".join(f"{row}-{column}" for column in range(10)) for row in range(12)]
    assert (page.text, page.warnings) == ("\n".join(rows), ())


def test_an_editor_that_ignores_its_scrollbar_gives_no_wrong_lines(chromium, open_app):
    page = read_page(port=chromium.port, tab=open_app(DEAF.replace("DEAF", "1")), scroll=True)
    assert (page.text, page.warnings) == ("\n".join(f"line {n}" for n in range(1, 31)), ())
    page = read_page(port=chromium.port, tab=open_app(DEAF.replace("DEAF", "3")), scroll=True)
    assert page.text.count("line 1\n") == 1 and "did not follow" in page.warnings[0]


def test_what_moves_while_the_page_scrolls_comes_once(read):
    assert read(PUSHED, scroll=True).text.split() == ["Top", "Once", "End"]
    assert read(PAINTED, scroll=True).text.split() == ["[canvas]", "a", "b", "End"]
