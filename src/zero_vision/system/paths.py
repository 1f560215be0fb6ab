"""Paths as people and models write them, where no shell has expanded them."""

import os


def expanded(name: str) -> str:
    """The path that a leading `~`, or a file's address as a browser shows it, stands for."""
    if name.startswith("file:///"):
        from urllib.request import url2pathname

        return url2pathname(name.removeprefix("file://"))
    return os.path.expanduser(name)  # noqa: PTH111 (Path.expanduser raises)
