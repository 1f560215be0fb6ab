"""The fonts, text and icons that native screens are drawn from, gathered into one folder."""

import json
import re
import shutil
import string
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from fontTools import subset
from PIL import Image

from zero_vision.engines.screen.recognition.alphabet import CLASSES

from ..screens import corpus, notation, tokens
from ..screens.assets import MODULES, files
from ..screens.fonts import FAMILIES, PIXEL_FONTS
from ..screens.icons import LEFT_OUT
from ..screens.terminal import output_of_programs

ICON = 16
_LARGE = 250_000  # Bytes. Such a font is cut down to the alphabet.
_SUBSETS = ("latin", "latin-ext", "cyrillic", "greek", "vietnamese")
# Each style's name at Fontsource, and its weight and slant in Fontconfig.
_STYLES = {
    "regular": ("400-normal", "weight=80:slant=0"), "bold": ("700-normal", "weight=200:slant=0"),
    "italic": ("400-italic", "weight=80:slant=100"), "light": ("300-normal", "weight=50:slant=0"),
    "medium": ("600-normal", "weight=180:slant=0"),
}  # fmt: skip
_LANGUAGES = {
    language: weight * (2 if language == "en" else 1)
    for language, weight in corpus.LANGUAGES.items()
    if language not in "ko ja zh ar he th hi bn ta ka fa".split()
}
_XTERMS = ("6x13", "6x13", "7x14", "7x14", "6x13B", "7x13B", "7x14B", "7x14B", "9x15B", "9x18B")
_BITMAP_DIALOGS = ("helvR10", "helvR12", "helvB12", "helvR14", "luRS10", "luRS12", "luBS12")
_ICON_THEMES = ("Tango", "oxygen", "gnome", "mate", "Adwaita", "silk")


class Family(NamedTuple):
    name: str
    weight: float
    styles: dict[str, list[str]]  # The files of each, to be tried in turn for a character.


@dataclass(frozen=True)
class Stock:
    folder: Path
    families: dict[str, list[Family]]  # By "mono", "text", "mono bitmap" and "text bitmap".
    outputs: list[str]  # Of programs, many lines each. `\1` parts their coloured pieces.
    phrases: dict[str, list[str]]  # By language.
    icons: np.ndarray  # [count, ICON, ICON, RGBA]

    def language(self, random: Random) -> str:
        return random.choices(list(self.phrases), [len(own) for own in self.phrases.values()])[0]


@cache
def stock_in(folder: Path) -> Stock:
    lists = json.loads((folder / "lists.json").read_text("utf-8"))
    families = {kind: [Family(*row) for row in rows] for kind, rows in lists["families"].items()}
    return Stock(
        folder, families, lists["outputs"], lists["phrases"], np.load(folder / "icons.npy")
    )


@cache
def stock_with(characters: str, folder: Path) -> Stock:
    """Only the phrases that hold one of the characters."""
    stock, wanted = stock_in(folder), set(characters)
    phrases = {
        language: [phrase for phrase in own if wanted.intersection(phrase)]
        for language, own in stock.phrases.items()
    }
    if not any(phrases.values()):
        raise SystemExit(f"No phrase holds any of {characters}; add some in training/screens")
    return replace(stock, phrases=phrases)


def gather_stock(folder: Path, phrases: int, seed: int) -> None:
    """About as much text is made for terminals as is in the `phrases`."""
    if (folder / "lists.json").exists():
        return
    folder.mkdir(parents=True, exist_ok=True)
    random = Random(f"{seed}/stock")
    np.save(folder / "icons.npy", np.stack(list(_icons())))
    total = sum(_LANGUAGES.values())
    lists = {
        "families": _families(folder),
        "outputs": [_output(random) for _ in range(phrases // 40)],
        "phrases": {
            language: [_phrase(random, language) for _ in range(int(phrases * weight / total) + 1)]
            for language, weight in _LANGUAGES.items()
        },
    }
    (folder / "lists.json").write_text(json.dumps(lists, ensure_ascii=False), "utf-8")


def _output(random: Random) -> str:
    if random.random() < 0.12:
        return "\n".join(_hard_to_guess(random) for _ in range(12))
    if random.random() < 0.6:
        return "\n".join(output_of_programs(random, 24, random.randint(50, 90), "en"))
    source = "\n".join(corpus.code(random, 24)[1])
    return re.sub(r"\w+", lambda m: f"\1{m[0]}\1" if random.random() < 0.25 else m[0], source)


def _hard_to_guess(random: Random) -> str:
    """Keys that are full of look-alikes, and quotes side by side."""
    others = random.choice((string.ascii_letters + string.digits, string.digits))
    key = tokens.run_of(random, "OO0011lI58SB" * 3 + others, 4, 14)
    quotes = random.choice(('"""', '"""', "'''"))
    return random.choice((
        f'{corpus.word(random)} = "{key}" {tokens.look_alike(random)} {tokens.date(random)}',
        f"{quotes}{corpus.word(random).title()} {key}.{quotes} {tokens.nested_quotes(random)}",
    ))  # fmt: skip


def _phrase(random: Random, language: str) -> str:
    kind = random.random()
    if 0.82 < kind < 0.85 and language == "en":
        return random.choice(corpus.contractions()).replace("'", random.choice("'’"))
    if kind > 0.91 and language == "en":
        return tokens.address(random) if kind > 0.93 else f'"{tokens.path(random)}"?'
    if kind < 0.07 and language == "en":
        return notation.expression(random) if kind < 0.04 else tokens.windows_path(random)
    if kind < 0.11 and language == "en":
        return tokens.sign_or_its_double(random)
    if kind < 0.12 and language != "en":
        return tokens.rare_letters(random, language)
    if kind < (0.45 if language == "en" else 0.2):
        return tokens.token(random)
    if kind < 0.87:
        return corpus.label(random, language).replace("_", "\2", 1).replace("_", "")
    return corpus.sentence(random, language)


def _families(folder: Path) -> dict[str, list[Family]]:
    families = {
        kind: [
            Family(name, weight, styles)
            for name, weight in FAMILIES[kind].items()
            if "regular" in (styles := _styles(name, folder))
        ]
        for kind in ("mono", "text")
    }
    for kind, names in (("mono", (*_XTERMS, *PIXEL_FONTS)), ("text", _BITMAP_DIALOGS)):
        paths = (files("/usr/share/fonts/X11", f"{name}.pcf.gz")[0] for name in names)
        families[f"{kind} bitmap"] = [
            Family(path.name, 1, {"regular": [Path(shutil.copy(path, folder)).name]})
            for path in paths
        ]
    return families


def _styles(family: str, folder: Path) -> dict[str, list[str]]:
    found = {style: [_copied(p, folder) for p in _files_of(family, style)] for style in _STYLES}
    return {style: names for style, names in found.items() if names}


def _files_of(family: str, style: str) -> list[Path]:
    name, pattern = _STYLES[style]
    if family == "Selawik":
        suffix = {"regular": "", "bold": "b", "light": "sl", "medium": "sb"}.get(style)
        paths = [MODULES / "winstrap" / "dist" / "fonts" / f"selawk{suffix}.ttf"]
    elif family == "Tahoma":
        suffix = {"regular": "", "bold": "bd"}.get(style)
        paths = [Path(f"/usr/share/wine/fonts/tahoma{suffix}.ttf")]
    elif family.islower():
        parts = _SUBSETS if style in ("regular", "bold") else _SUBSETS[:1]
        paths = [MODULES / f"@fontsource/{family}/files/{family}-{p}-{name}.woff" for p in parts]
    else:
        command = ["fc-match", "--format=%{family}\n%{file}", f"{family}:{pattern}"]
        names, path = subprocess.check_output(command, text=True).split("\n")
        paths = [Path(path)] if family in names and path.endswith("tf") else []
    return [path for path in paths if path.exists()]


def _copied(path: Path, folder: Path) -> str:
    if path.stat().st_size < _LARGE:
        shutil.copy(path, folder)
    elif not (folder / path.name).exists():
        characters = CLASSES + " −µ²³¹"
        options = [f"--text={characters}", "--layout-features=", "--legacy-kern"]
        subset.main([str(path), *options, f"--output-file={folder / path.name}"])
    return path.name


def _icons() -> Iterator[np.ndarray]:
    for theme in _ICON_THEMES:
        for path in files(Path("/usr/share/icons", theme), "*.png"):
            if "16x16" in path.parts and not LEFT_OUT.search(path.stem.replace("_", "-")):
                yield np.array(Image.open(path).convert("RGBA").resize((ICON, ICON)))
