"""Videos drawn by code, each with the lines that it shows and when, for tests and benchmarks."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

import av
import numpy as np
from PIL import Image, ImageDraw, ImageFont

WORDS = ["harbour", "budget", "engine", "report", "window", "market", "summer", "garden", "paper"]


def sentence(number):
    first, second = WORDS[number % 9], WORDS[number * 4 % 7]
    return f"The {first} and the {second} cost {number * 37 + 23}"


@dataclass(frozen=True)
class Look:
    size: tuple[int, int] = (640, 360)
    points: int = 26
    font: str | None = None
    ink: str = "#111"
    background: str = "#fafafa"

    @property
    def pitch(self):
        return round(1.5 * self.points)

    @property
    def face(self):
        return _face(self.font, self.points)

    def page(self, lines, top=20, height=None):
        image = Image.new("RGB", (self.size[0], height or self.size[1]), self.background)
        for row, line in enumerate(lines):
            ImageDraw.Draw(image).text((30, top + row * self.pitch), line, self.ink, self.face)
        return image


@lru_cache
def _face(font, points):
    return ImageFont.truetype(font, points) if font else ImageFont.load_default(points)


PLAIN = Look()


@dataclass(frozen=True)
class Film:
    draw: Callable[[float], Image.Image]
    seconds: float
    truth: list[tuple[float, str]]

    def save(self, path, *, rate=10, **encoding):
        times = (number / rate for number in range(round(self.seconds * rate)))
        return encode(path, ((t, self.draw(t)) for t in times), rate=rate, **encoding)

    def under(self, overlay):
        """With `overlay(image, t)` painting on every frame."""

        def draw(t):
            image = self.draw(t).copy()
            overlay(image, t)
            return image

        return Film(draw, self.seconds, self.truth)


def encode(
    path, frames, *, rate=10, codec="libx264", rotation=0, muxing=None, pixels="yuv420p", **options
):
    """Write `(seconds, image)` pairs."""
    with av.open(str(path), "w", options=muxing or {}) as container:
        stream = container.add_stream(codec, rate, options={"crf": "24"} | options)
        encoder = stream.codec_context
        stream.time_base = encoder.time_base = Fraction(1, 1000)
        encoder.pix_fmt = pixels
        if rotation:
            stream.set_display_rotation(rotation)
        shown = None
        for number, (t, image) in enumerate(frames):
            if image is not shown:
                shown, turned = image, image.rotate(-rotation, expand=True)
                frame = av.VideoFrame.from_image(turned).reformat(format=pixels)
            if number == 0:
                encoder.width, encoder.height = frame.width, frame.height
            frame.pts, frame.time_base = round(t * 1000), Fraction(1, 1000)
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
    return path


def crossfade(old, new, share):
    return Image.blend(old, new, share)


def through_black(old, new, share):
    black = Image.new("RGB", old.size)
    return Image.blend(black, old if share < 0.5 else new, abs(2 * share - 1))


def push(old, new, share):
    image, x = old.copy(), round(old.width * (1 - math.cos(share * math.pi)) / 2)
    image.paste(old, (-x, 0))
    image.paste(new, (old.width - x, 0))
    return image


def wipe(old, new, share):
    image = old.copy()
    image.paste(new.crop((0, 0, round(old.width * share), old.height)))
    return image


def slides(screens, look=PLAIN, *, hold=2.0, change=crossfade, changing=0.0):
    """Each screen is a list of lines. A change takes the last `changing` seconds of a hold."""
    pages = [look.page(lines) for lines in screens]

    def draw(t):
        number, within = int(t / hold + 1e-6), (t + 1e-6) % hold
        if within <= hold - changing or number + 1 == len(pages):
            return pages[number]
        return change(pages[number], pages[number + 1], 1 - (hold - within) / changing)

    truth = [
        (number * hold, line)
        for number, lines in enumerate(screens)
        for line in lines
        if number == 0 or line not in screens[number - 1]
    ]
    return Film(draw, hold * len(pages), truth)


def log(lines, look=PLAIN, *, per_second=4):
    rows = (look.size[1] - 30) // look.pitch
    page = lru_cache(1)(lambda count: look.page(lines[max(0, count - rows) : count]))
    return Film(
        lambda t: page(min(int(t * per_second + 1e-6) + 1, len(lines))),
        len(lines) / per_second + 1,
        [(number / per_second, line) for number, line in enumerate(lines)],
    )


def scroll(lines, look=PLAIN, *, speed=100):
    """A page that rests for a second, glides to its end at `speed` pixels a second, and rests."""
    width, height = look.size
    page = look.page(lines, height=len(lines) * look.pitch + 40)

    def draw(t):
        top = min(max(0, round((t - 1) * speed)), page.height - height)
        return page.crop((0, top, width, top + height))

    below = (20 + number * look.pitch + 1.2 * look.points - height for number in range(len(lines)))
    times = (0 if pixels <= 0 else 1 + pixels / speed for pixels in below)
    return Film(draw, 2 + (page.height - height) / speed, list(zip(times, lines, strict=True)))


def typing(exchanges, look=PLAIN, *, keys_per_second=8):
    """A shell: each command is typed behind a caret, and then answered."""
    states, truth, shown, t = [], [], [], 0.0
    for command, answer in exchanges:
        for length in range(len(command) + 1):
            states.append((t, [*shown, f"$ {command[:length]}"]))
            t += 1 / keys_per_second if length else 0.5
        truth += [(states[-1][0], f"$ {command}"), *((t + 0.3, line) for line in answer)]
        shown, t = [*shown, f"$ {command}", *answer], t + 0.3
    states.append((t, shown))

    def draw(now):
        lines = next(lines for since, lines in reversed(states) if since <= now)
        image = look.page(lines)
        if now % 1 < 0.5 and lines is not shown:
            x, y = 32 + look.face.getlength(lines[-1]), 20 + (len(lines) - 1) * look.pitch
            box = (x, y, x + 0.55 * look.points, y + 1.15 * look.points)
            ImageDraw.Draw(image).rectangle(box, look.ink)
        return image

    return Film(draw, t + 1, truth)


def footage(size, t):
    """Soft shapes that drift, as a camera sees them."""
    x, y = 200 + 150 * math.sin(t / 2), 100 + 9 * (t % 20)
    drift = Image.Transform.AFFINE, (0.6, 0, x, 0, 0.6, y)
    return _scenery().transform(size, *drift, Image.Resampling.BILINEAR)


@lru_cache
def _scenery():
    random = np.random.default_rng(1)
    coarse, fine = (
        Image.fromarray(random.integers(0, 230, (rows, 2 * rows, 3), np.uint8)).resize(
            (1800, 1000), Image.Resampling.BICUBIC
        )
        for rows in (9, 120)
    )
    return Image.blend(coarse, fine, 0.3)


def captions(lines, look=PLAIN, *, hold=1.5, boxed=False):
    def draw(t):
        image, line = footage(look.size, t), lines[int(t / hold + 1e-6)]
        pen, place = ImageDraw.Draw(image), (image.width / 2, image.height - 2 * look.points)
        if boxed:
            left, top, right, bottom = pen.textbbox(place, line, look.face, "mm")
            pen.rectangle((left - 12, top - 8, right + 12, bottom + 8), "black")
        pen.text(place, line, "white", look.face, "mm", stroke_width=2, stroke_fill="black")
        return image

    return Film(draw, hold * len(lines), [(n * hold, line) for n, line in enumerate(lines)])


def webcam(image, t):
    width, height = image.width // 4, image.height // 4
    inset = footage((width, height), 4 * t)
    x, y = width / 2 + 9 * math.sin(3 * t), height / 2 + 4 * math.cos(5 * t)
    face = (x - width / 6, y - height / 3, x + width / 6, y + height / 3)
    ImageDraw.Draw(inset).ellipse(face, "#d9a583", "#321", 3)
    image.paste(inset, (image.width - width - 10, image.height - height - 10))


def pointer(image, t):
    """It wanders over the text, and rests for one second in three."""
    moved = 2 * (t // 3) + min(t % 3, 2)
    x = image.width * (0.4 + 0.35 * math.sin(1.3 * moved + 1.5))
    y = image.height * (0.3 + 0.25 * math.cos(0.9 * moved))
    corners = [(0, 0), (0, 17), (4, 13), (7, 20), (10, 19), (7, 12), (12, 12)]
    ImageDraw.Draw(image).polygon([(x + dx, y + dy) for dx, dy in corners], "black", "white")


def score(truth, transcript):
    """The lines that are missing or over a second out, and those that are stray or repeated.

    `transcript` is `(t, text)` pairs. A line may come again when its whole slide is replaced.
    """
    missing, extra, earlier = list(truth), [], Counter()
    for t, text in transcript:
        lines = [" ".join(line.split()) for line in text.splitlines() if line.strip()]
        unmatched = []
        for line in lines:
            due = [pair for pair in missing if pair[1] == line and abs(pair[0] - t) <= 1]
            missing.remove(due[0]) if due else unmatched.append(line)
        carried = earlier if len(unmatched) < len(lines) else Counter()
        extra += [(t, line) for line in (Counter(unmatched) - carried).elements()]
        earlier = Counter(lines)
    return missing, extra
