import pytest
from PIL import Image

from zero_vision.sight.brightness import MAX_ROWS, RAMP, draw


def test_a_gradient_climbs_the_whole_ramp():
    (column,) = set(zip(*draw(Image.linear_gradient("L"), 88).split("\n"), strict=True))
    shades = [RAMP.index(character) for character in column]
    assert len(shades) == 44 and shades == sorted(shades) and set(column) == set(RAMP)


@pytest.mark.parametrize(("panels", "spot"), [((18, 26, 36), 255), ((235, 245, 255), 0)])
def test_the_panels_of_a_dark_or_pale_interface_show(panels, spot):
    image = Image.new("L", (880, 400))
    for index, level in enumerate(panels):
        image.paste(level, (300 * index, 0, 880, 400))
    image.paste(spot, (700, 300, 800, 380))
    top = draw(image, 88).split("\n")[0]
    assert RAMP.index(top[10]) < RAMP.index(top[40]) < RAMP.index(top[70])


@pytest.mark.parametrize(("colour", "character"), [("black", " "), ("white", "@")])
def test_a_plain_image_keeps_its_own_brightness(colour, character):
    assert draw(Image.new("RGB", (500, 1), colour), 88) == character * 88


def test_a_sliver_has_a_bounded_height():
    assert draw(Image.new("L", (1, 30_000)), 88).count("\n") == MAX_ROWS - 1
