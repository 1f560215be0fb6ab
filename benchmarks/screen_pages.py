"""Made-up screens as HTML, each with the lines that a reader should give, in order."""

import re
import textwrap
from html import escape
from pathlib import Path
from random import Random

import click
import websockets

WORDS = "ledger parcel signal branch mirror quota vault tunnel policy widget beacon filler".split()
COLOURS = {"dark": ("#c586c0", "#ce9178", "#6a9955"), "light": ("#af00db", "#a31515", "#008000")}

Screen = tuple[str, list[str]]


def _hex(random: Random, digits: int) -> str:
    return f"{random.getrandbits(4 * digits):0{digits}x}"


def _title(random: Random) -> str:
    return " ".join(random.sample(WORDS, 2)).capitalize()


def _source(random: Random, count: int, width: int) -> list[str]:
    folder = Path(random.choice((click, websockets)).__file__).parent
    while True:
        lines = random.choice(sorted(folder.glob("*.py"))).read_text("utf-8").splitlines()
        starts = [at for at, line in enumerate(lines) if line.startswith(("def ", "class "))]
        piece = lines[random.choice(starts) :][:count] if starts else []
        if len(piece) == count and all(len(line) <= width and line.isascii() for line in piece):
            return piece


def _sentences(random: Random, count: int) -> str:
    sources = (
        Path(websockets.__file__).parent.rglob("*.py"),
        Path(click.__file__).parent.glob("*.py"),
    )
    text = " ".join(path.read_text("utf-8") for group in sources for path in sorted(group))
    text = " ".join(text.split())
    found = re.findall(r"(?<=\. )[A-Z][a-z]+ [\w ,'()-]{30,140}\.(?= )", text)
    return " ".join(random.sample(found, count))


def _coloured(line: str, theme: str) -> str:
    def paint(match: re.Match[str]) -> str:
        return f'<span style="color:{COLOURS[theme][match.lastindex - 1]}">{match[0]}</span>'

    pattern = r"""(\b(?:def|class|if|return|for|in|else|ERROR|FAIL)\b)|("[^"]*")|(#.*)"""
    return re.sub(pattern, paint, escape(line, quote=False))


def _pre(lines: list[str], theme: str) -> str:
    return "<pre>" + "\n".join(_coloured(line, theme) for line in lines) + "</pre>"


def _lines(lines: list[str]) -> str:
    return "".join(f"<div>{escape(line)}</div>" for line in lines)


def code(random: Random, theme: str) -> Screen:
    lines = _source(random, 28, 110)
    return _pre(lines, theme), lines


def terminal(random: Random, theme: str) -> Screen:
    def word() -> str:
        return random.choice(WORDS)

    number, pick = random.randint, random.choice
    makers = (
        lambda: ["$ docker ps -q | xargs docker inspect -f '{{.Id}}'", _hex(random, 64)],
        lambda: [
            f"{pick(('Oct', 'Jul', 'Nov'))} {number(1, 28):2} {number(0, 23):02}:{number(0, 59):02}"
            f" {word()}[{number(100, 9999)}]: {pick(('INFO', 'WARN', 'ERROR')):5} from"
            f" 10.{number(0, 255)}.0.{number(1, 254)} rc=0x{_hex(random, 8).upper()}"
            for _ in range(3)
        ],
        lambda: [
            f"error[E0{number(100, 799)}]: cannot borrow `{word()}` as mutable",
            f"  --> src/{word()}/mod.rs:{number(10, 99)}:{number(1, 80)}",
            f"{number(10, 99)} |     let {word()} = &mut self.{word()}s[i + 1];",
        ],
        lambda: (
            ["NAME                     READY   STATUS      AGE"]
            + [
                f"{word() + '-' + _hex(random, 9):25}{number(0, 1)}/1     "
                f"{pick(('Running', 'Completed', 'OOMKilled')):12}{number(1, 59)}m"
                for _ in range(3)
            ]
        ),
        lambda: [
            f"FAIL tests/test_{word()}.py::test_{word()} - assert {number(0, 99)} != None",
            f"    at Object.<anonymous> (/srv/{word()}/index.js:{number(1, 900)}:{number(1, 60)})",
        ],
        lambda: [
            f"{word()}",
            f"├── {word()}.toml",
            "├── lib",
            f"│   └── {word()}.go",
            "└── go.sum",
        ],
    )
    lines = [line for make in random.sample(makers, len(makers)) for line in make()]
    return _pre(lines, theme), lines


def table(random: Random, theme: str) -> Screen:
    menu = ["Home", "Reports", "Inbox", "Help centre", "Log out"]
    cards = [(_title(random), f"{random.uniform(1, 9999):,.1f}%") for _ in range(3)]
    rows = [["Order", "Customer", "Placed", "Items", "Total"]] + [
        [
            f"PO-{random.randint(1000, 99999)}",
            f"{random.choice(WORDS)}@{random.choice(WORDS)}.example",
            f"{random.randint(1, 28):02}/{random.randint(1, 12):02}/2025",
            str(random.randint(1, 120)),
            f"{random.choice('$£€')}{random.uniform(5, 20000):,.2f}",
        ]
        for _ in range(9)
    ]
    heading = _title(random)
    html = (
        "<div class=row><nav>"
        + "".join(f"<p><i class=icon></i>{item}</p>" for item in menu)
        + f"</nav><main><h2>{heading}</h2><div class=row>"
        + "".join(f"<div class=card>{name}<h2>{value}</h2></div>" for name, value in cards)
        + "</div><table>"
        + "".join("<tr>" + "".join(f"<td>{cell}" for cell in row) for row in rows)
        + "</table></main></div>"
    )
    return html, [*menu, heading, *(t for card in cards for t in card), *map(" ".join, rows)]


def article(random: Random, theme: str) -> Screen:
    heading = _title(random)
    lines = textwrap.wrap(_sentences(random, 14), 56, break_on_hyphens=False)
    left, right = lines[: len(lines) // 2], lines[len(lines) // 2 :]
    columns = "".join(f"<div class=column>{_lines(side)}</div>" for side in (left, right))
    return f"<h1>{heading}</h1><div class=row>{columns}</div>", [heading, *lines]


def chat(random: Random, theme: str) -> Screen:
    messages = [textwrap.wrap(_sentences(random, 1), 44, break_on_hyphens=False) for _ in range(6)]
    html = "".join(
        f"<div class=bubble style='margin-left:{460 * (at % 2)}px'>{_lines(message)}</div>"
        for at, message in enumerate(messages)
    )
    return html, [line for message in messages for line in message]


def editor(random: Random, theme: str) -> Screen:
    files = [f"{word}.py" for word in random.sample(WORDS, 7)]
    numbered = [f"{at + 95:3}  {line}".rstrip() for at, line in enumerate(_source(random, 24, 90))]
    sidebar = "".join(f"<p><i class=icon></i>{name}</p>" for name in files)
    html = f"<div class=row><nav>{sidebar}</nav><main>{_pre(numbered, theme)}</main></div>"
    return html, files + numbered


KINDS = (code, terminal, table, article, chat, editor)

STYLE = """
body {{ margin: 20px; background: {background}; color: {foreground}; font: {size}px/1.45 "{text}";
        white-space: nowrap }}
pre {{ margin: 0; font: {size}px/{leading} "{mono}" }}
h2 {{ margin: 4px 0 }}
nav {{ width: 190px; border-right: 1px solid #8886 }}
nav p {{ margin: 11px 0 }}
table {{ border-collapse: collapse; margin-top: 24px }}
td {{ padding: 7px 22px 7px 8px; border: 1px solid #8885 }}
.row {{ display: flex; gap: 28px }}
.card {{ padding: 12px 50px 12px 14px; margin-top: 12px; border-radius: 8px; background: #8882 }}
.bubble {{ width: max-content; padding: 8px 14px; margin-bottom: 10px; border-radius: 16px;
           background: #58f4 }}
.icon {{ display: inline-block; width: 1em; height: 1em; margin-right: .6em; border-radius: 50%;
         vertical-align: -.15em; background: #58f }}
"""
