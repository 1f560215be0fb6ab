"""Score readers on a folder of real screenshots, whose manifest.json lists each one's text.

A run is a line, a label or a table cell. Every score is a percentage.

  runs        runs that are read exactly, as whole words within one line, after NFKC
  stray       words that are printed but belong to no run, for every 100 runs
  flagged     missed runs for which a similar block has a confidence under 0.7
  alarms      blocks that have a confidence under 0.7
  right mark  controls that read `[x] label` if ticked, and `[ ] label` if not
  wrong mark  controls that read the other way round

A second table gives, for each band of confidence, the share of blocks that hold a stray word.
Every third entry of the manifest is set aside. It is scored, but its misses are never shown.
"""

import json
import re
import sys
import unicodedata
from collections import Counter, defaultdict
from difflib import SequenceMatcher
from fnmatch import fnmatch
from itertools import pairwise

from .readers import READERS, attempt
from .report import argument_parser, most_alike, percent, print_table, reader_names

LOW_CONFIDENCE = 0.7
BANDS = (0.5, LOW_CONFIDENCE, 0.9, 0.97, 1.0)
MARKS = {"ticked": "[x]", "unticked": "[ ]"}
WRITTEN_MARK = re.compile(r"\[[x ]\]|\([x ]\)")
# Box drawing, blocks and shapes; ballot boxes; the Braille that terminals draw charts with.
GRAPHICS = dict.fromkeys(
    [*range(0x2500, 0x2600), *range(0x2610, 0x2613), *range(0x2800, 0x2900)], " "
)


def folded(text):
    return " ".join(unicodedata.normalize("NFKC", text).translate(GRAPHICS).split())


def words_only(text):
    return folded(WRITTEN_MARK.sub(" ", unicodedata.normalize("NFKC", text)))


class Unmatched:
    """The lines of a reading, from which each phrase can be taken only once."""

    def __init__(self, lines):
        self.text = "\n".join(f" {line} " for line in lines)

    def take(self, phrase):
        before, found, after = self.text.partition(f" {phrase} ")
        if found:
            self.text = f"{before} \n {after}"
        return bool(found)


def match_runs(entry, text):
    """The runs that were missed, and the stray words. Long runs, which hold others, go first."""
    rest = Unmatched(map(words_only, text.splitlines()))
    runs = sorted(map(words_only, entry["lines"]), key=len, reverse=True)
    missed = [run for run in runs if run and not rest.take(run)]
    stray = Counter(rest.text.split())
    stray.subtract(words_only(" ".join(missed + entry.get("unscored", []))).split())
    return missed, list(stray.elements())


def match_controls(entry, text):
    """Each control as its true mark, its label, and the mark that was read for it or None."""
    rest, marks_of = Unmatched(map(folded, text.splitlines())), defaultdict(list)
    for state, mark in MARKS.items():
        for label in entry.get(state, []):
            marks_of[folded(label)].append(mark)
    controls = []
    for label in sorted(marks_of, key=len, reverse=True):
        # Controls may share a label, so all the right marks are taken before any wrong one.
        taken = [(mark, rest.take(f"{mark} {label}")) for mark in marks_of[label]]
        for mark, is_right in taken:
            (other,) = set(MARKS.values()) - {mark}
            read = mark if is_right else other if rest.take(f"{other} {label}") else None
            controls.append((mark, label, read))
    return controls


def resembles(run, block):
    """They share at least half of the run's characters, and an eighth of the block's."""
    matcher = SequenceMatcher(None, run, block, autojunk=False)
    shared = sum(size for *_, size in matcher.get_matching_blocks())
    return 2 * shared >= len(run) and 8 * shared >= len(block)


def count(entry, reading):
    missed, stray = match_runs(entry, reading.text)
    controls = match_controls(entry, reading.text)
    alarms = [
        words_only(text)
        for text, confidence in reading.blocks
        if confidence is not None and confidence < LOW_CONFIDENCE
    ]
    return Counter(
        images=1,
        failed=int(bool(reading.error)),
        runs=len(entry["lines"]),
        missed=len(missed),
        stray=len(stray),
        flagged=sum(any(resembles(run, block) for block in alarms) for run in missed),
        blocks=len(reading.blocks),
        alarms=len(alarms),
        controls=len(controls),
        right=sum(read == mark for mark, _, read in controls),
        wrong=sum(read not in (mark, None) for mark, _, read in controls),
    )


def by_confidence(entry, reading):
    """Each block's band, and whether it holds a stray word. The least sure is blamed first."""
    stray = Counter(match_runs(entry, reading.text)[1])
    for confidence, text in sorted((c, text) for text, c in reading.blocks if c is not None):
        own = Counter(words_only(text).split()) & stray
        stray -= own
        yield next(top for top in BANDS if confidence < top or top == 1), bool(own)


def print_bands(blocks):
    rows = {}
    for bottom, top in pairwise((0, *BANDS)):
        total = blocks[top, True] + blocks[top, False]
        rows[f"{bottom} to {top}"] = {"blocks": total, "wrong": percent(blocks[top, True], total)}
    print_table("confidence", rows)


def scores(counts):
    return {
        "images": counts["images"],
        "true runs": counts["runs"],
        "runs": percent(counts["runs"] - counts["missed"], counts["runs"]),
        "stray": percent(counts["stray"], counts["runs"]),
        "flagged": percent(counts["flagged"], counts["missed"]),
        "alarms": percent(counts["alarms"], counts["blocks"]),
        "controls": counts["controls"],
        "right mark": percent(counts["right"], counts["controls"]),
        "wrong mark": percent(counts["wrong"], counts["controls"]),
    }


def rows_of(entry):
    """The rows that an image counts in. A name starts with its kind: `world`, or a Latin one."""
    kind, part = entry["name"].split("-")[0], "set aside" if entry["set aside"] else "development"
    group, detail = ("world", entry["language"]) if kind == "world" else ("latin", kind)
    return group, f"{group}, {part}", f"{group}: {detail}", "total"


def describe_misses(entry, reading):
    if entry["set aside"]:
        return []
    missed, stray = match_runs(entry, reading.text)
    confidences = {words_only(text): confidence for text, confidence in reading.blocks}
    lines = [f"  failed  {reading.error}"] if reading.error else []
    for run in missed:
        block = most_alike(run, confidences)
        confidence = confidences.get(block)
        shown = "   -" if confidence is None else f"{confidence:.2f}"
        lines += [f"  missed     {run}", f"  read {shown}  {block}"]
    if stray:
        lines.append(f"  stray      {' '.join(stray)}")
    for mark, label, read in match_controls(entry, reading.text):
        if read != mark:
            lines.append(f"  {'wrong mark' if read else 'no mark   '} {mark} {label}")
    return [entry["name"], *lines] if lines else []


def load_manifest(folder, pattern="*"):
    entries = json.loads((folder / "manifest.json").read_text("utf-8"))
    images = {path.stem: path for path in folder.iterdir()}
    return [
        entry | {"image": images[entry["name"]], "set aside": index % 3 == 2}
        for index, entry in enumerate(entries)
        if fnmatch(entry["name"], pattern)
    ]


def score(name, entries, show_misses):
    read, rows, blocks = READERS[name](), defaultdict(Counter), Counter()
    for entry in entries:
        reading = attempt(read, entry["image"])
        counts = count(entry, reading)
        blocks.update(by_confidence(entry, reading))
        for row in rows_of(entry):
            rows[row].update(counts)
        for line in describe_misses(entry, reading) if show_misses else ():
            print(line, flush=True)
    order = sorted(rows, key=lambda row: (row == "total", row))
    print_table(name, {row: scores(rows[row]) for row in order})
    print_bands(blocks)
    if failed := rows["total"]["failed"]:
        print(f"{name} failed on {failed} of the images, which count as unread", file=sys.stderr)


def main():
    parser = argument_parser(__doc__)
    options = parser.parse_args()
    try:
        entries = load_manifest(options.folder, options.only)
    except (OSError, ValueError, KeyError) as error:
        parser.error(f"{options.folder} needs a manifest.json and the images it names: {error}")
    if not entries:
        parser.error(f"no name in the manifest matches {options.only}")
    for name in reader_names(options):
        score(name, entries, options.misses and name == options.reader)


if __name__ == "__main__":
    main()
