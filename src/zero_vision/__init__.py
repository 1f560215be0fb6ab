"""Read a Chrome tab, a screenshot, a PDF or a video as text.

The names in `__all__` are the public library. Every submodule is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ._version import __version__
from .errors import (
    ConfigError,
    InputMissingError,
    UnavailableError,
    UnreadableError,
    UnsupportedVideoError,
    UsageError,
    ZeroVisionError,
)
from .results import Block, Box, ImageMatch, Perception, Tokens, TranscriptEntry

if TYPE_CHECKING:
    from .api.diff_images import diff_images
    from .api.list_tabs import list_tabs
    from .api.read_image import read_image
    from .api.read_page import Page, read_page
    from .api.read_video import read_video
    from .api.see import see
    from .browser.tabs import Tab
    from .comparison.results import ImageChange, ImageDiff
    from .document.answers import Finding, LineChange, LoggedError, PageMatch
    from .sight.results import Sight

__all__ = [
    "Block",
    "Box",
    "ConfigError",
    "Finding",
    "ImageChange",
    "ImageDiff",
    "ImageMatch",
    "InputMissingError",
    "LineChange",
    "LoggedError",
    "Page",
    "PageMatch",
    "Perception",
    "Sight",
    "Tab",
    "Tokens",
    "TranscriptEntry",
    "UnavailableError",
    "UnreadableError",
    "UnsupportedVideoError",
    "UsageError",
    "ZeroVisionError",
    "__version__",
    "diff_images",
    "list_tabs",
    "read_image",
    "read_page",
    "read_video",
    "see",
]

# Loaded on first use, so that reading a page never imports an imaging library.
_HOMES = {
    "Finding": "document.answers",
    "ImageChange": "comparison.results",
    "ImageDiff": "comparison.results",
    "LineChange": "document.answers",
    "LoggedError": "document.answers",
    "Page": "api.read_page",
    "PageMatch": "document.answers",
    "Sight": "sight.results",
    "Tab": "browser.tabs",
    "diff_images": "api.diff_images",
    "list_tabs": "api.list_tabs",
    "read_image": "api.read_image",
    "read_page": "api.read_page",
    "read_video": "api.read_video",
    "see": "api.see",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f".{_HOMES[name]}", __name__), name)

    def __dir__() -> list[str]:
        return sorted(__all__)
