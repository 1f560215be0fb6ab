"""Characters that stand alone within a shape, and so look much like icons."""

import pytest

from zero_vision import read_image

CENTRED = "display: inline-flex; align-items: center; justify-content: center"
FILLED = "border-radius: 50%; color: #fff; background: #c33"


def rows_read(screen, rows, look, scale):
    html = "".join(
        f"<tr><td>{name}</td><td><span style='{CENTRED}; {look}'>{sign}</span></td></tr>"
        for name, sign in rows
    )
    text = read_image(screen.shot(f"<table>{html}</table>", scale=scale)).text
    return [tuple(line.split("\t")) for line in text.splitlines()]


@pytest.mark.parametrize("scale", [1, 2])
@pytest.mark.parametrize(
    ("signs", "look"),
    [
        ("2 7 12 4 9", f"width: 19px; height: 19px; font-size: 12px; {FILLED}"),
        ("A K JD R M", f"width: 34px; height: 34px; {FILLED}"),
        ("1 2 3 4 5", "width: 24px; height: 24px; border-radius: 50%; border: 2px solid #27c"),
        ("Q E R P T", "width: 24px; height: 24px; border-radius: 4px; border: 1px solid #999"),
    ],
    ids=["counts", "initials", "steps", "keys"],
)
def test_a_character_within_a_shape_is_text(screen, signs, look, scale):
    rows = list(zip(("Inbox", "Drafts", "Review", "Orders", "Travel"), signs.split(), strict=True))
    assert rows_read(screen, rows, look, scale) == rows


@pytest.mark.parametrize("scale", [1, 2])
def test_the_dots_of_a_table_of_contents_are_not_part_of_its_page_numbers(screen, scale):
    pages = {"Introduction": "3", "Installing the pump": "7", "Maintenance": "18", "Index": "121"}
    dots = f"<span style='flex: 1; overflow: hidden'>{'.' * 200}</span>"
    html = "".join(
        f"<div style='display: flex; width: 600px'>{title}{dots}{page}</div>"
        for title, page in pages.items()
    )
    lines = read_image(screen.shot(html, scale=scale)).text.splitlines()
    assert [line.split("\t")[-1] for line in lines] == list(pages.values())
