"""Learning from text alone whether a word's upright stroke is `I` or `l`."""

import re
import string
from functools import cache
from random import Random

import numpy as np
from faker import Faker

from zero_vision.engines.screen.recognition.uprights import BITS, STEP, stretches_in

from .screens import corpus, tokens

_LANGUAGES = 12 * ["en"] + "de de fr fr es es pt it it pl cs tr vi ro hu da sv sk lt lv is".split()
# Applications have far more names with these than libraries do.
_USUAL_PARTS = "Id Id Id Ids Idx Item Items In Is If El Url".split()
_NUMERALS = "I II III IV VI VII VIII IX".split()
_AROUND = (("(", ")"), ('"', '"'), ("", ":"), ("", ","), ("", "?"), ("", "."), ("$", ""))
_COUNTRIES = (
    6 * ["en_US"]
    + (
        "en_GB en_IE en_IN en_NG de_DE fr_FR es_ES es_MX it_IT pt_BR nl_NL pl_PL cs_CZ tr_TR sv_SE "
        "da_DK fi_FI hu_HU ro_RO hr_HR id_ID"
    ).split()
)
_PHRASES_PER_ROUND = 1500
_LEARNING_RATE = 0.12


@cache
def _camel_case() -> list[str]:
    return [name for name in corpus.names_in_code() if re.search("[a-z][A-Z]", name)]


@cache
def _parts_of_names(pattern: str) -> list[str]:
    return [part for name in corpus.names_in_code() for part in re.findall(pattern, name)]


def _words(random: Random) -> str:
    text = random.choice((corpus.label, corpus.sentence))(random, random.choice(_LANGUAGES))
    words = text.replace("_", "").split() or [""]
    start = random.randrange(len(words)) if random.random() < 0.4 else 0
    text = " ".join(words[start : start + random.randint(1, 7)])
    return random.choices((text, text.upper(), text.title()), (20, 1, 1))[0]


def _made_up_name(random: Random) -> str:
    first = random.choice((corpus.word(random), _small_part(random), _capital_part(random)))
    others = [corpus.word(random).title(), _capital_part(random), _capital_part(random, "I")]
    others.append(random.choice(_USUAL_PARTS))
    return first + "".join(random.sample(others, random.randint(1, 2)))


def _capital_part(random: Random, initial: str = "[A-Z]") -> str:
    return random.choice(_parts_of_names(initial + "[a-z]+"))


def _small_part(random: Random) -> str:
    return random.choice(_parts_of_names(r"(?<![A-Za-z])[a-z]+\d*"))


@cache
def _proper_names() -> list[str]:
    """Of people, accounts, places and firms."""
    names: list[str] = []
    for seed, country in enumerate(_COUNTRIES):
        fake = Faker(country, use_weighting=seed < 3)
        fake.seed_instance(seed)
        kinds = 4 * [fake.name] + [fake.first_name, fake.user_name, fake.city, fake.country]
        names += (kind() for kind in kinds for _ in range(1000))
    return [name for name in names if re.search("[Il]", name)]


def _among_words(random: Random) -> str:
    """An abbreviation, or a name from a program or a path, as prose and file names hold them."""
    abbreviation = random.choice(_abbreviations())
    middle = random.choice((abbreviation, _part_of_a_file_name(random)))
    before, after = random.choices((" ", " ", " ", " ", "-", "/", ".", "_"), k=2)
    if random.random() < 0.12:
        before = after = random.choice("/\\\\")
    return corpus.word(random) + before + middle + after + corpus.word(random)


def _part_of_a_file_name(random: Random) -> str:
    return random.choice(_parts_of_file_names())


@cache
def _parts_of_file_names() -> list[str]:
    parts = re.findall(r"[^\W_]{3,}", " ".join(corpus.names_of_files()))
    return sorted({part for part in parts if re.search("[Il]", part)})


@cache
def _abbreviations() -> list[str]:
    parts = _parts_of_names(r"(?<![A-Z])[A-Z]{2,5}(?![A-Za-z])")
    return sorted({part for part in parts if "I" in part})


def _short_form(random: Random) -> str:
    """A shortcut, a Roman numeral or a column's heading."""
    keys = random.sample(("Ctrl", "Alt", "Shift", "Cmd", "Meta"), random.randint(1, 2))
    shortcut = random.choice(("+", "+", " + ", "-")).join([*keys, "I"])
    numeral = random.choice(("", "", "X", "XX")) + random.choice(_NUMERALS)
    titled = f"{corpus.word(random).title()} {random.choice((numeral, 'Id', 'ID'))}"
    return random.choice((shortcut, titled, titled, random.choice(_USUAL_PARTS)))


def _hash(random: Random) -> str:
    """Either letter is as likely in it, whatever stands beside."""
    return tokens.run_of(random, string.ascii_letters + string.digits + "IlIl", 8, 30)


_KINDS = {
    _words: 55,
    corpus.word: 8,
    lambda random: random.choice(corpus.names_in_code()): 6,
    lambda random: random.choice(_camel_case()): 6,
    lambda random: random.choice(_proper_names()): 12,
    lambda random: random.choice(corpus.dictionary()): 6,
    lambda random: random.choice(corpus.names_of_files()): 5,
    _part_of_a_file_name: 2,
    _among_words: 8,
    _short_form: 3,
    tokens.quantity: 1,
    tokens.windows_path: 1,
    _small_part: 10,
    _made_up_name: 14,
    _hash: 3,
}


def phrase(random: Random) -> str:
    before, after = random.choice(_AROUND) if random.random() < 0.1 else ("", "")
    return before + random.choices(list(_KINDS), list(_KINDS.values()))[0](random) + after


def learn(rounds: int, seed: int) -> np.ndarray:
    """Logistic regression by AdaGrad, on text that is made afresh for each round."""
    random = Random(seed)
    weights, squares, mean = np.zeros(2**BITS), np.ones(2**BITS), np.zeros(2**BITS)
    for done in range(rounds):
        gaps = random.choices((" ", " " * 8), k=_PHRASES_PER_ROUND)
        text = "".join(phrase(random) + gap for gap in gaps)
        stretches = stretches_in(text)
        are_capitals = np.array(re.findall("[Il]", text)) == "I"
        errors = 1 / (1 + np.exp(-weights[stretches].sum(axis=1))) - are_capitals
        slopes = np.bincount(stretches.ravel(), errors.repeat(stretches.shape[1]), len(weights))
        squares += slopes**2
        weights -= _LEARNING_RATE * slopes / np.sqrt(squares)
        mean += (weights - mean) * 3 / (done + 3)  # Later rounds count for more.
    return (mean / STEP).round().clip(-127, 127).astype(np.int8)
