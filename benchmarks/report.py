"""What the accuracy benchmarks share: their options, and how they print scores and misses."""

import argparse
from difflib import SequenceMatcher
from pathlib import Path

from .readers import PEERS, READERS


def argument_parser(description):
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--reader", choices=READERS, default="screen", help="default: %(default)s")
    parser.add_argument("--peers", action="store_true", help=f"also score {', '.join(PEERS)}")
    parser.add_argument("--misses", action="store_true", help="show what --reader got wrong")
    parser.add_argument("--only", default="*", metavar="PATTERN", help="names to score, as a glob")
    return parser


def reader_names(options):
    return list(dict.fromkeys([options.reader, *(PEERS if options.peers else ())]))


def percent(count, total):
    return f"{100 * count / total:.1f}" if total else "-"


def most_alike(text, candidates):
    return max(
        candidates,
        key=lambda candidate: SequenceMatcher(None, text, candidate, autojunk=False).ratio(),
        default="",
    )


def print_table(title, rows):
    """`rows` gives each label its cells by column. The result is Markdown that lines up."""
    table = [[title, *next(iter(rows.values()))]]
    table += [[label, *map(str, cells.values())] for label, cells in rows.items()]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    table.insert(1, ["-" * width for width in widths])
    print()
    for label, *cells in table:
        padded = label.ljust(widths[0]), *map(str.rjust, cells, widths[1:])
        print(f"| {' | '.join(padded)} |", flush=True)
