"""Things that stand among words and are not text: icons, emoji, avatars and photographs."""

import json
import re
from functools import cache
from random import Random

from .assets import MODULES, files
from .style import Style, css, hue

SETS = (
    "bi codicon codicon f7 fa6-solid flat-color-icons fluent ic ic ion lucide mdi octicon ph "
    "vscode-icons"
).split()
_THEMES = ("Tango", "elementary-xfce/actions", "elementary-xfce/places", "silk", "silk")
# These show letters, or controls, which are labelled as what they are.
LEFT_OUT = re.compile(
    r"alpha|numer|number|letter|text|format|font|\d|check|toggle|radio|switch|type-|case|abc|"
    r"copyright|registered|trademark|creative|percent|dollar|(less|greater)-than|^at(-|$)|"
    r"heading|bold|italic|underline|currency|filetype|^(square|circle|stop|record|app)(-\w+)?$"
)
_COMMON = re.compile(
    r"(^|-)(chevron|caret|arrow|close|x|dismiss|plus|add|minus|search|menu|more|dots|ellipsis|"
    r"settings|gear|folder|file|home|info|warning|error|help|question|wifi|battery|signal|bell|"
    r"user|person|star|trash|edit|refresh|filter|sort|copy|link|lock|play|git|github|clock)(-|$)"
)
_EMOJI = ((0x1F300, 0x1F320), (0x1F32D, 0x1F393), (0x1F400, 0x1F4AE), (0x1F600, 0x1F64F))


@cache
def drawings_of(name: str) -> dict[str, str]:
    data = json.loads((MODULES / "@iconify-json" / name / "icons.json").read_text())
    drawings = {}
    for key, icon in data["icons"].items():
        width, height = (icon.get(side, data.get(side, 16)) for side in ("width", "height"))
        plain = re.sub(r"^(baseline|outline|round|sharp|twotone|file-type)-|-\d\d(?=-|$)", "", key)
        if len(icon["body"]) < 3000:
            drawings[plain] = f'viewBox="0 0 {width} {height}">{icon["body"]}'
    return drawings


@cache
def _names(name: str, pattern: str | None) -> list[str]:
    keys = [key for key in drawings_of(name) if not LEFT_OUT.search(key)]
    return [key for key in keys if re.search(pattern or "", key)] or keys


def named(collection: str, name: str, size: float, colour: str) -> str:
    place = f"width:{size:.0f}px;height:{size:.0f}px;vertical-align:middle;flex:none"
    return f'<svg data-icon style="{place};color:{colour}" {drawings_of(collection)[name]}</svg>'


def icon(style: Style, scale: float = 1, like: str | None = None) -> str:
    """Any icon, or one whose name matches `like`."""
    random, steady = style.random, Random(style.seed)
    size = style.size * scale * steady.choice((0.9, 1, 1.15, 1.3, 1.5))
    kind = steady.random() if random.random() < 0.8 else random.random()
    if kind < 0.2 and not like:
        picture = random.choice(files(f"/usr/share/icons/{random.choice(_THEMES)}", "*.png"))
        place = f"width:{size:.0f}px;height:{size:.0f}px;vertical-align:middle;flex:none"
        return f'<img src="{picture.as_uri()}" style="{place}">'
    if kind > 0.85 and not like:  # A plain patch is no control.
        side, radius = round(0.85 * size), steady.choice((0, 2, 3, 4, 99, 99))
        fill = steady.choice((css(style.accent), style.shade(steady.uniform(0.35, 0.9))))
        shape = f"width:{side}px;height:{side}px;border-radius:{radius}px;vertical-align:middle"
        return f'<span style="display:inline-block;flex:none;{shape};background:{fill}"></span>'
    if kind < 0.25 and not like:
        return f"<span data-icon>{chr(random.randint(*random.choice(_EMOJI)))}</span>"
    collection = steady.choice(SETS[:5] + SETS[6:-1] if like else SETS)
    pattern = like or (_COMMON.pattern if random.random() < 0.5 else None)
    colours = ("currentColor", "currentColor", style.shade(0.55), css(hue(random, 0.5)))
    name = random.choice(_names(collection, pattern))
    return named(collection, name, size, random.choice(colours))


def chevron(style: Style) -> str:
    like = r"(chevron|caret|triangle|angle|drop)-(down|right|left|up)|^(unfold|expand)-"
    return icon(style, style.random.choice((0.75, 0.75, 1.1)), like)


def tool(style: Style) -> str:
    """A small button whose icon looks like a sign: `...`, `>>`, `+` or `x`."""
    random = style.random
    like = random.choice((
        "^(more|dots|ellipsis|three-dots|kebab|grip|drag)", "chevrons|double-(right|left)|angles",
        "^(plus|add|minus|remove|dash)$", "^(close|x|xmark|dismiss)$", "^(info|help|question)",
        "^(arrow|chevron)-(left|right|up|down)$", "^code(-tags|-slash)?$", "^(menu|bars|list)$",
    ))  # fmt: skip
    look = random.choice((f"background:{style.shade(0.15)}", f"border:{style.rule()}", ""))
    shape = f"border-radius:{random.choice((0, 3, 99))}px;padding:{random.uniform(0, 0.35):.2f}em"
    return f'<span style="display:inline-flex;{look};{shape}">{icon(style, 1, like)}</span>'


def dot(style: Style) -> str:
    side = round(style.size * style.random.uniform(0.5, 1))
    shape = f"width:{side}px;height:{side}px;border-radius:{style.random.choice((0, 2, 20, 20))}px"
    return (
        f'<span style="display:inline-block;{shape};'
        f'background:{css(hue(style.random, 0.5))}"></span>'
    )


def window_lights(style: Style) -> str:
    """The three round buttons of a macOS window. They are grey when it is not in front."""
    random, side = style.random, round(style.size * style.random.uniform(0.85, 1.1))
    grey = style.shade(random.uniform(0.03, 0.25))
    fills = random.choice((("#fc5b57", "#fdbc40", "#34c84a"), ("#fc5b57", grey, grey), [grey] * 3))
    rim = f'stroke="{random.choice(("#0003", "#0006", style.shade(0.4)))}" stroke-width="1.3"'
    lights = (
        f'<circle cx="{10 + 31 * at}" cy="10" r="9" fill="{fills[at]}" {rim}/>' for at in range(3)
    )
    unsaved = '<circle cx="10" cy="10" r="3.3" fill="#600"/>' * (
        fills[0] != grey and style.chance(0.4)
    )
    place = f'style="vertical-align:middle" height="{side}" viewBox="0 0 82 20"'
    return f"<svg {place}>{''.join(lights)}{unsaved}</svg>"


def photograph(random: Random) -> str:
    """A CSS background."""
    picture = random.choice(files("/usr/share/backgrounds/mate/nature", "*.jpg"))
    place = f"{random.randint(0, 100)}% {random.randint(0, 100)}%"
    return f"url({picture.as_uri()}) {place}/{random.choice(('cover', '700px', '1400px'))}"


def avatar(style: Style) -> str:
    side = round(style.size * style.random.uniform(1.3, 3))
    shape = f"width:{side}px;height:{side}px;border-radius:{style.random.choice((4, 99, 99))}px"
    fill = photograph(style.random) if style.chance(0.3) else css(hue(style.random, 0.45))
    inside = icon(style) if style.chance(0.6) and "url" not in fill else ""
    middle = "display:inline-flex;align-items:center;justify-content:center;vertical-align:middle"
    return f'<span style="{middle};flex:none;color:#fff;{shape};background:{fill}">{inside}</span>'


def pointer(random: Random, place: str) -> str:
    fill, rim = random.sample(("#fff", "#000"), 2)
    return (
        f'<svg style="{place}" viewBox="-1 -1 14 22" height="{random.randint(14, 26)}">'
        f'<path d="M0 0v17l4-4 3 7 3-1-3-7h5z" fill="{fill}" stroke="{rim}"/></svg>'
    )
