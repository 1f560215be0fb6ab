"""One server for each protocol generation is shared, as its settings are read for every call."""

import os

import pytest
from engines.stand_ins import KEY, picture
from mcp_client import hosting


@pytest.fixture(scope="package")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    (folder / "zero-vision").mkdir()
    return folder


@pytest.fixture(autouse=True)
def config_file(home, monkeypatch):
    for name in list(os.environ):
        if name.startswith("ZEROVISION_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home))
    path = home / "zero-vision" / "config.json"
    path.unlink(missing_ok=True)
    return path


def _shared(mode, home, browser):
    env = {"XDG_CONFIG_HOME": str(home), "TEST_KEY": KEY}
    with hosting("--port", browser.port, mode=mode, env=env) as running:
        yield running


@pytest.fixture(scope="package")
def host(home, chromium):
    yield from _shared("auto", home, chromium)


@pytest.fixture(scope="package")
def legacy_host(home, chromium):
    yield from _shared("legacy", home, chromium)


@pytest.fixture(params=["host", "legacy_host"])
def each_host(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def hello(tmp_path):
    picture().save(tmp_path / "hello.png")
    return str(tmp_path / "hello.png")


@pytest.fixture
def model(server, configure):
    """The stand-in server, set up as `local-vlm`."""
    configure({"engines": {"local-vlm": {"baseUrl": server.url, "model": "eye"}}})
    return server
