"""Every fault ends with its cause, and leaves the other tabs readable."""

import signal
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from chromium import eventually, running_chromium
from support import ZRV

from zero_vision import UnreadableError, ZeroVisionError, read_page
from zero_vision.api.list_tabs import list_tabs_with
from zero_vision.api.read_page import read_page_with
from zero_vision.browser.link import Link
from zero_vision.browser.session import Session
from zero_vision.document.options import PageOptions


def failure(**options):
    with pytest.raises(ZeroVisionError) as caught:
        read_page(**options)
    return caught.value


@pytest.fixture
def once_waiting(monkeypatch):
    """Start a long read, act once it is under way, and return how it failed."""
    waiting, pause = threading.Event(), Session.pause

    def noted_pause(session, seconds):
        if seconds > 10:
            waiting.set()
        pause(session, seconds)

    def run(action, cancel=None, link=None, **options):
        def read():
            with Link() as own, pytest.raises(ZeroVisionError) as caught:
                read_page_with(PageOptions(wait_ms=40_000, **options), link or own, cancel=cancel)
            return caught.value

        with ThreadPoolExecutor() as pool:
            outcome = pool.submit(read)
            assert waiting.wait(30)
            action()
            return outcome.result()

    monkeypatch.setattr(Session, "pause", noted_pause)
    return run


def test_frozen_tab_and_open_alert(chromium, open_tab, site):
    healthy = open_tab("<p>Healthy</p>")
    stuck = [open_tab(site.add("<p>Stuck</p>", host="localhost")) for _ in range(2)]
    for tab, script in zip(stuck, ("alert(1)", "for (;;);"), strict=True):
        chromium.call("Runtime.evaluate", tab, wait=False, expression=script)
    with ThreadPoolExecutor() as pool:
        errors = pool.map(lambda tab: failure(port=chromium.port, tab=tab), stuck)
        assert read_page(port=chromium.port, tab=healthy).text == "Healthy"
        for error in errors:
            assert error.exit_code == 4 and "alert()" in str(error)


def test_crashed_tab(chromium, open_tab):
    tab = open_tab("<p>Soon gone</p>")
    chromium.call("Page.crash", tab, wait=False)
    assert eventually(lambda: failure(port=chromium.port, tab=tab).code == "TAB_CRASHED")


def test_tab_closed_during_the_read(chromium, open_tab, once_waiting):
    tab = open_tab("<p>Soon gone</p>")
    assert (
        once_waiting(lambda: chromium.close(tab), port=chromium.port, tab=tab).code == "TAB_CLOSED"
    )


def test_a_dying_browser_is_named_and_its_successor_found(once_waiting):
    with Link() as link:
        with running_chromium() as first:
            assert once_waiting(first.kill, link=link, port=first.port).code == "CHROME_GONE"
        with running_chromium(port=first.port) as second:
            assert [tab.target_id for tab in list_tabs_with(link, port=first.port)] == list(
                second.tabs()
            )


def test_cancelling_closes_the_opened_tab(chromium, site, once_waiting):
    before, cancel = chromium.tabs(), threading.Event()
    url = site.add("<p>Text</p>")
    error = once_waiting(cancel.set, cancel, port=chromium.port, url=url, navigate=True)
    assert (error.code, chromium.tabs()) == ("CANCELLED", before)


def test_ctrl_c_closes_the_opened_tab(chromium, site):
    before, url = chromium.tabs(), site.add("<p>Text</p>")
    arguments = [
        ZRV,
        "--port",
        str(chromium.port),
        "--url",
        url,
        "--navigate",
        "--wait-ms",
        "40000",
    ]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as command:
        eventually(lambda: url in chromium.tabs().values())
        command.send_signal(signal.SIGINT)
        assert (command.communicate()[0], command.returncode) == (b"", 130)
    assert chromium.tabs() == before


def test_failed_loads_are_errors_and_close_their_tab(chromium, site):
    before = chromium.tabs()
    loop = site.add(b"", name="loop", status=302, headers={"Location": "/loop"})
    for url, cause in [
        (loop, "ERR_TOO_MANY_REDIRECTS"),
        (site.add("<p>Not here</p>", status=404), "HTTP 404"),
        (site.add("<script>alert(1)</script>"), "alert()"),
    ]:
        error = failure(port=chromium.port, url=url, navigate=True)
        assert error.exit_code == 4 and cause in str(error)
    assert chromium.tabs() == before


def test_chromes_error_page_is_not_text(read, site):
    with pytest.raises(UnreadableError, match="did not load"):
        read(site.add(b"", name="round", status=302, headers={"Location": "/round"}))


def test_wait_text_times_out(read, monkeypatch):
    monkeypatch.setattr("zero_vision.browser.tab_reader.WAIT_TEXT_SECONDS", 0.2)
    with pytest.raises(UnreadableError, match="no text matched"):
        read("<p>Loading</p><p hidden>Ready</p>", wait_text="Ready")


def test_unreadable_frames_are_named(chromium, site, open_tab):
    denied = site.add("<p>No</p>", headers={"X-Frame-Options": "deny"})
    spin = """<script>onmessage = ({source}) => {
    source.postMessage(0, "*"); setTimeout(() => { for (;;); }) }</script>"""
    frozen = site.add(spin, host="localhost")
    tab = open_tab(f"<p>Top</p><iframe src={denied}></iframe><iframe src={frozen}></iframe>")
    chromium.evaluate(
        tab, "new Promise(go => { onmessage = () => go(); frames[1].postMessage(0, '*') })"
    )
    page = eventually(lambda: (p := read_page(port=chromium.port, tab=tab)).warnings[1:] and p)
    assert page.text == "Top"
    assert denied in page.warnings[0] and frozen in page.warnings[1]


def test_a_page_over_the_node_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr("zero_vision.browser.frame.MAX_NODES", 50)
    with pytest.raises(UnreadableError, match="over the limit"):
        read("<p>a</p>" * 50)
