"""Monospace text among bars, gutters and tables, where one grid does not hold the whole screen."""

import re
from html import escape

import pytest
from support import ROOT

from zero_vision import read_image

FONT = "font:14px/17px 'DejaVu Sans Mono';white-space:pre"
CODE = [
    "import numpy as np",
    "def gaussian(x, width):",
    "    scaled = x / width",
    "    return np.exp(-scaled)",
    "print(gaussian(2, 3))",
]


def editor(padding, first=21, rule="none"):
    numbers = "\n".join(str(first + row) for row in range(len(CODE)))
    code = escape("\n".join(CODE))
    half = f"{padding / 2}px"
    return (
        f"<div style='padding-right:{half};margin-right:{half};border-right:{rule}'>{numbers}</div>"
        f"<div style='width:{260 + padding}px'>{code}</div>"
    )


def beside(*parts):
    return f'<div style="display:flex;{FONT}">{"".join(parts)}</div>'


def words_of(text):
    return [line.split() for line in text.splitlines()]


@pytest.mark.parametrize("height", [18])
def test_underscores_that_rest_on_the_edge_of_a_bar_are_kept(screen, height):
    lines = ["import window_layout", "__init__.py edit_buffer.py", "key_bindings.py 22,1", "quit"]
    looks = ["", "background:#aed6ae", "background:#444;color:#fff", ""]
    rows = "".join(
        f"<div style='line-height:{height}px;{look}'>{line}</div>"
        for line, look in zip(lines, looks, strict=True)
    )
    assert read_image(screen.shot(f'<div style="{FONT}">{rows}</div>')).text.splitlines() == lines


def test_an_underscore_above_a_line_in_another_font_is_kept(screen):
    lines = ["import numpy as np", "from math import exp", "def noisy_gaussian():"]
    code = f'<div style="{FONT}">' + "\n".join(lines) + "</div>"
    note = "<div style='font:13px/17px sans-serif'>Seven unchanged lines are hidden here</div>"
    assert read_image(screen.shot(code + note)).text.splitlines()[:3] == lines


@pytest.mark.parametrize("padding", [10, 12, 13, 15])
def test_each_line_of_two_editors_follows_its_own_number_once(screen, padding):
    text = read_image(screen.shot(beside(editor(padding), editor(padding, 41)), width=700)).text
    rows = [" ".join(words) for words in words_of(text)]
    for first in (21, 41):
        for number, line in enumerate(CODE, first):
            assert sum(f"{number} {line.strip()}" in row for row in rows) == 1
    assert len(text.split()) == 2 * sum(1 + len(line.split()) for line in CODE)


@pytest.mark.parametrize("padding", [7, 8, 24, 25])
def test_the_faint_rule_of_a_gutter_is_not_box_drawing(screen, padding):
    assert read_image(screen.shot(beside(editor(padding, rule="1px solid #ddd")))).text.isascii()


def test_buttons_beside_a_heading_do_not_part_the_code_below(screen):
    lines = ["{", '    "count": 5,', '    "next": null,', '    "results": [', '        "first",']
    lines += ['        "/var/lib/service/tests/integration/playbooks/smoke.yaml"', "    ]", "}"]
    top = (
        "<div style='display:flex;justify-content:space-between;font:14px sans-serif'>"
        "<span style='font-size:30px'>Playbook list</span><span>Options</span></div>"
    )
    code = f'<div style="{FONT};margin-top:8px">' + escape("\n".join(lines)) + "</div>"
    first, *rest = read_image(screen.shot(top + code, width=620)).text.splitlines()
    assert (first.split(), rest) == (["Playbook", "list", "Options"], lines)


def test_a_mark_that_the_side_of_the_picture_slices_is_counted_and_not_printed(screen):
    fold = "<div style='margin:4px 0 8px;width:8px;height:7px;border:1px solid #777'></div>"
    folds = f"<div style='position:fixed;left:-8px'>{fold * len(CODE)}</div>"
    code = f'<div style="{FONT};margin-left:40px">' + escape("\n".join(CODE)) + "</div>"
    result = read_image(screen.shot(folds + code, scale=2))
    assert result.text.splitlines() == CODE
    assert any("could not be read" in warning for warning in result.warnings)


def test_two_ideographs_among_the_signs_of_code_are_kept(screen):
    lines = [
        ">>> if True:",
        "...     print('Hello world')",
        "...     print('你好')",
        "...     os.path",
    ]
    code = f'<div style="{FONT}">' + escape("\n".join(lines)) + "</div>"
    assert read_image(screen.shot(code)).text.splitlines() == lines


@pytest.mark.parametrize("name", ["carets-under-brackets", "ones-like-ells"])
def test_a_small_terminal_is_exact(name):
    """`benchmarks.terminals` captured these, and tmux gave their text."""
    path = ROOT / "tests" / "cases" / "terminals" / f"{name}.png"
    assert read_image(path).text == path.with_suffix(".txt").read_text("utf-8").rstrip()


def test_backticks_stay_whatever_is_above_or_after_them(screen):
    lines = ["pattern(query) joins (gaps)", "with ``_`` or ``-`` signs", "`^` starts a line", "end"]
    page = f'<div style="{FONT}">' + "\n".join(lines) + "</div>"
    assert read_image(screen.shot(page)).text.splitlines() == lines


SPACED = "def total(items, rate=1.5):\n    for item in items:\n        yield item.price * rate"


def with_dots(text, colour):
    return escape(text).replace("·", f"<span style='color:{colour}'>·</span>")


@pytest.mark.parametrize("font", ["14px DejaVu Sans Mono", "15px Liberation Mono"])
@pytest.mark.parametrize("colour", ["#b0b0b0", "#f80", "#444"])
@pytest.mark.parametrize("spaces", [" ", " (?= )|(?<= ) "], ids=["every space", "indents"])
def test_the_dots_that_an_editor_draws_for_spaces_are_spaces(screen, font, colour, spaces):
    code = with_dots(re.sub(spaces, "·", SPACED), colour)
    shot = screen.shot(f'<div style="font:{font};line-height:1.4;white-space:pre">{code}</div>')
    assert read_image(shot).text == SPACED


def test_dots_that_stand_for_bytes_or_part_words_are_kept(screen):
    lines = [
        "0000  45 00 00 4e 00 01 50 55  54 20 2f 31 2e 31 0d 0a   E··N··PU T /1.1··",
        "0010  0a 00 00 02 7e 43 00 50  00 00 00 64 48 6f 73 74   ····~C·P ···dHost",
        "Packets: 16 · Displayed: 12 · Marked: 3",
    ]
    dump = with_dots("\n".join(lines), "#777")
    shot = screen.shot(f'<div style="{FONT}">{dump}</div>', width=800)
    assert read_image(shot).text.splitlines() == lines


HINTED = """fn main() {
    let config«: Config» = load(«path: »"app.toml");
    for name«: &String» in &names {
        let size«: usize» = measure(«text: »name, «scale: »2);
        if size > limit {
            report(«label: »name, «count: »size);
        }
    }
    finish(«code: »0, «quiet: »true);"""


@pytest.mark.parametrize("font", ["font-size:11px", "font:12px Liberation Sans"])
def test_code_keeps_its_indents_though_hints_push_it_off_the_grid(screen, font):
    hint = rf"<span style='{font};color:#777;background:#eee;padding:0 3px'>\1</span>"
    code = re.sub("«(.*?)»", hint, escape(HINTED))
    text = read_image(screen.shot(f'<div style="{FONT};line-height:20px">{code}</div>')).text
    starts = re.compile(r"^ *\S{1,3}", re.MULTILINE)
    assert starts.findall(text) == starts.findall(HINTED)


def test_a_tick_that_is_a_character_stays(screen):
    log = "Running checks on the build\n  ✓ lint passed\n  ✗ tests failed in 4.2s"
    shot = screen.shot(f'<div style="{FONT};line-height:19px;padding:10px">{log}</div>')
    assert read_image(shot).text == log


def test_an_emoji_is_not_taken_for_box_drawing(screen):
    log = "Running checks on the build\n  ✅ lint passed\n  ❌ tests failed in 4.2s\n┗━ done in 12s"
    shot = screen.shot(f'<div style="{FONT};line-height:19px;padding:10px">{log}</div>')
    assert words_of(read_image(shot).text) == words_of(re.sub("[✅❌]", "", log))
