"""Pages of real documentation, in their own style sheets and in our fonts."""

import re
from functools import cache
from html import unescape
from pathlib import Path
from random import Random

from .compose import Screen, window_at
from .fonts import Fonts

# Each site's package, and where its pages are under usr/share.
TRAINING = {
    "apache2-doc": "doc/apache2-doc", "cmake-doc": "doc/cmake-data",
    "cppreference-doc-en-html": "cppreference", "debian-handbook": "doc/debian-handbook",
    "developers-reference": "developers-reference", "erlang-doc": "doc/erlang-doc",
    "git-doc": "doc/git-doc", "libcommons-lang3-java-doc": "doc/libcommons-lang3-java",
    "libeigen3-doc": "doc/libeigen3-dev", "libgtk-4-doc": "doc/libgtk-4-doc",
    "mkdocs-doc": "doc/mkdocs", "python-celery-doc": "doc/python-celery-doc",
    "python-flask-doc": "doc/python-flask-doc", "python-pandas-doc": "doc/python-pandas-doc",
    "python-pygments-doc": "doc/python-pygments-doc", "python-pytest-doc": "doc/python-pytest-doc",
    "python-requests-doc": "doc/python-requests-doc", "racket-doc": "doc/racket",
    "python-sqlalchemy-doc": "doc/python-sqlalchemy-doc", "sqlite3-doc": "doc/sqlite3",
}  # fmt: skip
KEPT_OUT = {
    "cargo-doc": "doc/cargo", "postgresql-doc-15": "doc/postgresql-doc-15",
    "python-attr-doc": "doc/python-attr-doc", "python-django-doc": "doc/python-django-doc",
    "qtbase5-doc-html": "qt5/doc",
}  # fmt: skip
THEMES = ["libjs-bootstrap4", "mkdocs", "sphinx-rtd-theme-common"]

_BYTES = range(9_000, 250_000)  # Smaller pages are mostly empty, and larger ones slow.
_CODE = "pre, code, tt, kbd, samp, .pre, .sig, .line, .mw-geshi, [class^=Rkt], .code"
_UNWANTED = re.compile(
    r"<(script|iframe|object|title)\b.*?</\1>|<(meta|base|link|img|embed)\b[^>]*>", re.S | re.I
)


@cache
def _pages_under(folder: Path) -> list[Path]:
    paths = sorted(folder.rglob("*.html"))
    return [path for path in paths if path.is_file() and path.stat().st_size in _BYTES]


def compose_document(
    root: Path, random: Random, scale: float, _is_hinted: bool, kept_out: bool
) -> Screen:
    sites = KEPT_OUT if kept_out else TRAINING
    page = random.choice(_pages_under(root / "usr/share" / random.choice(list(sites.values()))))
    scrolled = random.random() * (random.random() < 0.75)
    return screen_of(page, Fonts(random, kept_out, {}), scale, scrolled)


def screen_of(page: Path, fonts: Fonts, scale: float, scrolled: float) -> Screen:
    """`scrolled` runs from 0 at the top of the page to 1 at its end."""
    random, html = fonts.random, page.read_text("utf-8", "ignore")
    links = re.findall(
        r"<link\b(?![^>]*(?:alternate|print|disabled))[^>]*href=\"([^\"?]*\.css)", html
    )
    sheets = [(page.parent / unescape(link)).as_uri() for link in links if "//" not in link]
    style = (
        f"#screen * {{ font-family: {fonts.pick('text')} !important }}"
        f"#screen :is({_CODE}), #screen :is({_CODE}) * "
        f"{{ font-family: {fonts.pick('mono')} !important }}"
    )
    style += "html { filter: invert(0.9) hue-rotate(180deg) }" * (random.random() < 0.2)
    body = _UNWANTED.sub("", html).replace("<details", "<details open")
    return Screen(
        *window_at(scale),
        f'<style>{style}</style><div data-scrolled="{scrolled:.3f}">{body}</div>',
        [*reversed(sheets), *fonts.sheets],
        "",
    )
