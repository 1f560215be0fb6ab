"""The command that adds a package to the environment that zero-vision runs in."""

import sys
from importlib.util import find_spec


def install_command(*arguments: str) -> str:
    """A bare `pip` may belong to another Python, and what `uv tool` installs has no pip at all."""
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    if find_spec("pip") is None:
        return " ".join(["uv pip install --python", python, *arguments])
    # PowerShell takes a command that starts with a quote for a string.
    pip = f"pip --python {python}" if python.startswith('"') else f"{python} -m pip"
    return " ".join([pip, "install", *arguments])
