"""Checkboxes, radio buttons and switches, in the shapes that systems give them."""

from random import Random

from . import icons
from .style import Style, css, mix

# An icon set's pictures of a control that is off, and on.
_DRAWN = {
    "checkbox": (
        ("mdi", "checkbox-blank-outline", "checkbox-marked"),
        ("mdi", "checkbox-blank-outline", "checkbox-outline"),
        ("fluent", "checkbox-unchecked-regular", "checkbox-checked-filled"),
        ("bi", "square", "check-square"),
    ),
    "radio": (("mdi", "radiobox-blank", "radiobox-marked"), ("bi", "circle", "record-circle-fill")),
    "switch": (("bi", "toggle-off", "toggle-on"), ("bi", "toggle2-off", "toggle2-on")),
}


def marked(inside: str, is_on: bool) -> str:
    state = "ticked" if is_on else "unticked"
    return f'<span data-area="{state}" class="control">{inside}</span>'


def control(style: Style, kind: str, zoom: float = 1) -> str:
    is_on, steady = style.chance(0.5), Random(f"{style.seed}{kind}")
    side = round(zoom * style.size * steady.uniform(0.95, 1.35))
    draw = steady.random()
    if draw < 0.15:
        collection, *names = steady.choice(_DRAWN[kind])
        colour = css(style.accent) if is_on else style.shade(0.65)
        inside = icons.named(collection, names[is_on], side * (1.2 + (kind == "switch")), colour)
    elif draw < 0.25 and kind != "switch":
        look = (
            f"all:revert;margin:0;width:{side}px;height:{side}px;accent-color:{css(style.accent)}"
        )
        inside = f'<input type="{kind}" style="{look}" {"checked" * is_on}>'
    else:
        shapes = (_switch if kind == "switch" else _box)(style, steady, kind, is_on)
        width = side * (2.7 if kind == "switch" else 1)
        height = side * (1.5 if kind == "switch" else 1)
        view = "0 0 54 30" if kind == "switch" else "0 0 20 20"
        inside = f'<svg width="{width:.0f}" height="{height:.0f}" viewBox="{view}">{shapes}</svg>'
    faded = f'<span style="opacity:.45;display:flex">{inside}</span>'
    return marked(faded if style.chance(0.07) else inside, is_on)


def _box(style: Style, steady: Random, kind: str, is_on: bool) -> str:
    line = steady.choice((0.8, 1.3, 1.3, 1.5, 2.2))
    radius = 10 if kind == "radio" else steady.choice((0, 0, 2, 3, 4, 5))
    edge = style.shade(steady.choice((0.22, 0.4, 0.6, 0.85)))
    fill = steady.choice(("none", "#fff", style.shade(0.05), style.shade(0.18)))
    ink = steady.choice(("#222", css(style.accent))) if fill == "#fff" else style.shade(0.9)
    if steady.random() < 0.15:  # On macOS, hardly more than a grey patch.
        edge, fill = style.shade(0.16), style.shade(0.1)
    if steady.random() < 0.6 and is_on:
        edge = fill = css(style.accent)
        ink = steady.choice(("#fff", css(style.background)))
    elif steady.random() < 0.4 and is_on:
        edge = ink = css(style.accent)
    inset, span = line / 2, 20 - line
    frame = (
        f'<rect x="{inset}" y="{inset}" width="{span}" height="{span}" rx="{radius}" '
        f'fill="{fill}" stroke="{edge}" stroke-width="{line}"/>'
    )
    if steady.random() < 0.12:  # Windows 7 draws a second frame within the first.
        inner = f'x="3.5" y="3.5" width="13" height="13" rx="{radius}"'
        frame += f'<rect {inner} fill="none" stroke="{style.shade(0.3)}"/>'
    if not is_on:
        return frame
    if kind == "radio":
        return f'{frame}<circle cx="10" cy="10" r="{steady.uniform(3.4, 5.5)}" fill="{ink}"/>'
    tick = steady.choice(
        ("4,10 8,14 16,5", "5,10.5 8.5,14 15,5.5", "3,10 8,15 17,4", "5,9 9,15 15,4")
    )
    width = steady.uniform(1.6, 3.2)
    return f'{frame}<polyline points="{tick}" fill="none" stroke="{ink}" stroke-width="{width}"/>'


def _switch(style: Style, steady: Random, kind: str, is_on: bool) -> str:
    family = steady.choice(("inset", "inset", "outlined", "outlined", "thin", "thin", "tinted"))
    height = steady.uniform(14, 18) if family == "thin" else steady.uniform(19, 28)
    width = steady.uniform(38, 44) if family == "thin" else steady.uniform(44, 52)
    accent, grey = css(style.accent), style.shade(steady.uniform(0.08, 0.5))
    track, edge, knob = (accent if is_on else grey), "none", "#fff"
    radius = height / 2 - steady.uniform(1.5, 3.5)
    if family == "thin":
        track = css(mix(style.background, style.accent, 0.45)) if is_on else grey
        knob, radius = accent if is_on else steady.choice(("#f1f1f1", "#bbb")), 12
    elif family == "tinted":
        track = css(mix(style.background, style.accent, 0.25)) if is_on else grey
        knob = accent if is_on else steady.choice(("#fff", style.shade(0.03), style.shade(0.7)))
    elif family == "outlined":
        knob = steady.choice(("#fff", css(style.background))) if is_on else style.shade(0.6)
        if not is_on:
            track, edge, radius = style.shade(steady.choice((0, 0.1))), knob, height * 0.27
    x = 27 + (width - height) / 2 * (1 if is_on else -1)
    return (
        f'<rect x="{27 - width / 2}" y="{15 - height / 2}" width="{width}" height="{height}" '
        f'rx="{height / 2}" fill="{track}" stroke="{edge}" stroke-width="1.7"/>'
        f'<circle cx="{x}" cy="15.8" r="{radius + 0.5}" fill="#0002"/>'
        f'<circle cx="{x}" cy="15" r="{radius}" fill="{knob}"/>'
    )
