"""Listing Chrome's tabs."""

from ..browser.endpoint import plan_search
from ..browser.link import Link
from ..browser.tabs import Tab, open_tabs
from ..document.options import check_address


def list_tabs(*, port: int | None = None, host: str | None = None) -> list[Tab]:
    """The web pages that a debug Chrome has open: the active one, then by recent use."""
    with Link() as link:
        return list_tabs_with(link, port=port, host=host)


def list_tabs_with(link: Link, *, port: int | None = None, host: str | None = None) -> list[Tab]:
    check_address(port, host)
    return open_tabs(link.connect(plan_search(port, host)))
