"""What the detector's output means. Training uses this too."""

# It gives these maps, each with a value for every 4x4 pixels. The first two are the upper and
# lower halves of that square, and say whether it lies on the middle of a level line of text.
TEXT_ABOVE, TEXT_BELOW = 0, 1
OFFSET = 2  # From the square's middle down to the line's, as a share of the line's size.
LOG_SIZE = 3  # Of the font, as its letters show it, over USUAL_SIZE.
TURNED = 4  # Text that lies on its side, or runs down a column.
SLANTED = 5
TINY = 6  # Text that is too small to be found at this scale.
TICKED, UNTICKED = 7, 8
MAP_COUNT = 9

STRIDE = 4
MULTIPLE = 32  # The input's sides are multiples of this, with one more pixel all round.
USUAL_SIZE = 16.0
MIDDLE_HEIGHT = 0.33  # A line's middle is this share of its size above its baseline.
