import pytest
from chromium import eventually, serving
from support import ROOT, require

from zero_vision import read_page


@pytest.fixture
def read(chromium, open_tab):
    """Open markup or a URL in a tab, and read it."""
    return lambda page, **options: read_page(port=chromium.port, tab=open_tab(page), **options)


@pytest.fixture
def fetch(site):
    return lambda page, **options: read_page(url=site.add(page), fetch=True, **options)


@pytest.fixture(scope="session")
def app_site():
    """The checkout, which has the test pages' libraries at /node_modules/."""
    require("npm")
    with serving(ROOT) as server:
        yield server


@pytest.fixture
def open_app(chromium, app_site, open_tab, monkeypatch):
    """Open a page of cases/apps, or markup, and wait until its title says that it is ready."""
    # These tests are of what is read. The bound on time has a test of its own.
    monkeypatch.setattr("zero_vision.browser.scrolling.MAX_SECONDS", 600)

    def open_one(page, **options):
        is_case = page.endswith(".html")
        url = app_site.url(f"tests/cases/apps/{page}") if is_case else app_site.add(page)
        tab = open_tab(url, loaded=False, **options)
        eventually(lambda: chromium.evaluate(tab, "document.title") == "ready", 180)
        return tab

    return open_one
