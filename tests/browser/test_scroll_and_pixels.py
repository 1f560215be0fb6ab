"""The two options that move the page, and put it back."""

import io
from types import SimpleNamespace

import pytest
from chromium import running_chromium
from PIL import Image, ImageDraw, ImageFont

from zero_vision import Perception, UnreadableError, read_image, read_page
from zero_vision.api.read_page import read_page_with
from zero_vision.browser import tab_reader
from zero_vision.browser.link import Link
from zero_vision.document.options import PageOptions

WATCH = """<script>seen = [];
for (const name of ["focus", "blur", "visibilitychange", "resize"])
  addEventListener(name, () => seen.push(name), true);</script>"""
RECYCLING_LIST = """<h1>Log</h1><div id=v style="height:200px;overflow:auto">
<div style="height:1200px;position:relative" id=s></div></div><p>End</p><script>
const pool = Array.from({length: 9}, () => s.appendChild(document.createElement("div")));
(v.onscroll = () => {
  const first = Math.min(v.scrollTop / 30 | 0, 31);
  for (let i = first; i < first + 9; i++) {
    pool[i % 9].style = `position:absolute;top:${i * 30}px;height:30px`;
    pool[i % 9].innerHTML = `<div>${i % 4 ? "Same" : "Row " + i}</div>`;
  }
})(); v.scrollTop = 90</script>"""
FEED = """<div id=feed></div><p id=more>Loading</p><script>let n = 0;
const add = () => { for (let i = 0; i < 5; i++)
  feed.insertAdjacentHTML("beforeend", `<div style="height:200px">Post ${n++}</div>`) };
add(); new IntersectionObserver(([entry]) => entry.isIntersecting && n < LAST &&
  setTimeout(() => { add(); if (n >= LAST) more.textContent = "Done" }, 150)).observe(more)
</script>"""
PAINT = """<canvas id=c width=900 height={height}
style="margin:1500px 0 0 30px;image-rendering:pixelated"></canvas><script>
const x = c.getContext("2d"); x.fillStyle = "#f00"; x.fillRect(0, 0, 900, {height});
x.fillStyle = "#00f"; x.fillRect(800, {height} - 100, 100, 100)</script><p>After</p>"""


def test_virtual_list_in_a_background_tab_keeps_equal_rows_and_its_position(chromium, open_tab):
    tab = open_tab(WATCH + RECYCLING_LIST, background=True)
    page = read_page(port=chromium.port, tab=tab, scroll=True)
    rows = ["Same" if index % 4 else f"Row {index}" for index in range(40)]
    assert page.text == "Log\n\n" + "\n".join(rows) + "\n\nEnd"
    assert chromium.evaluate(tab, "[v.scrollTop, seen, document.hidden]") == [90, [], True]


def test_lazy_feed(read):
    page = read(FEED.replace("LAST", "15"), scroll=True)
    assert page.text == "\n".join(f"Post {index}" for index in range(15)) + "\n\nDone"
    assert page.warnings == ()


def test_endless_feed_stops_at_the_bound_and_says_so(read, monkeypatch):
    monkeypatch.setattr("zero_vision.browser.scrolling.MAX_STEPS", 4)
    page = read(FEED.replace("LAST", "Infinity"), scroll=True)
    assert "Post 4" in page.text and "scrolling stopped" in page.warnings[0]


def test_a_large_canvas_anywhere_is_opaque(read):
    page = read(PAINT.format(height=500))
    assert page.opaque and "--ocr-opaque" in page.warnings[0] and page.engine is None
    small = read("<canvas width=300 height=200 aria-label=Sales>Up 4%</canvas>Small")
    assert (small.text, small.opaque) == ("[canvas: Sales]\nUp 4%\nSmall", False)
    assert "--ocr-opaque" in small.warnings[0]


@pytest.mark.parametrize(
    ("scale", "height", "framed"), [(1, 1500, False), (2, 1500, False), (2, 500, True)]
)
def test_the_engine_gets_exactly_the_canvas(scale, height, framed, site):
    markup = PAINT.format(height=height)
    if framed:
        source = site.add(markup, host="localhost")
        markup = (
            f"<iframe src={source} style='margin:900px 40px;width:1000px;height:600px'></iframe>"
        )
    pictures = []

    def read_pixels(data, engine):
        pictures.append(Image.open(io.BytesIO(data)))
        return Perception(engine="probe", task="transcribe", text="Drawn", ms=0)

    with running_chromium(f"--force-device-scale-factor={scale}") as browser:
        tab = browser.open(site.add(markup), background=scale == 1)
        with Link() as link:
            options = PageOptions(port=browser.port, tab=tab, ocr_opaque=True)
            page = read_page_with(options, link, read_pixels=read_pixels)
        assert browser.evaluate(tab, "scrollY") == 0
    assert (page.text, page.engine, page.opaque) == ("Drawn\n\nAfter", "probe", True)
    blue = (100 * scale) ** 2
    colours = {colour: count for count, colour in pictures[0].getcolors()}
    assert colours == {(0, 0, 255): blue, (255, 0, 0): 900 * height * scale**2 - blue}


@pytest.mark.parametrize("kind", ["PDF", "PNG"])
def test_pdfs_and_images_go_to_the_image_reader(kind, chromium, site, read, tmp_path):
    picture = Image.new("RGB", (700, 200), "white")
    ImageDraw.Draw(picture).text((40, 60), "Invoice 4821", "black", ImageFont.load_default(40))
    path = tmp_path / f"a file.{kind.lower()}"
    picture.save(path)
    url = site.add(path.read_bytes(), headers={"Content-Type": Image.MIME[kind]})
    pages = [
        read(url),
        read(path.as_uri()),
        read_page(url=url, fetch=True),
        read_page(url=url, navigate=True, port=chromium.port),
    ]
    expected = read_image(path).text
    assert "4821" in expected
    assert [(page.text, page.engine) for page in pages] == [(expected, "screen")] * 4


def test_an_expired_links_picture_is_not_read_in_place_of_the_tabs(chromium, site, open_tab):
    Image.new("RGB", (60, 60), "white").save(png := io.BytesIO(), "PNG")
    served = {"name": "once.png", "headers": {"Content-Type": "image/png"}}
    served["headers"]["Cache-Control"] = "no-store"
    tab = open_tab(site.add(png.getvalue(), **served))
    site.add(png.getvalue(), status=410, **served)
    with pytest.raises(UnreadableError, match="save it"):
        read_page(port=chromium.port, tab=tab)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_file_on_a_windows_share_keeps_its_host(monkeypatch):
    from nturl2path import url2pathname

    monkeypatch.setattr("urllib.request.url2pathname", url2pathname)
    monkeypatch.setattr(tab_reader, "sys", SimpleNamespace(platform="win32"))
    assert tab_reader.path_of("file://wsl.localhost/a%20b/c.pdf") == r"\\wsl.localhost\a b\c.pdf"
    assert tab_reader.path_of("file:///C:/a%20b/c.pdf") == r"C:\a b\c.pdf"


def test_a_sticky_header_is_not_repeated(read):
    page = read(
        """<div id=s style="height:200px;overflow:auto"><table>
        <thead style="position:sticky;top:0"><tr><th>N<th>V<tbody id=b></table></div><script>
        (s.onscroll = () => {
          const first = Math.floor(s.scrollTop / 24), last = Math.min(30, first + 10);
          let rows = `<tr style="height:${first * 24}px">`;
          for (let n = first; n < last; n++) rows += `<tr style="height:24px"><td>${n}<td>v`;
          b.innerHTML = rows + `<tr style="height:${(30 - last) * 24}px">`;
        })()</script>""",
        scroll=True,
    )
    assert page.text.splitlines() == ["N\tV", *(f"{n}\tv" for n in range(30))]


def test_a_chat_gives_the_history_that_it_loads_above(read):
    page = read(
        """<div id=s style="height:150px;overflow:auto"></div><script>let n = 32;
        function older() {
          const before = s.scrollHeight;
          for (let i = 0; i < 8; i++)
            s.insertAdjacentHTML("afterbegin", `<div style="height:30px">${n--}</div>`);
          s.scrollTop = s.scrollHeight - before;
        }
        older();
        s.onscroll = () => s.scrollTop < 20 && n && older()</script>""",
        scroll=True,
    )
    assert page.text.split() == [str(n) for n in range(1, 33)]
