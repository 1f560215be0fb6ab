"""How terminal screenshots are scored."""

import pytest

from benchmarks.terminals.scoring import count, describe_misses

TRUTH = "$ cat a\n\n  x  = 1\n~\n~\n"


@pytest.mark.parametrize(
    ("text", "exact", "spaces_aside", "exact_screens"),
    [
        (TRUTH, 4, 4, 1),
        ("\n $ cat a  \n\n   x\N{NO-BREAK SPACE} = 1\n ~\n ~", 4, 4, 1),
        ("$ cat a\n\n  x = 1\n~\n~", 3, 4, 0),
        ("$ cat a\n\nx  = 1\n~\n~", 3, 4, 0),
        ("$ cat a\n\n  x  = l\n~\n~", 3, 3, 0),
        ("$ cat a\n\n  x  = 1\n~", 3, 3, 0),
        ("$ cat a\n  x  = 1\n~\n~", 4, 4, 0),
        ("  x  = 1\n\n$ cat a\n~\n~", 4, 4, 0),
        (TRUTH + "~", 4, 4, 0),
        ("", 0, 0, 0),
    ],
)
def test_every_character_and_space_counts(text, exact, spaces_aside, exact_screens):
    assert dict(count(TRUTH, text)) == {
        "screens": 1,
        "lines": 4,
        "exact": exact,
        "spaces_aside": spaces_aside,
        "exact_screens": exact_screens,
    }
    assert bool(describe_misses(TRUTH, text)) != exact_screens


def test_a_miss_is_shown_above_what_was_read_for_it():
    assert describe_misses("$ ls -l\ntotal 0", "junk\n$ ls -1\ntotal 0") == [
        "  missed  1x $ ls -l",
        "  read       $ ls -1",
        "  extra      junk",
    ]
