import numpy as np

from zero_vision.engines import ink_cache
from zero_vision.engines.ink_cache import InkCache


def ink(width, margin=0):
    return np.pad(np.full((10, width), 200, np.uint8), ((2, 2), (margin, 0)))


def test_a_line_is_found_again_with_its_shift():
    cache = InkCache()
    cache.add(ink(40), "word")
    assert (cache.find(ink(40, margin=3)), cache.find(ink(41))) == (("word", 3), None)


def test_the_line_seen_longest_ago_makes_room(monkeypatch):
    monkeypatch.setattr(ink_cache, "_MOST_BYTES", 4000)
    cache = InkCache()
    cache.add(ink(40), "first")
    cache.add(ink(41), "second")
    cache.find(ink(40))
    cache.add(ink(42), "third")
    cache.add(ink(400), "too large to keep")
    assert [bool(cache.find(ink(width))) for width in (40, 41, 42, 400)] == [
        True,
        False,
        True,
        False,
    ]
