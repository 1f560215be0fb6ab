import pytest

from zero_vision import read_page


@pytest.fixture
def read(chromium, open_tab):
    """Open markup or a URL in a tab, and read it."""
    return lambda page, **options: read_page(port=chromium.port, tab=open_tab(page), **options)


@pytest.fixture
def fetch(site):
    return lambda page, **options: read_page(url=site.add(page), fetch=True, **options)
