"""Bullets that hang before their items."""

import pytest

from zero_vision import read_image

ITEMS = ["Pack the tent", "Check the weather", "Fill both bottles"]


def hanging(mark, indent=2.2, font="Open Sans"):
    rows = (
        f'<div style="display: flex; align-items: center; font-family: {font}">'
        f'<span style="flex: 0 0 {indent}em">{mark}</span>{item}</div>'
        for item in ITEMS
    )
    return "".join(rows)


@pytest.mark.parametrize("font", ["Open Sans", "Liberation Serif"])
@pytest.mark.parametrize("indent", [1, 1.7, 2.4])
def test_a_bullet_stays_with_its_item_however_far_it_hangs(screen, font, indent):
    text = read_image(screen.shot(hanging("•", indent, font), scale=1.5)).text
    assert text.splitlines() == [f"• {item}" for item in ITEMS]


def test_an_inner_list_keeps_its_rings(screen):
    inner = "".join(f"<li>{item}" for item in ITEMS)
    picture = screen.shot(f"<ul><li>Before you leave<ul>{inner}</ul><li>When you arrive</ul>")
    expected = ["• Before you leave", *(f"◦ {item}" for item in ITEMS), "• When you arrive"]
    assert read_image(picture).text.splitlines() == expected


@pytest.mark.parametrize(
    "style",
    [
        "width: 7px; height: 7px; border-radius: 4px; background: #1a2",
        "border: 3.5px solid transparent; border-left: 7px solid #202124; width: 0",
    ],
    ids=["status light", "arrow of a tree"],
)
def test_other_small_marks_are_no_bullets(screen, style):
    picture = screen.shot(hanging(f'<div style="{style}"></div>'))
    assert read_image(picture).text.splitlines() == ITEMS


def test_the_word_o_is_no_ring(screen):
    rows = ["o primeiro dia", "o segundo dia", "o terceiro dia"]
    assert read_image(screen.shot("<br>".join(rows))).text.splitlines() == rows


def test_a_tables_column_of_dots_is_no_list(screen):
    rows = [["Name", "Adm", "Team"], ["Anna Berg", "•", "Design"], ["Tom Reed", "•", "Sales"]]
    rows += [["Kim Lee", "•", "Legal"]]
    cells = "".join("<tr><td>" + "<td>".join(row) for row in rows)
    style = "<style>td { padding: 4px 8px } td:nth-child(2) { text-align: center }</style>"
    text = read_image(screen.shot(f"{style}<table>{cells}</table>")).text
    assert [line.split("\t")[-1] for line in text.splitlines()] == [row[-1] for row in rows]
