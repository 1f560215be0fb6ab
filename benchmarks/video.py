"""Score and time the reading of videos that have NAME.json truth beside them.

    python -m benchmarks.video [FOLDER...] [--drawn] [--no-baseline] [--minutes 60]

The truth is a list of `[seconds, line]`. A line counts when it is exact and within a second of its
time. The baseline runs RapidOCR on two frames a second and keeps the lines that the frame before
lacked. `--drawn` adds videos of other kinds, drawn by code. Last come `--minutes` of 1080p slides
and a tenth of that, each in a process of its own, beside the time that decoding alone takes.
"""

import argparse
import json
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import lru_cache
from multiprocessing import get_context
from pathlib import Path

import av
import psutil

from zero_vision import read_video
from zero_vision.media.frames import Video
from zero_vision.video.sampling import every

sys.path.append(str(Path(__file__).parents[1] / "tests"))
import films
from support import CASES, ZRV

WORK = Path(__file__).parent / ".work" / "video"
TALK = films.Look((1920, 1080), 48)
TALK_RATE, SLIDE_SECONDS, LINES_ON_A_SLIDE = 30, 20, 6


def frames_of(path):
    return Video(str(path), threads=0).frames(0, keys_only=False)


def ours(path):
    return [(entry.t, entry.text) for entry in read_video(path).transcript]


def command(path):
    """The installed command's transcript, and its peak memory in MB."""
    with (WORK / "output.json").open("w+", encoding="utf-8") as output:
        process, peak = psutil.Popen([ZRV, "ocr", "--json", path], stdout=output), 0
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.01)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, ZRV)
        output.seek(0)
        return [(e["t"], e["text"]) for e in json.load(output)["transcript"]], peak / 1e6


@lru_cache
def rapidocr():
    from rapidocr import RapidOCR

    return RapidOCR(params={"Global.log_level": "error"})


def baseline(path):
    transcript, earlier = [], ()
    for frame in every(frames_of(path), 0.5):
        lines = rapidocr()(frame.pixels()[..., ::-1].copy()).txts or ()
        transcript.append((frame.t, "\n".join(line for line in lines if line not in earlier)))
        earlier = lines
    return transcript


def timed(work, *arguments):
    started = time.perf_counter()
    return work(*arguments), time.perf_counter() - started


def run_all(reader, videos):
    """In a process of its own, after loading its models."""
    if reader is baseline:
        rapidocr()(next(frames_of(videos[0])).pixels())
    else:
        read_video(videos[0], max_frames=1)
    return [timed(reader, path) for path in videos]


def in_a_process(reader, videos):
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(run_all, reader, videos).result()


def decode(path):
    """The video's length in seconds."""
    return max(frame.t for frame in frames_of(path))


def scored(truth, transcript):
    missing, extra = films.score(truth, transcript)
    return f"{len(truth) - len(missing)}/{len(truth)}", len(extra)


def print_row(*cells, is_header=False):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
    if is_header:
        print(f"|{'---|' * len(cells)}")


def compare(folder, with_baseline):
    videos = sorted(
        path
        for path in folder.iterdir()
        if path.suffix != ".json" and path.with_suffix(".json").exists()
    )
    if not videos:
        sys.exit(f"{folder}: has no video with NAME.json beside it")
    header = [folder.name, "seconds", "lines", "stray", "x real time", "with start-up"]
    header += ["baseline: lines", "stray", "x real time", "ours is faster by"] * with_baseline
    print()
    print_row(*header, is_header=True)
    own = in_a_process(ours, videos)
    theirs = in_a_process(baseline, videos) if with_baseline else [None] * len(videos)
    played = taken = 0.0
    for path, (transcript, seconds), other in zip(videos, own, theirs, strict=True):
        truth = [tuple(pair) for pair in json.loads(path.with_suffix(".json").read_text("utf-8"))]
        length, whole = decode(path), timed(command, path)[1]
        cells = [*scored(truth, transcript), f"{length / seconds:.1f}", f"{length / whole:.1f}"]
        if other:
            cells += [*scored(truth, other[0]), f"{length / other[1]:.2f}"]
            cells.append(f"{other[1] / seconds:.0f}")
        print_row(path.name, f"{length:.0f}", *cells)
        played, taken = played + length, taken + seconds
    print(f"\nAll together: {played / taken:.1f} times real time")


def drawn():
    look, folder = films.Look((960, 540), 24), WORK / "drawn"
    lines = [films.sentence(number) for number in range(60)]
    deck = [[f"Topic {n + 1}", *lines[3 * n : 3 * n + 3]] for n in range(5)]
    kinds = {
        "captions": films.captions(lines[:8], look),
        "captions-1080p": films.captions(lines[:8], TALK),
        "fade-through-black": films.slides(
            deck, look, hold=3, changing=1, change=films.through_black
        ),
        "fast-log": films.log(lines, look, per_second=12),
        "pointer": films.slides(deck, look, hold=4).under(films.pointer),
        "push": films.slides(deck, look, hold=3, changing=0.8, change=films.push),
        "smooth-scroll": films.scroll(lines[:40], look),
        "typing": films.typing([("git status", lines[:2]), ("make test", lines[2:4])], look),
        "webcam": films.slides(deck, look, hold=3).under(films.webcam),
        "wipe": films.slides(deck, look, hold=3, changing=1, change=films.wipe),
    }
    folder.mkdir(exist_ok=True)
    for name, film in kinds.items():
        if not (truth := folder / f"{name}.json").exists():
            film.save(truth.with_suffix(".mp4"), rate=15, preset="veryfast")
            truth.write_text(json.dumps(film.truth), "utf-8")
    return folder


def slide(number):
    first = number * LINES_ON_A_SLIDE
    return [f"Part {number + 1}", *map(films.sentence, range(first, first + LINES_ON_A_SLIDE))]


def clip_of(number):
    """Two seconds of one slide, beginning with a key frame."""
    page, path = TALK.page(slide(number)), WORK / "clip.mp4"
    frames = ((count / TALK_RATE, page) for count in range(2 * TALK_RATE))
    return films.encode(path, frames, rate=TALK_RATE, preset="superfast", bf="0")


def talk(count):
    """`count` different slides. Each one's clip is encoded once, and then laid end to end."""
    path, partial = WORK / f"talk-{count}-slides.mp4", WORK / "partial.mp4"
    if path.exists():
        return path
    with av.open(partial, "w") as output:
        stream = None
        for start in range(0, count * SLIDE_SECONDS, 2):
            if start % SLIDE_SECONDS == 0:
                clip = clip_of(start // SLIDE_SECONDS)
            with av.open(clip) as source:
                stream = stream or output.add_stream_from_template(source.streams.video[0])
                for packet in source.demux():
                    if packet.size:
                        packet.pts = packet.dts = packet.pts + round(start / packet.time_base)
                        packet.stream = stream
                        output.mux(packet)
    return partial.replace(path)


def long_talks(minutes):
    print()
    header = "lines", "stray", "seconds", "x real time", "peak MB", "decoding alone"
    print_row("1080p slides", *header, is_header=True)
    for share in (0.1, 1):
        count = max(round(share * minutes * 60 / SLIDE_SECONDS), 1)
        path = talk(count)
        truth = [(n * SLIDE_SECONDS, line) for n in range(count) for line in slide(n)]
        (transcript, peak), seconds = timed(command, path)
        length, decoding = timed(decode, path)
        print_row(
            f"{length / 60:.1f} minutes",
            *scored(truth, transcript),
            f"{seconds:.1f}",
            f"{length / seconds:.1f}",
            f"{peak:.0f}",
            f"{decoding:.1f} s, {decoding / seconds:.0%}",
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, default=[CASES / "videos"])
    parser.add_argument("--drawn", action="store_true", help="add videos drawn by code")
    parser.add_argument("--no-baseline", action="store_true")
    parser.add_argument("--minutes", type=float, default=60, help="0 leaves the long talk out")
    options = parser.parse_args()
    WORK.mkdir(parents=True, exist_ok=True)
    for folder in [*options.folders, *([drawn()] if options.drawn else [])]:
        compare(folder, not options.no_baseline)
    if options.minutes:
        long_talks(options.minutes)
