"""Where the installed fonts, libraries and pictures are."""

from functools import cache
from pathlib import Path

HOME = Path(__file__).parent.parent
MODULES = HOME / "node_modules"


@cache
def files(folder: str | Path, pattern: str) -> list[Path]:
    paths = sorted(path for path in Path(folder).rglob(pattern) if not path.is_symlink())
    if not paths:
        raise SystemExit(f"{folder} holds no {pattern}; install what docs/model-card.md lists")
    return paths
