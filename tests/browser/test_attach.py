"""Finding Chrome and the tab, and what the command prints."""

import asyncio
import json
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from support import zrv

from zero_vision import ConfigError, InputMissingError, UsageError, list_tabs, read_page
from zero_vision.api.read_page import read_page_with
from zero_vision.browser.endpoint import find_endpoint, plan_search
from zero_vision.browser.link import Link
from zero_vision.document.options import PageOptions

ALLOW = "ZEROVISION_ALLOW_USER_CHROME"


@pytest.fixture
def unused_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.mark.parametrize(
    ("port", "variables", "ports"),
    [
        (None, {}, (1948, 9223)),
        (None, {"AGENT_CHROME_PORT": "5000"}, (5000, 1948, 9223)),
        (None, {"AGENT_CHROME_PORT": "9222"}, (1948, 9223)),
        (None, {"ZEROVISION_PORT": "6000", "AGENT_CHROME_PORT": "5000"}, (6000,)),
        (9222, {"ZEROVISION_PORT": "6000"}, (9222,)),
        (None, {ALLOW: "1"}, (1948, 9223, 9222)),
    ],
)
def test_ports_in_order(port, variables, ports, monkeypatch):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    search = plan_search(port, None)
    assert (search.host, search.ports) == ("127.0.0.1", ports)


@pytest.mark.parametrize(("value", "error"), [("9222", InputMissingError), ("x", ConfigError)])
def test_unusable_port_variable(value, error, monkeypatch):
    monkeypatch.setenv("ZEROVISION_PORT", value)
    with pytest.raises(error, match="ZEROVISION_PORT"):
        plan_search(None, None)


def test_a_given_port_is_never_replaced(chromium, unused_port):
    done = zrv("--port", unused_port, env={"AGENT_CHROME_PORT": str(chromium.port)})
    assert (done.returncode, done.stdout) == (2, "")
    assert f"--remote-debugging-port={unused_port} --user-data-dir=" in done.stderr


def test_a_server_that_is_not_chrome(site):
    with pytest.raises(InputMissingError, match="no debug Chrome"):
        list_tabs(port=site.server_port)


def test_a_profile_opened_for_debugging_needs_consent(
    chromium, unused_port, config_file, monkeypatch
):
    if sys.platform != "linux":
        pytest.skip("the profile's place is set through XDG_CONFIG_HOME")
    profile = config_file.parents[1] / "google-chrome"
    profile.mkdir()
    (profile / "DevToolsActivePort").write_text(f"{chromium.port}\n{chromium.path}")
    monkeypatch.setattr("zero_vision.browser.endpoint.AGENT_PORTS", ())
    monkeypatch.setenv("AGENT_CHROME_PORT", str(unused_port))
    monkeypatch.setattr("zero_vision.browser.endpoint.USER_PORT", 0)
    with pytest.raises(InputMissingError):
        list_tabs()
    monkeypatch.setenv(ALLOW, "1")
    assert {tab.target_id for tab in list_tabs()} == set(chromium.tabs())


def test_a_profile_that_may_not_be_read_is_named(chromium, unused_port, monkeypatch):
    def refuse(path, *_):
        raise PermissionError(1, "Operation not permitted", str(path))

    monkeypatch.setattr("zero_vision.browser.endpoint.sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr("pathlib.Path.read_text", refuse)
    with pytest.raises(InputMissingError, match=r"Google.Chrome is denied.*Full Disk.*open -na"):
        find_endpoint(plan_search(unused_port, None))
    assert find_endpoint(plan_search(chromium.port, None)).path == chromium.path


def test_the_command_reads_the_active_tab_whatever_the_proxy(chromium, open_tab, site, unused_port):
    url = site.add("<title>Front</title><p id=p>Wanted</p>")
    front = open_tab(url)
    chromium.evaluate(open_tab(url, background=True), "p.textContent = 'Behind'")
    proxies = dict.fromkeys(("http_proxy", "ALL_PROXY"), f"http://127.0.0.1:{unused_port}")
    env = {**proxies, "no_proxy": "", "NO_PROXY": "", "AGENT_CHROME_PORT": str(chromium.port)}
    done = zrv(env=env)
    assert (done.stdout, done.stderr) == ("Wanted\n", f"Front ({url})\n")
    result = json.loads(zrv("--json", "--host", "localhost", env=env).stdout)
    assert result | {"ms": 0} == {
        **{"ok": True, "source": "cdp", "targetId": front, "url": url, "title": "Front"},
        **{"format": "text", "text": "Wanted", "offset": 0, "totalChars": 6, "opaque": False},
        **{"warnings": [], "ms": 0},
    }
    assert zrv("--tabs", env=env).stdout.startswith(f"{front}\t* Front\t{url}\n")


def test_choosing_a_tab(chromium, open_tab, site):
    first = open_tab(site.add("<title>Plan A</title>First", name="plans/a"))
    second = open_tab(site.add("<title>Plan B</title>Second", name="plans/b"))
    internal = open_tab("chrome://version")
    port = chromium.port
    assert internal not in [tab.target_id for tab in list_tabs(port=port)]
    assert read_page(port=port).text == "Second"
    assert read_page(port=port, tab="plan a").text == "First"
    assert read_page(port=port, url=site.url("plans/b")).text == "Second"
    for choice in ({"tab": "Plan"}, {"url": site.url("plans/")}):
        with pytest.raises(UsageError) as caught:
            read_page(port=port, **choice)
        assert first in str(caught.value) and second in str(caught.value)
    with pytest.raises(InputMissingError):
        read_page(port=port, tab="no such title")


def test_reading_changes_nothing(chromium, open_tab):
    tab = open_tab("<input id=i><p style=height:4000px>Text</p>")
    watch = """i.focus(); scrollTo(0, 700); changes = 0; new MutationObserver(() => changes++)
    .observe(document, {subtree: true, childList: true, attributes: true}); Object.keys(window)"""
    names = chromium.evaluate(tab, watch)
    for options in ({}, {"format": "a11y"}, {"clipped": True}):
        read_page(port=chromium.port, tab=tab, **options)
    after = chromium.evaluate(
        tab, "[changes, scrollY, document.activeElement.id, Object.keys(window)]"
    )
    assert after == [0, 700, "i", names]


def test_the_command_says_how_to_continue(site):
    url = site.add("<p>First block</p><p>Second block</p>")
    done = zrv("--url", url, "--fetch", "--max-chars", 20)
    assert (
        done.stdout == "First block\n\n\n[12 of 25 characters remain; continue with --offset 13]\n"
    )
    assert zrv("--url", url, "--fetch", "--offset", 13).stdout == "Second block\n"


@pytest.mark.parametrize(
    "options",
    [
        {"tab": "a", "url": "b"},
        {"navigate": True},
        {"url": "file:///etc/hosts", "navigate": True},
        {"url": "javascript:1", "navigate": True},
        {"url": "http://[", "fetch": True},
        {"url": "http://127.0.0.1/", "fetch": True, "scroll": True},
        {"find": "a", "outline": True},
        {"find": " "},
        {"verbose": True},
        {"format": "html"},
        {"engine": "none"},
        {"max_chars": -1},
        {"wait_ms": 10**9},
    ],
)
def test_bad_options_are_refused_before_connecting(options, unused_port):
    with pytest.raises(UsageError):
        read_page(port=unused_port, **options)


def test_a_cold_read_imports_nothing_heavy(chromium, open_tab):
    script = (
        "import sys; from zero_vision.cli.root import run;"
        f"run(['--port', '{chromium.port}', '--tab', '{open_tab('Small')}']); print(*sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    heavy = {"PIL", "numpy", "cv2", "onnxruntime", "mcp", "av", "trafilatura", "httpx2", "lxml"}
    assert output[0] == "Small" and not heavy & set(output)


def test_threads_and_event_loops_share_one_connection(chromium, open_tab):
    tabs = [open_tab(f"<p>Tab {index}</p>") for index in range(3)]

    async def read_in_loop(tab):
        return read_page_with(PageOptions(port=chromium.port, tab=tab), link).text

    with Link() as link, ThreadPoolExecutor(6) as pool:
        held = link.connect(plan_search(chromium.port, None))
        texts = list(pool.map(lambda tab: asyncio.run(read_in_loop(tab)), tabs * 4))
        assert link.connect(plan_search(chromium.port, None)) is held
    assert texts == ["Tab 0", "Tab 1", "Tab 2"] * 4


@pytest.mark.parametrize("host", ["http://127.0.0.1:{}", "localhost:{}", "[::1]:{}", "localhost/"])
def test_a_host_with_more_than_a_name_is_refused(host, unused_port):
    for call in (read_page, list_tabs):
        with pytest.raises(UsageError, match="--host takes only a name"):
            call(port=unused_port, host=host.format(unused_port))
