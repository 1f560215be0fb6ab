"""How a terminal looks: its program, font, size and colours."""

import shlex
from dataclasses import dataclass

TERMINALS = ("xterm", "vte")
FONTS = (
    "DejaVu Sans Mono",
    "Fira Code",
    "Hack",
    "JetBrains Mono",
    "Liberation Mono",
    "Noto Sans Mono",
)
BITMAP_FONTS = ("6x13", "7x14", "9x15")
# The background, the foreground, and the colours red, green, yellow, blue, magenta and cyan.
THEMES = {
    "black": "000000 e5e5e5 cd0000 00cd00 cdcd00 5c5cff cd00cd 00cdcd",
    "white": "ffffff 000000 cd3131 00a000 949800 0451a5 bc05bc 0598bc",
    "aubergine": "300a24 eeeeec cc0000 4e9a06 c4a000 3465a4 75507b 06989a",
    "slate": "282c34 abb2bf e06c75 98c379 e5c07b 61afef c678dd 56b6c2",
    "cream": "fdf6e3 657b83 dc322f 859900 b58900 268bd2 d33682 2aa198",
}


@dataclass(frozen=True)
class Look:
    terminal: str
    font: str
    points: int
    theme: str
    columns: int
    rows: int

    @classmethod
    def drawn(cls, terminal, random):
        bitmap = terminal == "xterm" and random.random() < 0.25
        return cls(
            terminal,
            font=random.choice(BITMAP_FONTS if bitmap else FONTS),
            points=random.choice((9, 10, 11, 12, 14, 20)),
            theme=random.choice(list(THEMES)),
            columns=random.choice((80, 100, 120)),
            rows=random.choice((24, 30, 36)),
        )

    @property
    def name(self):
        size = "" if self.font in BITMAP_FONTS else self.points
        return f"{self.terminal}-{self.font.split()[0].lower()}{size}-{self.theme}"

    def colour_sequences(self):
        background, foreground, *colours = THEMES[self.theme].split()
        settings = [f"11;#{background}", f"10;#{foreground}", f"12;#{foreground}"]
        for number, colour in enumerate(colours, 1):
            settings += [f"4;{number};#{colour}", f"4;{number + 8};#{colour}"]
        return "".join(f"\033]{setting}\a" for setting in settings)

    def command(self, program):
        """The command that opens this terminal on `program`."""
        script = f"printf %s {shlex.quote(self.colour_sequences())}; exec {shlex.join(program)}"
        if self.terminal == "vte":
            size = "-c", str(self.columns), "-r", str(self.rows)
            options = "sakura", "-f", f"{self.font} {self.points}", *size
            return [*options, "-x", shlex.join(["sh", "-c", script])]
        if self.font in BITMAP_FONTS:
            font = "-fn", self.font
        else:
            font = "-fa", self.font, "-fs", str(self.points)
        size = "-geometry", f"{self.columns}x{self.rows}+0+0"
        return ["xterm", *font, *size, "-e", "sh", "-c", script]
