"""The HTTP client behind `--fetch` and the vision models."""

import ipaddress
from typing import Any
from urllib.parse import urlsplit

import httpx2

from .._version import __version__
from ..errors import UnreadableError

USER_AGENT = f"zero-vision/{__version__}"


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def http_client(url: str | None, code: str, **options: Any) -> httpx2.Client:
    """A client for `url` that follows no redirect by itself, and takes no proxy to loopback."""
    try:
        return httpx2.Client(
            follow_redirects=False, trust_env=not (url and is_loopback(url)), **options
        )
    except (ImportError, ValueError, OSError, httpx2.InvalidURL) as error:
        # Only the kind of error: a proxy's address may hold a password.
        raise UnreadableError(
            f"cannot use the proxy or certificates set here ({type(error).__name__}); "
            "check HTTPS_PROXY, ALL_PROXY and SSL_CERT_FILE",
            code,
        ) from None
