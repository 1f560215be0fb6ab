"""Score readers on a folder of terminal screenshots, each NAME.png with its text in NAME.txt.

  exact lines    lines that are not blank, read with every character and every space
  spaces aside   lines that are right once all spaces are taken out
  exact screens  screens with every line exact and in order, blank lines too, and nothing else

--capture first fills the folder: it runs real programs in xterm and in a VTE terminal, on a display
of its own, and takes tmux's screen as the text. It needs the packages in
benchmarks/terminals/debian-packages.txt.
"""

import sys
from collections import Counter, defaultdict

from ..readers import READERS, attempt
from ..report import argument_parser, print_table, reader_names
from .capture import CaptureError, capture_all
from .scoring import count, describe_misses, scores


def score(name, images, show_misses):
    """The counts for each program, which is the word after `terminal-` in an image's name."""
    read, programs = READERS[name](layout=True), defaultdict(Counter)
    for image in images:
        truth, reading = image.with_suffix(".txt").read_text("utf-8"), attempt(read, image)
        if reading.error:
            print(f"{name}: {image.name}: {reading.error}", file=sys.stderr)
        program = image.stem.removeprefix("terminal-").split("-")[0]
        programs[program].update(count(truth, reading.text))
        if show_misses and (misses := describe_misses(truth, reading.text)):
            print(image.stem, *misses, sep="\n", flush=True)
    return programs


def main():
    parser = argument_parser(__doc__)
    parser.add_argument("--capture", action="store_true", help="fill the folder first")
    parser.add_argument("--each", type=int, default=4, help="captures of each program; default: 4")
    parser.add_argument("--seed", type=int, default=1, help="default: 1")
    options = parser.parse_args()
    if options.capture:
        try:
            capture_all(options.folder, options.each, options.seed)
        except CaptureError as error:
            sys.exit(str(error))
    found = options.folder.glob(f"{options.only}.png")
    images = sorted(image for image in found if image.with_suffix(".txt").exists())
    if not images:
        parser.error(f"{options.folder} has no {options.only}.png with a .txt; try --capture")
    totals = {}
    for name in reader_names(options):
        programs = score(name, images, options.misses and name == options.reader)
        if name == options.reader:
            print_table(name, {program: scores(counts) for program, counts in programs.items()})
        totals[name] = scores(sum(programs.values(), Counter()))
    print_table(options.folder.name, totals)


if __name__ == "__main__":
    main()
