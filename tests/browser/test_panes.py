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
