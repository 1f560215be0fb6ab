"""The fonts that screens are drawn in. A name in lower case is a Fontsource package."""

from dataclasses import dataclass
from random import Random

from .assets import MODULES

# Never trained on. They stand for the fonts that the engine will meet unseen.
KEPT_OUT = {
    "mono": ("Hack", "Noto Sans Mono"),
    "text": ("Open Sans", "Noto Serif", "Cantarell"),
}


def _weighted(table: dict[float, str]) -> dict[str, float]:
    return {name.strip(): weight for weight, names in table.items() for name in names.split(",")}


# Families that resemble what screens usually show are drawn more often.
_WORLD = _weighted({
    10: "roboto, Inter, Liberation Sans, Noto Sans",
    3: "DejaVu Sans, Tahoma, source-sans-3, Carlito, Liberation Serif, fira-sans, ibm-plex-sans",
    1: "DejaVu Serif, FreeSans, manrope, commissioner, literata, roboto-slab, roboto-condensed,"
    "Linux Libertine O, google-sans, CMU Serif",
})  # fmt: skip
FAMILIES = {
    "mono": _weighted({
        16: "DejaVu Sans Mono",
        8: "Liberation Mono, JetBrains Mono, cascadia-code, source-code-pro, lilex, Fira Code",
        5: "ubuntu-mono, roboto-mono, fira-mono, inconsolata, ibm-plex-mono, Noto Mono, iosevka",
        2.5: "Go Mono, pt-mono, League Mono, D2Coding ligature, Nimbus Mono PS, geist-mono,"
        "FreeMono, Fantasque Sans Mono, victor-mono, commit-mono, monaspace-neon, maple-mono,"
        "mononoki, google-sans-code, red-hat-mono, reddit-mono, anonymous-pro, courier-prime",
        1: "Agave, Hermit, Monoid, CMU Typewriter Text, dm-mono, space-mono, overpass-mono,"
        "fragment-mono, spline-sans-mono, azeret-mono, share-tech-mono, sometype-mono, lekton,"
        "ia-writer-mono, comic-mono, NanumGothicCoding, atkinson-hyperlegible-mono",
    }),
    "text": _weighted({
        22: "Inter, roboto",
        14: "Liberation Sans, Noto Sans, Tahoma, Selawik",
        7: "DejaVu Sans, Nimbus Sans, source-sans-3, lato, hind, Liberation Serif, ubuntu",
        3: "Carlito, ibm-plex-sans, pretendard, geist-sans, google-sans, nunito-sans, mukta,"
        "montserrat, poppins, fira-sans, public-sans, gelasio, CMU Serif, assistant, Nimbus Roman",
        1: "DejaVu Serif, Caladea, Go, FreeSans, Linux Libertine O, P052, C059, URW Bookman,"
        "URW Gothic, Nimbus Sans Narrow, CMU Sans Serif, nunito, work-sans, dm-sans, rubik, karla,"
        "manrope, mulish, figtree, barlow, raleway, pt-sans, pt-serif, merriweather, lora, oxygen,"
        "source-serif-4, libre-franklin, red-hat-display, mona-sans, outfit, plus-jakarta-sans,"
        "roboto-condensed, roboto-slab, clear-sans, titillium-web, catamaran, sarabun, overpass",
        0.3: "quicksand, comic-neue, oswald, lexend, jost, exo-2, cabin, bitter, eb-garamond, asap,"
        "playfair-display, libre-baskerville, crimson-pro, space-grotesk, archivo, sora, dosis,"
        "josefin-sans, comfortaa, signika, zilla-slab, arvo, anton, barlow-condensed, varela-round,"
        "atkinson-hyperlegible, albert-sans, urbanist, onest, instrument-sans, hanken-grotesk,"
        "spectral, newsreader, alegreya, vollkorn, domine, play, rajdhani, kanit, patrick-hand,"
        "abril-fatface, bree-serif, fjalla-one, maven-pro, questrial, stix-two-text, metropolis",
    }),
    "ru": _WORLD | _weighted({20: "roboto", 6: "Tahoma"})
    | _weighted({2: "ubuntu, pt-sans, pt-serif, montserrat, golos-text, rubik"}),
    "el": _WORLD,
    "vi": {name: weight for name, weight in _WORLD.items() if name != "Tahoma"}
    | _weighted({20: "roboto", 2: "be-vietnam-pro, montserrat, nunito, mulish, quicksand, lora"}),
    "ko": _weighted({
        10: "Noto Sans CJK KR",
        5: "pretendard, NanumGothic, NanumBarunGothic",
        2: "gothic-a1, ibm-plex-sans-kr, NanumSquare, Baekmuk Gulim, Baekmuk Dotum, UnDotum,"
        "Noto Serif CJK KR, NanumMyeongjo, WenQuanYi Zen Hei",
        0.7: "NanumSquareRound, Baekmuk Batang, UnBatang, UnGraphic, D2Coding, WenQuanYi Micro Hei",
    }),
    "ja": _weighted({
        8: "Noto Sans CJK JP",
        3: "Ume UI Gothic, Ume P Gothic, IPAPGothic, VL PGothic",
        1: "IPAPMincho, Noto Serif CJK JP, Ume Gothic, m-plus-1p, biz-udpgothic",
    }),
    "zh": _weighted({
        8: "Noto Sans CJK SC",
        3: "WenQuanYi Micro Hei, WenQuanYi Zen Hei, AR PL UMing CN",
        1: "Noto Serif CJK SC, Noto Sans CJK TC",
    }),
}  # fmt: skip
# The bitmap fonts of X terminals, with their heights. They are drawn at that size alone.
PIXEL_FONTS = {
    "6x13": 13, "7x13": 13, "7x14": 14, "8x13": 13, "9x15": 15, "9x18": 18, "10x20": 20,
    "6x12": 12, "ter-u16n_unicode": 16, "ter-u14n_unicode": 14, "ter-u20b_unicode": 20,
    "courR12": 14, "courR14": 15, "courB12": 14, "lutRS12": 14, "lutRS14": 16, "lutBS12": 14,
}  # fmt: skip
# Windows sets its dialogs small and tight. Selawik has the widths of Segoe UI.
WINDOWS = (
    ("Tahoma", 11),
    ("Tahoma", 11),
    ("Selawik", 12),
    ("Selawik", 12),
    ("Liberation Sans", 11),
)
_SHEETS = ("300", "400", "500", "600", "700", "400-italic")


@dataclass
class Fonts:
    """Chooses the fonts of one screen, and gathers the style sheets that they need."""

    random: Random
    kept_out: bool
    sheets: dict[str, None]

    def pick(self, kind: str) -> str:
        """A CSS font family for "mono", "text" or a language."""
        if self.kept_out and kind in KEPT_OUT:
            return f"'{self.random.choice(KEPT_OUT[kind])}'"
        families = FAMILIES.get(kind, FAMILIES["text"])
        (name,) = self.random.choices(list(families), list(families.values()))
        if not name.islower():
            return f"'{name}'"
        folder = MODULES / "@fontsource" / name
        sheets = [path for sheet in _SHEETS if (path := folder / f"{sheet}.css").exists()]
        self.sheets |= dict.fromkeys(path.as_uri() for path in sheets)
        return sheets[0].read_text().partition("font-family: ")[2].partition(";")[0]
