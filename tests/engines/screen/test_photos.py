"""When a photograph is worth a search by the slow detector."""

from types import SimpleNamespace

import numpy as np
import pytest

from zero_vision.engines.screen.level import LevelReader
from zero_vision.engines.screen.photos import with_photographed_text
from zero_vision.text.lines import Line


@pytest.mark.parametrize(("width", "searches"), [(200, 1), (800, 0)])
def test_a_doubtful_sign_may_slope_but_a_long_subtitle_does_not(width, searches):
    grain = np.random.default_rng(0).integers(0, 255, (540, 960, 3), np.uint8)
    lines, calls = [Line("open daily", 60, 400, 60 + width, 440, 0.6)], []
    ppocr = SimpleNamespace(detect=lambda *given: calls.append(given) or [])
    reader = LevelReader(ppocr, threads=1, looks_again=False)
    assert with_photographed_text(grain, lines, [], reader) == lines
    assert len(calls) == searches
