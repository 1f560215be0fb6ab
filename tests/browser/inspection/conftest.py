from functools import partial

import pytest
from chromium import serving
from support import ROOT

from zero_vision import read_page


@pytest.fixture(scope="package")
def project():
    """The repository as a site, so that pages find their libraries under /node_modules/."""
    with serving(ROOT) as server:
        yield server


@pytest.fixture(scope="module")
def tab(chromium):
    opened = chromium.open("about:blank")
    size = {"width": 1280, "height": 800, "deviceScaleFactor": 1, "mobile": False}
    chromium.call("Emulation.setDeviceMetricsOverride", opened, **size)
    yield opened
    chromium.close(opened)


@pytest.fixture
def show(chromium, tab, project):
    """Load markup or a URL in the module's tab. Returns a function that reads it."""

    def load(page):
        chromium.load(tab, page if page.startswith("http:") else project.add(page))
        return partial(read_page, port=chromium.port, tab=tab)

    return load
