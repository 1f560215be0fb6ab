"""A library function and the options that a server passes in its place take the same things."""

import inspect

import pytest

from zero_vision import read_image, read_page, read_video, see
from zero_vision.api.read_image import ImageOptions
from zero_vision.api.read_video import VideoOptions
from zero_vision.api.see import SeeOptions
from zero_vision.document.options import PageOptions

OPTIONS = {
    read_image: ImageOptions,
    read_page: PageOptions,
    read_video: VideoOptions,
    see: SeeOptions,
}


def defaults(function):
    return {name: p.default for name, p in inspect.signature(function).parameters.items()}


@pytest.mark.parametrize("function", OPTIONS)
def test_the_names_and_defaults_agree(function):
    assert defaults(function) == defaults(OPTIONS[function])
