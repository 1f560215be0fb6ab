"""What programs print in a terminal. In a line, \\1 starts or ends a coloured stretch."""

import string
from collections.abc import Callable, Iterator
from random import Random

from . import corpus, tokens
from .corpus import word

Program = Callable[[Random, int, str], Iterator[str]]
# The top, middle and bottom rules of a table (left, along, joint, right), then its two sides.
_FRAMES = (
    "┌─┬┐ ├─┼┤ └─┴┘ ││", "╭─┬╮ ├─┼┤ ╰─┴╯ ││", "┏━┳┓ ┡━╇┩ └─┴┘ ┃│", "┏━┳┓ ┣━╋┫ ┗━┻┛ ┃┃",
    "╔═╦╗ ╠═╬╣ ╚═╩╝ ║║", "+-++ +-++ +-++ ||", "+-++ +=++ +-++ ||", "|-|| |-|| |-|| ||",
)  # fmt: skip
_COMPARISONS = "!= != != == >= <= === !== ->".split()


def _times(random: Random, low: int, high: int) -> range:
    return range(random.randint(low, high))


def prompt(random: Random, width: int, language: str) -> Iterator[str]:
    pick = random.choice
    place = f"~/{word(random)}"
    start = pick((
        "$", "$", "#", "%", ">", ">>>", "\1❯\1", f"\1➜\1  {word(random)} git:(\1main\1) ✗",
        f"\1{word(random)}@{word(random)}\1:\1{place}\1$", f"PS C:\\{word(random).title()}>",
        f"[{word(random)}@{word(random)} ~]$", f"\1 {place} \1\ue0b0", "In [12]:",
        f"\1{word(random).upper()}\1\ue0b0\1{tokens.path(random)}\1\ue0b0",
    ))  # fmt: skip
    parts = (
        pick((word, tokens.token, tokens.path, lambda r: pick(tokens.OPERATORS))) for _ in "123"
    )
    yield " ".join((start, *(part(random) for part in parts)))[: pick((len(start), width, width))]


def log(random: Random, width: int, language: str) -> Iterator[str]:
    pick = random.choice
    start = pick(("{0} [\1{1}\1]", "{0} {1:5}", "\1{1}\1:", "[{0}]", "  \1{2}\1", "{2}", ""))
    for _ in _times(random, 2, 7):
        level, mark = pick(("INFO", "WARN", "ERROR", "ok", "error")), pick("✓✗●→•×*-+▶")
        rest = (pick((corpus.label(random, language), tokens.token(random))) for _ in "123")
        yield f"{start.format(tokens.clock(random), level, mark)} {' '.join(rest)}"


def columns(random: Random, width: int, language: str) -> Iterator[str]:
    def mode(random: Random) -> str:
        if random.random() < 0.3:
            return random.choice(("-a---", "d----", "-a----", "d-r--", "--", "...", "??"))
        return random.choice("-dl") + "".join(random.choice((c, c, "-")) for c in "rwxrwxrwx")

    kinds = (tokens.count, tokens.amount, tokens.token, word, tokens.date, tokens.file_name, mode)
    makers = random.choices(kinds, k=random.randint(2, 5))
    rows = [[word(random).upper() for _ in makers]]
    rows += [[make(random)[:20] for make in makers] for _ in _times(random, 2, 6)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    sides = [random.choice((str.ljust, str.ljust, str.rjust)) for _ in makers]
    rows = [[s(cell, w) for cell, s, w in zip(row, sides, widths, strict=True)] for row in rows]
    if random.random() < 0.45:
        yield from (random.choice((" ", "  ")).join(row) for row in rows)
        return
    *rules, walls = random.choice(_FRAMES).split()
    top, middle, bottom = (a + c.join(b * (w + 2) for w in widths) + d for a, b, c, d in rules)
    head, *body = (
        f"{wall} {f' {wall} '.join(row)} {wall}"
        for row, wall in zip(rows, walls[0] + walls[1] * (len(rows) - 1), strict=True)
    )
    yield from (top, head, middle, *body, bottom)


def hashes(random: Random, width: int, language: str) -> Iterator[str]:
    letters = random.choice(
        ("0123456789abcdef",) * 3 + (string.ascii_letters + string.digits + "+/", "O0l1I|oS5B8i!j")
    )
    length = random.choice((7, 12, 32, 40))
    for _ in _times(random, 1, 4):
        yield f"\1{tokens.run_of(random, letters, length, length)}\1  {tokens.token(random)}"


def figures(random: Random, width: int, language: str) -> Iterator[str]:
    """Hex dumps and monitors, where most digits are zeros."""
    pick, is_a_dump = random.choice, random.random() < 0.4
    for row in _times(random, 2, 5):
        data = bytes(pick((0, random.randrange(16), random.randrange(256))) for _ in range(8))
        shown = "".join(chr(byte) if 32 < byte < 127 else "." for byte in data)
        idle = (
            pick(("0", "0.0", "0:00", "0s", "0B", "0K", "0%", "0/0", "[0]", f"{word(random)} = 0"))
            if random.random() < 0.6
            else pick((tokens.count, tokens.look_alike, word))(random)
            for _ in range(6)
        )
        yield f"\1{16 * row:08x}\1 {data.hex(' ')}  {shown}" if is_a_dump else "  ".join(idle)


def diagnostic(random: Random, width: int, language: str) -> Iterator[str]:
    pick, number = random.choice, random.randint(1, 400)
    name = pick(("‘{}’", "`{}`", "'{}'")).format(tokens.identifier(random))
    yield (
        f"{tokens.file_name(random)}:{number}:{number % 40}: \1error\1: "
        f"{corpus.label(random, 'en')} {name}"
    )
    bar = pick("|||│")
    yield pick((f"   --> {tokens.path(random)}", f"     {bar}", f"     ╭─[{tokens.path(random)}]"))
    for line in corpus.code(random, 2)[1]:
        number += 1
        yield f"{number:4} {bar} {line}"
        marks = "".join(
            m * random.randint(0, 7) for m in pick(("~^~", "^~", "^^", "--", "++", "─┬─"))
        )
        yield (
            f"     {bar} {' ' * random.randint(0, 25)}\1{marks or '^'}\1 "
            f"{word(random) * (number % 2)}"
        )
    yield pick((f"     = note: {corpus.label(random, 'en')}", "     ╰────", "...", f"     {bar}"))


def rule(random: Random, width: int, language: str) -> Iterator[str]:
    pick = random.choice
    title, done = f" {corpus.label(random, 'en')} " * pick((0, 1, 1)), random.randint(1, 20)
    bar = pick(("█░", "━━", "#.", "= ", "█ ", "#-", "■ ", "| "))
    yield pick((
        title.center(pick((width, 40)), pick("==--__*#─━═~")),
        title.center(width, pick("=_-")),
        " ".join(pick("-=") * random.randint(2, 14) for _ in "1234"),
        "_ " * random.randint(5, 25),
        f"{tokens.file_name(random)} {tokens.run_of(random, '......Fsx', 1, 30)}   [{done * 5:3}%]",
        f"{word(random)} [\1{bar[0] * done}\1{bar[1] * (20 - done)}] {done * 5}%",
        f" {tokens.path(random)} | {done:2} \1{'+' * done}\1{'-' * (done % 7)}",
    ))  # fmt: skip


def tree(random: Random, width: int, language: str) -> Iterator[str]:
    pick, depth = random.choice, 0
    stem, *forks = pick(
        (("│   ", "├── ", "└── "),) * 3 + (("│ ", "├─ ", "╰─ "), ("|   ", "|-- ", "`-- "))
    )
    yield pick((".", word(random)))
    for _ in _times(random, 3, 8):
        depth = random.randint(0, min(depth + 1, 3))
        above = "".join(pick((stem, stem, " " * len(stem))) for _ in range(depth))
        yield f"{above}{pick(forks)}\1{tokens.file_name(random)}\1"


def source(random: Random, width: int, language: str) -> Iterator[str]:
    kind, first = random.choice(("cat", "cat", "diff", "vim")), random.randint(1, 300)
    if kind == "diff":
        yield f"\1@@ -{first},7 +{first},9 @@\1 {tokens.identifier(random)}"
    for number, line in enumerate(corpus.code(random, random.randint(4, 14))[1], first):
        mark = random.choice("  +-")
        changed = f" {line}" if mark == " " else f"\1{mark}{line}\1"
        yield {"cat": line, "diff": changed, "vim": f"\1{number:3}\1 {line}"}[kind]
    if kind == "vim":
        yield from ["\1~\1"] * random.randint(1, 5)


def nested(random: Random, width: int, language: str) -> Iterator[str]:
    """Brackets and operators on lines of their own, as in JSON and at the ends of blocks."""
    pick, depth = random.choice, random.randint(0, 3)
    for _ in _times(random, 3, 9):
        depth = max(0, depth + pick((-1, 0, 1)))
        key, value = word(random), tokens.token(random)
        yield "  " * depth + pick((
            pick("{}[])") + pick(("", "", ",", ";")),
            pick(("} else {", "*/", "*", "-", "---", "})", '"""', '"""', "'''", "```", "...")),
            f"if {key} {pick(_COMPARISONS)} {value} {pick(('&&', '||', '=>', '->', '-->'))} x",
            pick(tokens.OPERATORS), f'\1"{key}"\1: "{value}",', f"{key}: {value}", f"- {value}",
            f"{key} {pick(tokens.OPERATORS)} "
            f"{tokens.identifier(random)}{pick(tokens.OPERATORS)}{key}",
            f"let {key}: &mut Vec<{word(random).title()}>"
            f" = |x| {{ {tokens.identifier(random)}!(x)?; }};",
        ))  # fmt: skip


def expressions(random: Random, width: int, language: str) -> Iterator[str]:
    """Many operators, which some fonts join into one sign, between very short operands."""
    pick = random.choice
    operands = (tokens.count, tokens.look_alike, tokens.short_name, tokens.short_name, word)
    operators = (*_COMPARISONS * 2, *"= = = += -= | & && || < > - + * => <- := |>".split())
    for _ in _times(random, 2, 6):
        terms = (f"{pick(operands)(random)} \1{pick(operators)}\1 " for _ in _times(random, 1, 5))
        line = "".join(terms) + pick(operands)(random) + pick((";", ";", ":", ",", ") {", ""))
        yield " " * pick((0, 2, 4)) + pick((line, line.replace("\1", "")))


def bars(random: Random, width: int, language: str) -> Iterator[str]:
    """Tabs, key hints and status lines. A line that ends in a coloured space is drawn as a bar."""
    pick = random.choice
    for _ in _times(random, 1, 3):
        yield pick((
            "".join(f"F{key}\1{word(random).title():6} \1" for key in _times(random, 3, 9)),
            " ".join(f"\1 {word(random).title()} \1" for _ in _times(random, 2, 5)),
            " ".join(f"\1 {tokens.identifier(random)} \1" for _ in _times(random, 1, 4)),
            f"\1 {tokens.identifier(random)}.py  {tokens.file_name(random):{width // 2}} \1",
            f"\1{'  '.join(tokens.token(random) for _ in '1234'):{width - 1}} \1",
        ))  # fmt: skip


def previews(random: Random, width: int, language: str) -> Iterator[str]:
    """Objects and names that a console or a narrow column cuts short."""
    pick = random.choice
    for _ in _times(random, 2, 5):
        values = (tokens.count(random), f"'{word(random)}'", "{…}", "Array(2)", "[…]", "(...)")
        members = ", ".join(f"{word(random)}: \1{pick(values)}\1" for _ in _times(random, 1, 3))
        yield pick((
            f"{pick(('', '▶ ', '> '))}{{{members}{pick((', …', ', ...', ''))}}}",
            f"{tokens.path(random)[:12]}…  …{tokens.token(random)[-8:]}  {word(random)}…",
        ))  # fmt: skip


def message(random: Random, width: int, language: str) -> Iterator[str]:
    for _ in _times(random, 1, 3):
        yield " " * random.choice((0, 0, 2, 4)) + corpus.sentence(random, language)


PROGRAMS: dict[Program, float] = {
    prompt: 5, log: 3, columns: 3, hashes: 1.5, diagnostic: 2, rule: 2.5, tree: 1.3, source: 3,
    nested: 5, expressions: 3, bars: 1.8, message: 2.5, previews: 1, figures: 1.5,
    lambda *_: iter([""]): 2,
}  # fmt: skip
