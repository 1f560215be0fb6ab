"""Strings that no dictionary predicts: figures, hashes, paths, signs and look-alikes."""

import string
from random import Random

from zero_vision.engines.screen.recognition import alphabet

from .corpus import word
from .notation import UNKNOWN_SIGNS, expression

OPERATORS = (
    "-> => != == === !== <= >= :: := <- && || ++ -- ... |> // /* */ </ /> ** __ << >> ?. "
    "-> != => == --> >= <= /** #[ #! <!-- ``` ''' \"\"\" () [] {} ); }); ], }, ::<"
).split()
_UNITS = "% % % ms s k px °C € h MB GB KiB µs m² km/h x × fps".split()
_EXTENSIONS = "py ts js yml html json rs log md css cpp h txt png xml go exe dll".split()
# Each sign, and what it is taken for where it is seldom seen.
_MISTAKEN_FOR = {
    "£": "E f L", "€": "C c E e", "¥": "Y v V", "©": "@ O (c)", "®": "@ * °", "™": 'TM " *',
    "§": "S s $", "±": "+ t", "–": "- - - —", "→": "- -> > —",
}  # fmt: skip
_ACRONYMS = "INFO WARN ERROR OK ID API I/O AI UI All Oct GET POST URL IP CI N/A III II IO".split()


def run_of(random: Random, characters: str, low: int, high: int) -> str:
    return "".join(random.choices(characters, k=random.randint(low, high)))


def hexadecimal(random: Random, low: int, high: int) -> str:
    return run_of(random, "0123456789abcdef", low, high)


def clock(random: Random) -> str:
    seconds = random.choice(("", f":{random.randint(0, 59):02}"))
    return f"{random.randint(0, 23):02}:{random.randint(0, 59):02}{seconds}"


def date(random: Random) -> str:
    year, month, day = random.randint(1995, 2035), random.randint(1, 12), random.randint(1, 31)
    name = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()[month - 1]
    return random.choice((
        f"{year}-{month:02}-{day:02}", f"{month}/{day}/{year}", f"{day:02}.{month:02}.{year}",
        f"{name} {day}, {year}", f"{day} {name}", f"{year}-{month:02}-{day:02}T{clock(random)}Z",
    ))  # fmt: skip


def count(random: Random) -> str:
    return str(random.randint(0, random.choice((1, 9, 9, 20, 120, 999, 99999))))


def amount(random: Random) -> str:
    pick = random.choice
    figure = f"{10 ** random.uniform(-0.5, 5):{pick(',,_')}.{pick((0, 1, 2, 2))}f}".replace("_", "")
    sign = pick(("", "", "", "", "-", "+", "−"))
    currency = pick("$$$$€€£¥₹₽₩")
    return sign + pick((figure, currency + figure, figure + pick(("", " ")) + pick(_UNITS)))


def long_figure(random: Random) -> str:
    """Unrounded, as in a spreadsheet. A narrow `1` leaves gaps that are not spaces."""
    figure = f"{count(random)}{random.choice('....,')}{run_of(random, '11' + string.digits, 3, 14)}"
    return (
        random.choice(("", "", "", "-")) + figure + random.choice(("", "", "", "", "E-11", "e+01"))
    )


def file_name(random: Random) -> str:
    stem = random.choice("_-.").join(word(random) for _ in range(random.choice((1, 1, 2))))
    return f"{stem}.{random.choice(_EXTENSIONS)}"


def path(random: Random) -> str:
    start = random.choice(("https://", "http://", "~/", "/", "./", "../", "src/", "C:\\", "www."))
    parts = [word(random) for _ in range(random.randint(1, 3))] + [file_name(random)]
    return start + ("\\" if "\\" in start else "/").join(parts)


def windows_path(random: Random) -> str:
    """A backslash leans on the letters beside it: `\\J` is nearly `U`, and `I\\` nearly `N`."""

    def part() -> str:
        some, initial = word(random), random.choice(string.ascii_uppercase + "JJJVVVWWAYjvw")
        last = random.choice(string.ascii_uppercase + "IIIANl1")
        return random.choice((
            some, some.title(), some.title(), initial + some[1:], initial + some[1:],
            some.upper()[:4] + last, count(random), f"{some.title()} {word(random).title()}",
        ))  # fmt: skip

    start = random.choice(("C:", "C:", "D:", "\\", ".", "..", "HKLM", "%TEMP%", part()))
    parts = [part() for _ in range(random.randint(1, 3))]
    return "\\".join([start, *parts, random.choice((part(), file_name(random)))])


def quantity(random: Random) -> str:
    """After a figure, a unit's `l` is easily taken for one more digit."""
    figure = random.choice((count(random), f"{random.uniform(0, 99):.{random.randint(1, 2)}f}"))
    unit = random.choice("lb lb lbs l l ml dl lm lx oz kg g ft in ‰ ‰ %".split())
    other = random.choice(("1b", "1", "1m", "1x", "1st", "10"))
    return figure + random.choice((f" {unit}", f" {unit}", f" {unit}", unit, f" {other}"))


def identifier(random: Random) -> str:
    first, second = word(random), word(random)
    return random.choice((
        f"__{first}__", f"_{first}", f"_{first}_", f"{first}_{second}", f"{first}.{second}", first,
        first + second.title(), first.title() + second.title(), f"{first}_{second}".upper(),
        f"{first}::{second}", f"{first}-{second}",
        first + random.choice(("Id", "IO", "[i]", "[0]")),
    )) + random.choice(("", "", "", "()"))  # fmt: skip


def look_alike(random: Random) -> str:
    """O, I and l next to digits and in other places where a guess would be wrong."""
    some = next((w for w in (word(random) for _ in range(30)) if w[0] in "oil"), "of")
    code = "".join(random.sample((random.choice("OOI"), random.choice(string.ascii_uppercase)), 2))
    number = count(random)
    return random.choice((
        some, some.title(), some.title(), some.upper(), some + number, code + word(random),
        code + random.choice("-_ ") + number,
    ))  # fmt: skip


def camel_case(random: Random) -> str:
    """Within such a name, only its shape or its neighbours tell a capital I from a small l."""
    with_i = next((w for w in (word(random) for _ in range(60)) if w[0] == "i"), "id")
    parts = [word(random) for _ in range(random.randint(1, 2))]
    parts.insert(random.randint(1, len(parts)), random.choice((with_i, with_i, "id")))
    start = random.choice((parts[0], parts[0].title()))
    return start + "".join(map(str.title, parts[1:])) + random.choice(("", "", "", "()"))


def footer(random: Random) -> str:
    """Signs between words, which are easily taken for a divider or an icon."""
    pick = random.choice
    owner = f"{pick(('', '', 'Copyright '))}©{pick(('', ' ', ' '))}{random.randint(1990, 2035)}"
    links = [pick((word(random), word(random).title())) for _ in range(random.randint(2, 3))]
    return pick((" | ", " | ", " | ", " · ", " » ")).join(pick((links, links, [owner, links[0]])))


def short_name(random: Random) -> str:
    return random.choice("lIOoixn10") + random.choice(("", "", "", *"0121"))


def address(random: Random) -> str:
    """A full stop is easily lost under the arm of the letter before it."""
    host = word(random) + random.choice(("", "", "er", "or", "y", "f", "v", "w"))
    end = random.choice(("com", "io", "org", "dev", "net", word(random)))
    return f"{word(random)}{random.choice(('@', '@', '.'))}{host}.{end}"


def nested_quotes(random: Random) -> str:
    """Ticks side by side, which are easily taken for one mark."""
    inner = random.choice((word(random), random.choice(string.printable[:94])))
    forms = ("\"'{}'\"", "'\"{}\"'", '"""{}"""', "'''{}'''", "{}=''", '{}=""', '"{}\'"', "'{}\"'")
    return random.choice(forms).format(inner)


def sign(random: Random) -> str:
    pick = random.choice
    pair = pick(("“”", "“”", "‘’", "‘’", "«»", "„“", "‹›", "¿?", "¡!"))
    signs = alphabet.TYPOGRAPHIC + "••··––——→→←↑↓✓⌘⇒"
    return pick((
        pair[0] + word(random) + pair[1],
        word(random) + pick(("’s", "’t", "…", "™", "®", "†", "—" + word(random))),
        f"{count(random)}{pick('––×±°÷')}{count(random)}",
        f"{word(random)} {pick('––—·•|/›>→')} {word(random)}",
        f"{pick(('', 'Copyright '))}© {pick((date(random)[:4], word(random).title()))}",
        f"{word(random).title()} © {word(random).title()}",
        run_of(random, "⌘⌥⇧⌃", 1, 2) + pick(string.ascii_uppercase + "↵⌫"),
        f"{pick('▲▼▲▼↑↓')} {random.uniform(0, 30):.1f}%",
        pick(signs), pick(signs), pick(signs + UNKNOWN_SIGNS * 2), pick("αβγδλμπσΔΩ"),
    ))  # fmt: skip


def sign_or_its_double(random: Random) -> str:
    """Both in any company, so that only their shapes tell `(£)` from `(E)`, or `–` from `-`."""
    pick = random.choice
    true = pick([*_MISTAKEN_FOR, *"£€––"])

    def neighbour() -> str:
        some = word(random)
        return pick((some, some, some.title(), some.title(), some.upper()[:3], count(random)))

    def placed(mark: str) -> str:
        before, after = neighbour(), neighbour()
        return pick((
            f"{before}{mark}{after}", f"{before}{mark}{after}", f"{before} {mark} {after}",
            f"{before}{mark} {after}", f"{before} {mark}{after}", f"{mark}{after}",
            f"{before}{mark}{pick(('', *'.,)/'))}", f"{before} ({mark})", f"{before} [{mark}]",
            f"{before} ({mark}{pick(('m', 'k', 'bn', '000', '/' + after))})",
        ))  # fmt: skip

    # A dash for a hyphen spoils a date or a code, so hyphens are kept the commoner.
    code = "-".join(pick((neighbour(), count(random), clock(random)[-2:])) for _ in "123")
    parts = [placed(true), placed(pick(_MISTAKEN_FOR[true].split()))]
    parts.append(pick((code, f"{random.randint(1995, 2035)}-{clock(random).replace(':', '-')}")))
    return " ".join(random.sample(parts, len(parts)))


def token(random: Random) -> str:
    """A value of the kind that logs, tables and dialogs are full of."""
    number, pick = random.randint, random.choice
    makers = (
        *(clock, date, count, count, amount, amount, file_name, path, look_alike, sign, word),
        *(sign, path, windows_path, windows_path, quantity, expression, long_figure, long_figure),
        *(identifier, identifier, address, nested_quotes, camel_case, camel_case, footer),
        sign_or_its_double,
        lambda r: count(r) + "0" * number(1, 3),
        lambda r: (
            pick((word(r), word(r).title())) + pick(("", "", " ")) + str(number(0, pick((2, 12))))
        ),
        lambda r: hexadecimal(r, 6, 16),
        lambda r: "-".join(hexadecimal(r, n, n) for n in (8, 4, 4)),
        lambda r: pick(("0x", "#", "")) + hexadecimal(r, 2, 8).upper(),
        lambda r: pick(("v", "")) + ".".join(str(number(0, pick((12, 255)))) for _ in "123"),
        lambda r: f"{word(r)}{pick('._')}{address(r)}",
        lambda r: pick(("--", "-", "@", "#", "$", ".", "%", "&", "*", "/")) + word(r),
        lambda r: f"{word(r)}{pick('=_:-/?')}{pick((word, count))(r)}",
        lambda r: f"{word(r).upper()[:5]}{pick(('-', '_', ''))}{count(r)}",
        lambda r: pick(("[{}]", "({})", "'{}'", '"{}"', "<{}>", "`{}`", "{{{}}}")).format(word(r)),
        lambda r: run_of(r, string.ascii_letters + string.digits, 3, 12),
        lambda r: run_of(r, string.ascii_uppercase + string.digits, 2, 8),
        lambda r: run_of(r, string.printable[:94], 1, 5),
        lambda r: pick(_ACRONYMS),
    )
    return pick(makers)(random)


def rare_letters(random: Random, language: str) -> str:
    """A made-up word, so that each letter of a script is seen whatever its frequency."""
    if language == "ko":
        common = (bytes((random.randint(0xB0, 0xC8), random.randint(0xA1, 0xFE))) for _ in "1234")
        return b"".join(common).decode("euc-kr") + chr(random.randint(0xAC00, 0xD7A3))
    if language == "ja" and random.random() < 0.3:
        return run_of(random, "".join(map(chr, range(0xFF70, 0xFF9E))), 2, 6)  # Half-width kana.
    if language in ("ja", "zh"):
        pair = random.choice(
            ("（）", "（）", "「」", "『』", "【】", "《》", "：；", "？！", "・～")
        )
        han = "".join(chr(random.randint(0x4E00, 0x9FA5)) for _ in "123")
        inner = random.choice((han[0], random.choice(string.ascii_uppercase), count(random)))
        return han[1:] + pair[0] + inner + pair[1] + random.choice(("", "", "..."))
    letters = {"el": alphabet.GREEK, "ru": alphabet.CYRILLIC}.get(language, alphabet.LATIN)
    if letters == alphabet.LATIN and language != "vi":  # Vietnamese has half of them to itself.
        letters = "".join(letter for letter in letters if letter < "\u1e00")
    made = run_of(random, letters, 3, 6)
    made = random.choice((made.lower(), made.title(), made.title(), made.upper()))
    made = "".join(letter for letter in made if letter in letters)
    return made + random.choice(("", "", f" {random.choice('–––—-')} {amount(random)}"))
