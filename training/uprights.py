"""Learning from text alone whether a word's upright stroke is `I` or `l`."""

import re
import string
from functools import cache
from random import Random

import numpy as np

from zero_vision.engines.screen.recognition.uprights import BITS, STEP, stretches_in

from .screens import corpus, tokens

_LANGUAGES = 12 * ["en"] + "de de fr fr es es pt it pl cs tr vi ro hu da sv sk lt lv is".split()
# Applications have far more names with these than libraries do.
_USUAL_PARTS = "Id Id Id Ids Idx Item Items In Is If El Url".split()
_PHRASES_PER_ROUND = 1500
_LEARNING_RATE = 0.3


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


def _hash(random: Random) -> str:
    """Either letter is as likely in it, whatever stands beside."""
    return tokens.run_of(random, string.ascii_letters + string.digits + "IlIl", 8, 30)


_KINDS = {
    _words: 55,
    corpus.word: 8,
    lambda random: random.choice(corpus.names_in_code()): 6,
    lambda random: random.choice(_camel_case()): 6,
    _small_part: 10,
    _made_up_name: 14,
    _hash: 5,
}


def phrase(random: Random) -> str:
    return random.choices(list(_KINDS), list(_KINDS.values()))[0](random)


def learn(rounds: int, seed: int) -> np.ndarray:
    """Logistic regression by AdaGrad, on text that is made afresh for each round."""
    random = Random(seed)
    weights, squares = np.zeros(2**BITS), np.ones(2**BITS)
    for _ in range(rounds):
        gaps = random.choices((" ", " " * 8), k=_PHRASES_PER_ROUND)
        text = "".join(phrase(random) + gap for gap in gaps)
        stretches = stretches_in(text)
        are_capitals = np.array(re.findall("[Il]", text)) == "I"
        errors = 1 / (1 + np.exp(-weights[stretches].sum(axis=1))) - are_capitals
        slopes = np.bincount(stretches.ravel(), errors.repeat(stretches.shape[1]), len(weights))
        squares += slopes**2
        weights -= _LEARNING_RATE * slopes / np.sqrt(squares)
    return (weights / STEP).round().clip(-127, 127).astype(np.int8)
