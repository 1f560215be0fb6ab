"""File names as they are typed. On Windows, the shells leave `~` and wildcards to the program."""

import glob
import os
import sys
from collections.abc import Sequence

import click


def typed_path(_: click.Context, __: click.Parameter, name: str | None) -> str | None:
    return name and _from_home(name)


def typed_paths(_: click.Context, __: click.Parameter, names: Sequence[str]) -> tuple[str, ...]:
    """Only file names are expanded: Click's own expansion would also rewrite `--find "*"`."""
    return tuple(path for name in names for path in _matches(_from_home(name)))


def _from_home(name: str) -> str:
    if sys.platform == "win32" and (name == "~" or name.startswith(("~/", "~\\"))):
        return os.path.expanduser(name)  # noqa: PTH111
    return name


def _matches(name: str) -> list[str]:
    if sys.platform == "win32" and ("*" in name or "?" in name):
        # No name there can hold a wildcard, but many hold brackets.
        return sorted(glob.glob(name.replace("[", "[[]")), key=str.lower) or [name]  # noqa: PTH207
    return [name]
