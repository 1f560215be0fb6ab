"""File names as they are typed. Windows' shells leave wildcards to the program."""

import glob
import os
import sys
from collections.abc import Sequence

import click

from ..errors import InputMissingError
from ..system.paths import expanded


def typed_path(_: click.Context, __: click.Parameter, name: str | None) -> str | None:
    return name and _meant(name)


def typed_paths(_: click.Context, __: click.Parameter, names: Sequence[str]) -> tuple[str, ...]:
    """Only file names are expanded: Click's own expansion would also rewrite `--find "*"`."""
    return tuple(path for name in names for path in _matches(_meant(name)))


def require_name(name: str) -> str:
    if not name:
        raise InputMissingError(
            "the file's name is empty; if a variable holds it, check that it is set"
        )
    return name


def _meant(name: str) -> str:
    return name if os.path.lexists(name) else expanded(name)


def _matches(name: str) -> list[str]:
    if sys.platform == "win32" and ("*" in name or "?" in name):
        # No name there can hold a wildcard, but many hold brackets.
        return sorted(glob.glob(name.replace("[", "[[]")), key=str.lower) or [name]  # noqa: PTH207
    return [name]
