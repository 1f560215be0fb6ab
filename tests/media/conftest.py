import pytest


@pytest.fixture(autouse=True)
def no_desktop(monkeypatch):
    """Keep every test away from the developer's own screen and clipboard."""
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def no_engine(monkeypatch):
    monkeypatch.setattr("zero_vision.engines.Engine.read", lambda *_: pytest.fail("pixels read"))
