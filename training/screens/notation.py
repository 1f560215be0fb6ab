"""The signs of measures, money, law and mathematics, each in its usual company."""

import string
from random import Random

from .corpus import word

# The alphabet lacks these. They teach the recogniser to say so.
UNKNOWN_SIGNS = "∂∀∃≡∇∏⊂∪∩⊕∝∧①②③♥♪※〒₦฿₿₸⅛"
_UNITS = "m² m³ m³ cm³ km² m/s² N·m kW·h Pa·s kg·m² Ω kΩ MΩ µF µm Å °C °F ‰".split()


def _figure(random: Random) -> str:
    return f"{10 ** random.uniform(-0.5, 3):.{random.choice((0, 0, 1, 2))}f}"


def _term(random: Random) -> str:
    pick, letter = random.choice, random.choice(string.ascii_letters + "xxyn")
    figure = _figure(random)
    return pick((
        *[letter, figure] * 4, f"√{pick((letter, figure))}", pick(("∞", "∞", "−∞")), f"Δ{letter}",
        f"{pick('∑∑∫')}{pick(('', ' '))}{letter}", f"{pick('24')}π{letter}", pick("αβγδθλσφ"),
    ))  # fmt: skip


def expression(random: Random) -> str:
    pick, figure, small = random.choice, _figure(random), random.randint(1, 40)
    gap = pick(("", " ", " "))
    return pick((
        *(f"{_term(random)}{gap}{sign}{gap}{_term(random)}" for sign in "≤≥≠≈"),
        f"{_term(random)} {pick('=<>+−×÷·∈∈')} {_term(random)} {pick('=+→')} {_term(random)}",
        f"{pick(string.ascii_lowercase)} ∈ {pick(string.ascii_uppercase)}",
        pick((f"±{figure}", f"{figure}{gap}±{gap}{_figure(random)}")),
        f"{pick('≈~≤≥<>+')}{figure}",
        *(f"{figure} {pick(_UNITS)}" for _ in "123"),
        f"{pick(('', '', small % 9 + 1))}{pick('¼¼½½¾¾⅓⅔')} {word(random)}",
        f"{small % 9 + 1}/{pick('2348')} {word(random)}",
        f"{pick(('§', '§', '§§', '¶'))}{gap}{small}{pick(('', '', '(a)', '.2'))}",
        pick((f"{pick('†‡')} {word(random)}", f"{word(random)}{pick('†‡*')}")),
        pick((f"{small}º", f"{small}ª", f"{small}.º", f"Nº {small}", f"nº {small}")),
        pick((f"{small}°", f"{small}°{small + 11}′{random.randint(10, 59)}″{pick('NSEW')}")),
        pick(("{}{}".format(sign := pick("₺₴₪₱₹₽₩₫£¥¢"), figure), f"{figure} {sign}")),
        f"{word(random)[: pick((1, 2, 9))]}·{word(random)[: pick((1, 2, 9))]}",
        f"{figure}{pick('––-')}{_figure(random)}",
        f"{pick(UNKNOWN_SIGNS)}{gap}{_term(random)}",
    ))  # fmt: skip
