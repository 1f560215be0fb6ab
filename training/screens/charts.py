"""Charts, sparklines and patterns: marks that tempt a reader to see letters."""

from random import Random

from . import tokens
from .style import Style, css, hue


def plot(style: Style, width: float, height: float) -> str:
    random = style.random
    count = max(4, int(width / random.choice((4, 7, 14, 30))))
    step, colour = width / count, css(hue(random, 0.5))
    values, level = [], random.random()
    for _ in range(count):
        level = min(1, max(0.05, level + random.gauss(0, 0.25)))
        values.append(height * (1 - level))
    places = [(step * (at + 0.5), y) for at, y in enumerate(values)]
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in places)
    line = f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="1.5"/>'
    marks = random.choice((
        line,
        line + f'<polygon points="0,{height} {points} {width},{height}" fill="{colour}44"/>',
        "".join(f'<path d="M{x},{y}V{height}" stroke-width="{step * 0.7}"/>' for x, y in places),
        "".join(f'<circle cx="{x}" cy="{y}" r="2.5" fill="none"/>' for x, y in places),
    ))  # fmt: skip
    return f'<svg width="{width:.0f}" height="{height:.0f}" stroke="{colour}">{marks}</svg>'


def chart(style: Style) -> str:
    random = style.random
    width, height = random.randint(160, 420), random.randint(70, 170)
    if style.chance(0.2):
        cuts = sorted(random.sample(range(100), 4))
        slices = ",".join(f"{css(hue(random, 0.55))} 0 {cut}%" for cut in (*cuts, 100))
        disc = f"width:{height}px;height:{height}px;border-radius:50%"
        return f'<div style="{disc};background:conic-gradient({slices})"></div>'
    unit = random.choice((1, 5, 20, 0.25, 1000))
    ticks = "".join(f"<div>{unit * n:g}</div>" for n in range(3, -1, -1))
    below = "".join(
        f"<div>{random.choice((tokens.count, tokens.clock))(random)}</div>" for _ in "1234"
    )
    grid = f"repeating-linear-gradient({style.shade(0.15)} 0 1px,#0000 1px {height // 3}px)"
    spread = "display:flex;justify-content:space-between"
    turn = f"writing-mode:vertical-rl;rotate:{random.choice((180, 180, 0))}deg"
    return (
        f'<div class="row" style="font-size:.88em;gap:5px;align-items:start">'
        f'<div style="{turn}"><span data-area="turned">{style.label()}</span></div>'
        f'<div style="{spread};flex-direction:column;text-align:right;'
        f'height:{height}px">{ticks}</div>'
        f'<div><div style="background:{grid};border-left:{style.rule()}">'
        f"{plot(style, width, height)}"
        f'</div><div style="{spread}">{below}</div></div></div>'
    )


def barcode(style: Style) -> str:
    rows, side = style.random.choice(((1, 50), (25, 90), (25, 140)))
    cells = ((x, y) for x in range(25) for y in range(rows) if style.chance(0.5))
    squares = "".join(f"M{x} {y}h1v1h-1z" for x, y in cells)
    view = f'viewBox="0 0 25 {rows}" preserveAspectRatio="none" style="background:#fff"'
    return f'<svg width="{max(side, 90)}" height="{side}" {view}><path d="{squares}"/></svg>'


def pattern(random: Random, colour: str) -> str:
    """A CSS background image: dots, squares, rules or stripes."""
    step, radius = random.choice((6, 8, 10, 12, 16, 20, 24, 32)), random.uniform(0.7, 1.8)
    tile = f"0 0/{step}px {step}px"
    across, down = (f"linear-gradient({a}deg,{colour} 1px,#0000 1px) {tile}" for a in (180, 90))
    dots = f"radial-gradient({colour} {radius}px,#0000 {radius + 0.4}px) {tile}"
    stripes = f"repeating-linear-gradient(45deg,{colour} 0 1px,#0000 1px {step}px)"
    return random.choice((dots, dots, f"{across},{down}", f"{across},{down}", across, stripes))
