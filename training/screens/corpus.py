"""Real text: programs' own labels in many languages, prose, and source code.

Python's standard library and manual are left out, since test screenshots quote them.
"""

import gettext
import re
import unicodedata
from functools import cache
from pathlib import Path
from random import Random

import numpy as np

from .assets import MODULES, files

LANGUAGES = {
    "en": 60, "ko": 9, "vi": 11, "el": 3.5, "ru": 5, "ja": 9, "zh": 5, "de": 1.5, "fr": 1.5,
    "es": 0.8, "pt": 0.8, "it": 0.8, "pl": 0.8, "cs": 0.8, "tr": 0.8, "uk": 0.8, "ro": 0.4,
    "hu": 0.4, "da": 0.4, "sv": 0.3, "sk": 0.3, "lt": 0.3, "lv": 0.2, "is": 0.2, "sr": 0.4,
    "ar": 0.5, "he": 0.4, "th": 0.4, "hi": 0.3, "bn": 0.15, "ta": 0.15, "ka": 0.1, "fa": 0.15,
}  # fmt: skip
UNSPACED = ("ja", "zh", "th")
_PROGRAMS = (
    "vlc", "gimp20", "gimp20-std-plug-ins", "gtk30", "gtk30-properties", "nautilus", "pidgin",
    "evolution", "gnome-control-center-2.0",
)  # fmt: skip
_PACKAGES = Path(np.__file__).parent.parent
# A lexer's name, how often it is drawn, and where its files are.
_CODE = (
    ("python", 4, _PACKAGES / "numpy", "*.py"),
    ("python", 3, _PACKAGES / "torch" / "distributed", "*.py"),
    ("cpp", 3, _PACKAGES / "torch" / "include" / "c10", "*.h"),
    ("cmake", 0.3, _PACKAGES / "torch" / "share", "*.cmake"),
    ("perl", 1, Path("/usr/share/perl"), "*.pm"),
    ("xml", 1.5, Path("/usr/share/fontconfig"), "*.conf"),
    ("bash", 1.5, Path("/var/lib/dpkg/info"), "*.postinst"),
    ("javascript", 2, MODULES / "codemirror" / "src", "*.js"),
    ("javascript", 1.5, MODULES / "framework7" / "components", "*-class.js"),
    ("typescript", 3, MODULES / "@xterm" / "xterm" / "src", "*.ts"),
    ("scss", 1.5, MODULES / "@primer" / "css", "*.scss"),
    ("json", 1.5, MODULES, "package.json"),
    ("markdown", 1, MODULES, "README.md"),
)
_PLACEHOLDER = re.compile(r"%(\d\$)?[-'0-9.]*l*[a-zA-Z]|\{\w*\}")
_NAME = re.compile(r"\b[A-Za-z][-\w]{1,30}\b", re.ASCII)


def pick_language(random: Random) -> str:
    return random.choices(list(LANGUAGES), list(LANGUAGES.values()))[0]


@cache
def _messages(language: str) -> list[str]:
    folder = Path("/usr/share/locale", {"en": "de", "zh": "zh_CN"}.get(language, language))
    found: dict[str, None] = {}
    for program in _PROGRAMS:
        if (path := folder / "LC_MESSAGES" / f"{program}.mo").exists():
            with path.open("rb") as file:
                catalogue = gettext.GNUTranslations(file)._catalog
            for english, translated in catalogue.items():
                if english and isinstance(english, str) and english != translated:
                    text = english.rpartition("\x04")[2] if language == "en" else translated
                    found[" ".join(re.sub("<[^>]*>", "", text).split())] = None
    return [unicodedata.normalize("NFC", text) for text in found if text and text.isprintable()]


@cache
def _by_length(language: str) -> tuple[list[str], list[str]]:
    limit = 12 if language in ("ja", "zh", "ko") else 26
    messages = _messages(language)
    return [m for m in messages if len(m) <= limit], [m for m in messages if len(m) > limit]


def _filled(random: Random, message: str) -> str:
    def value(match: re.Match[str]) -> str:
        return word(random) if match[0][-1] in "s}" else str(random.randint(0, 300))

    return _PLACEHOLDER.sub(value, message)


def label(random: Random, language: str) -> str:
    """A few words. An underscore comes before the letter of a keyboard shortcut."""
    return _filled(random, random.choice(_by_length(language)[0]))


def sentence(random: Random, language: str) -> str:
    if language == "en" and random.random() < 0.55:
        line = random.choice(_prose())
        return re.sub(r"(?<=\w)'(?=\w)", "’", line) if random.random() < 0.5 else line
    return _filled(random, random.choice(_by_length(language)[1])).replace("_", "")


@cache
def _prose() -> list[str]:
    paths = sorted(Path("/usr/share/games/fortunes").glob("*.u8"))
    paths += files(_PACKAGES / "torch" / "nn", "*.py")
    lines = (" ".join(line.split()) for path in paths for line in _lines(path))
    return [
        line
        for line in dict.fromkeys(lines)
        if line.isascii() and line.isprintable() and len(re.findall("[a-z] [a-z]", line)) > 4
    ]


@cache
def dictionary() -> list[str]:
    return [w for w in _lines(Path("/usr/share/dict/american-english")) if w.isalpha()]


def word(random: Random) -> str:
    if random.random() < 0.3:
        return random.choice(dictionary())[:11].lower()
    return random.choice(re.findall("[A-Za-z]{2,}", random.choice(_messages("en"))) or "a").lower()


@cache
def contractions() -> list[str]:
    return re.findall(r"\w+ \w+'\w{1,2}\b", " ".join(_prose()))


def code(random: Random, count: int) -> tuple[str, list[str]]:
    """A lexer's name, and some lines of a file."""
    ((lexer, _, folder, pattern),) = random.choices(_CODE, [source[1] for source in _CODE])
    lines = _lines(random.choice(files(folder, pattern)))
    start = random.randint(0, max(0, len(lines) - count))
    return lexer, [
        line.expandtabs(4).encode("ascii", "ignore").decode()[:150].rstrip()
        for line in lines[start : start + count]
    ]


def _lines(path: Path) -> list[str]:
    return path.read_text("utf-8", "replace").splitlines()


@cache
def names_in_code() -> list[str]:
    """Each name once, from source code, style sheets, and the files of the system's programs."""
    sources = [source[2:] for source in _CODE]
    sources += [(_PACKAGES / "torch" / "include", "*.h"), (MODULES / "framework7", "*.d.ts")]
    sources += [(MODULES / "bootswatch" / "dist" / "cosmo", "bootstrap.css")]
    names = {path.name for path in files("/usr/bin", "*")}
    for folder, pattern in sources:
        for path in files(folder, pattern):
            names.update(_NAME.findall(path.read_text("utf-8", "replace")))
    return sorted(names)


@cache
def names_of_files() -> list[str]:
    """Those of the files and folders that the system's packages hold, each once."""
    lists = files("/var/lib/dpkg/info", "*.list")
    return sorted({name for path in lists for name in re.findall(r"[^/\s]{3,}", path.read_text())})
