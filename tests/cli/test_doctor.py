import json
import socket
import sys

import pytest
from engines.stand_ins import KEY, cloud
from support import zrv

from zero_vision.api.diagnose import diagnose
from zero_vision.engines import ENGINES


@pytest.fixture(autouse=True)
def bare_machine(programs, monkeypatch, tmp_path):
    """No programs, display or weights, and a browser port of our own where nothing listens."""
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        monkeypatch.setenv("ZEROVISION_PORT", str(held.getsockname()[1]))
        yield


@pytest.fixture
def provider(server):
    return server


def findings():
    return {finding.name: finding for finding in diagnose().checks}


def test_each_problem_comes_with_its_fix():
    done = zrv("doctor")
    rows = {line.split()[1]: line for line in done.stdout.split("\n\n")[0].splitlines()}
    assert done.returncode == 0 and set(ENGINES) < set(rows)
    assert rows["screen"].startswith("ok") and rows["config"].startswith("ok")
    assert rows["tesseract"].startswith("no") and "install" in rows["tesseract"]
    assert "--remote-debugging-port" in rows["browser"]
    assert sys.platform != "linux" or "DISPLAY" in rows["capture"]
    assert done.stdout.endswith("Nothing is set to leave this machine.\n")


@pytest.mark.parametrize(
    ("settings", "routes"),
    [
        ({}, []),
        ({"see": {"engine": "cloud-vlm"}}, ["see sends"]),
        ({"engine": "cloud-vlm"}, ["every image", "see sends"]),
        ({"mcp": {"allowCloud": True}}, ["an MCP client"]),
    ],
)
def test_it_says_what_leaves_and_contacts_no_cloud(provider, configure, settings, routes):
    configure({**cloud(provider), **settings})
    diagnosis = diagnose()
    assert diagnosis.ready and not provider.received and KEY not in str(diagnosis)
    for route, start in zip(diagnosis.leaves_machine, routes, strict=True):
        assert route.startswith(start) and provider.url in route


def test_a_gateway_for_see_alone_is_checked(provider, configure, monkeypatch):
    gateway = {
        "gatewayBaseUrl": provider.url,
        "defaultModel": "one",
        "credentialKeys": ["TEST_KEY"],
    }
    configure({"see": {"engine": "cloud-vlm", **gateway}})
    assert findings()["see"].ok
    monkeypatch.delenv("TEST_KEY")
    assert "set TEST_KEY" in findings()["see"].detail and not diagnose().ready


@pytest.mark.parametrize("settings", [{"engin": 1}, {"engine": "engin"}])
def test_a_bad_config_is_a_finding_and_the_rest_is_still_checked(configure, config_file, settings):
    configure(settings)
    report = json.loads(zrv("doctor", "--json").stdout)
    config, screen, *_ = report["checks"]
    assert not report["ready"] and not config["ok"] and screen["ok"]
    assert "engin" in config["detail"] and str(config_file) in config["detail"]
