"""A line that the picture's edge cuts is read rightly, or a warning says that it may not be."""

import pytest
from PIL import ImageOps

from zero_vision import read_image

LINES = [
    "total_due = 1,336.92",
    "query(key, page_size)",
    "summary = merge(rows)",
    "return type_of(query);",
]
FONTS = ["15px/24px 'DejaVu Sans Mono'", "16px/24px 'DejaVu Sans'"]


@pytest.fixture(params=FONTS)
def picture(request, screen):
    rows = "<br>".join(LINES)
    return screen.shot(f'<div style="font:{request.param};margin:20px">{rows}</div>').convert("RGB")


def ink_of(picture):
    return ImageOps.invert(picture).getbbox()


def sure_lines(result):
    return [block.text for block in result.blocks if block.confidence >= 0.7]


def test_a_line_that_is_cut_at_the_top_or_bottom_is_never_sure_and_wrong(picture):
    _, top, _, bottom = ink_of(picture)
    for depth in range(1, 14):
        for edges in ((top + depth, picture.height), (0, bottom - depth)):
            result = read_image(picture.crop((0, edges[0], picture.width, edges[1])))
            assert set(LINES[1:-1]) <= set(sure_lines(result)) <= set(LINES), edges
            assert result.warnings or set(result.text.splitlines()) <= set(LINES), edges


def test_a_line_that_is_cut_at_its_end_is_never_sure_and_wrong(picture):
    for right in range(100, 140, 2):
        result = read_image(picture.crop((0, 0, right, picture.height)))
        for text in sure_lines(result):
            assert any(line.startswith(text) for line in LINES), right


def test_the_warning_names_the_edge(picture):
    result = read_image(picture.crop((0, 0, picture.width, ink_of(picture)[3] - 3)))
    assert result.warnings[-1].endswith("An edge may cut 1 of them")


def test_whole_lines_near_the_edges_bring_no_warning(picture):
    left, top, right, bottom = ink_of(picture)
    result = read_image(picture.crop((left - 2, top - 2, right + 3, bottom + 2)))
    assert (result.text.splitlines(), result.warnings) == (LINES, ())


@pytest.mark.parametrize("margin", [0, 1, 2, 3])
def test_a_picture_that_is_cropped_to_one_line_brings_no_warning(screen, margin):
    picture = screen.shot("<p style=\"font:20px 'DejaVu Sans'\">Total 4821</p>").convert("RGB")
    result = read_image(ImageOps.expand(picture.crop(ink_of(picture)), margin, "white"))
    assert (result.text, result.warnings) == ("Total 4821", ())


@pytest.mark.parametrize("bar", ["#f0f0f0", "#007acc"])
def test_a_line_that_a_bar_half_covers_is_never_sure_and_wrong(picture, bar):
    bottom = ink_of(picture)[3]
    for depth in range(2, 14):
        picture.paste(bar, (0, bottom - depth, picture.width, picture.height))
        assert set(LINES[:-1]) <= set(sure_lines(read_image(picture))) <= set(LINES), depth


def test_an_underline_an_icon_or_a_gradient_is_no_bar(screen):
    icon = "<span style='display:inline-block;width:12px;height:12px;background:#333'></span>"
    page = (
        "<div style=\"font:16px/28px 'DejaVu Sans';margin:20px\"><u>Read the manual</u><br>"
        f"{icon} Controller<div style='background:linear-gradient(#fff,#bbb)'>Recent files"
    )
    assert not any("edge" in note for note in read_image(screen.shot(page)).warnings)


@pytest.mark.parametrize("pane", ["#f0f0f0", "#007acc"])
def test_a_line_that_runs_under_the_next_pane_is_never_sure_and_wrong(picture, pane):
    for left in range(140, 100, -2):
        picture.paste(pane, (left, 0, picture.width, picture.height))
        for text in sure_lines(read_image(picture)):
            assert any(line.startswith(text) for line in LINES), left


def test_the_rules_of_a_drawn_tree_are_no_pane(screen):
    tree = ["project", "├── docs", "│   └── index.md", "├── src", "├── tests", "└── setup.py"]
    result = read_image(screen.terminal("\n".join(tree), font="16px/1.1 'DejaVu Sans Mono'"))
    assert (result.text.splitlines(), result.warnings) == (tree, ())


@pytest.mark.parametrize("left", range(21, 28))
def test_a_rule_behind_a_letter_is_no_pane(screen, left):
    rule = (
        f"<div style='position:fixed;left:{left}px;top:0;height:100%;border-left:1px solid #ccc'>"
    )
    text = f'<div style="position:fixed;left:20px;top:60px;font:{FONTS[0]}">module cache</div>'
    result = read_image(screen.shot(f"{rule}</div>{text}"))
    assert not any("edge" in note for note in result.warnings)
