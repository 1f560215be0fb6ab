"""Time and memory of `zrv ocr` on pictures that are full of small marks.

python -m benchmarks.hard_pictures
"""

import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from .process import ZRV, measure

FULL_HD, UHD, A4 = (1920, 1080), (3840, 2160), (2480, 3508)


def spreadsheet(size):
    picture, random = Image.new("RGB", size, "white"), np.random.default_rng(1)
    draw, font = ImageDraw.Draw(picture), ImageFont.load_default(13)
    for y in range(0, size[1], 20):
        for x in range(0, size[0], 80):
            draw.rectangle((x, y, x + 80, y + 20), outline="#ccc")
            draw.text((x + 5, y + 3), f"{random.uniform(0, 9999):.2f}", "black", font)
    return picture


def dithered(size):
    blotches = np.random.default_rng(1).integers(0, 255, (18, 32), np.uint8)
    return Image.fromarray(blotches).resize(size, Image.Resampling.BICUBIC).convert("1")


def dotted(size):
    pixels = np.full(size[::-1], 255, np.uint8)
    for y, x in np.ndindex(2, 2):
        pixels[y::8, x::8] = 120
    picture = Image.fromarray(pixels)
    ImageDraw.Draw(picture).text((200, 200), "Plan the next sprint", 0, ImageFont.load_default(28))
    return picture


def scan(size):
    page = Image.new("1", size, 1)
    page.paste(dithered((2000, 1400)), (240, 200))
    draw, font = ImageDraw.Draw(page), ImageFont.load_default(42)
    for row in range(25):
        draw.text(
            (240, 1750 + 62 * row), f"Wall {row} of the harbour was mended in March.", 0, font
        )
    return page


PICTURES = {
    "1080p spreadsheet": (spreadsheet, FULL_HD),
    "4K spreadsheet": (spreadsheet, UHD),
    "4K dithered picture": (dithered, UHD),
    "4K dotted background": (dotted, UHD),
    "A4 one-bit scan with a photo": (scan, A4),
}

if __name__ == "__main__":
    print("| picture | s | MB |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for name, (draw, size) in PICTURES.items():
            draw(size).save(path := Path(folder, "picture.png"))
            ms, peak = measure(ZRV, "ocr", path)
            print(f"| {name} | {ms / 1000:.1f} | {peak:.0f} |", flush=True)
