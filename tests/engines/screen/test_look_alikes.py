"""Things that pass for what they are not: icons for controls, plots for grids, cells for words."""

import pytest

from zero_vision import read_image

ICONS = {
    "Invoices": "<path d='M1.5 2.5h5l2 2h6v9h-13zM1.5 6.5h13'/>",
    "Meeting notes": "<path d='M2.5 1.5h11v9l-4 4h-7zM13.5 10.5h-4v4'/>",
    "Licence": "<circle cx=8 cy=8 r=7 /><path d='M10.5 5.5a3.5 3.5 0 1 0 0 5'/>",
    "Build failed": "<circle cx=8 cy=8 r=7 fill=#d33 stroke=none />"
    "<path d='M5 5l6 6M11 5l-6 6' stroke=#fff stroke-width=2 />",
    "Run script": "<path d='M1.5 2.5h13v11h-13zM1.5 4h13'/><path d='M6 6l5 3-5 3z' fill=#333 />",
    "Save a copy": "<path d='M1.5 1.5h10l3 3v10h-13zM4.5 1.5v4h6v-4M4.5 14.5v-5h7v5'/>",
}
SCRIPT = ["samples = np.linspace(0, 20)", "for order in range(4):", "    plot(samples, order)"]
SIZES = [("report", "1,204", "Draft"), ("summary", "87", "Final"), ("appendix", "530", "Review")]


@pytest.mark.parametrize("scale", [1, 1.5, 2])
def test_an_icon_before_a_label_is_no_control(screen, scale):
    look = "width=16 height=16 fill=none stroke=#333 style='vertical-align:middle'"
    rows = [f"<svg {look}>{drawing}</svg> {label}" for label, drawing in ICONS.items()]
    rows += ["<input type=checkbox checked> Show hidden files", "<input type=checkbox> Show sizes"]
    text = read_image(screen.shot("<br>".join(rows), scale=scale)).text
    assert text.splitlines() == [*ICONS, "[x] Show hidden files", "[ ] Show sizes"]


@pytest.mark.parametrize("height", [190, 198, 207, 216])
def test_a_plot_between_lines_of_code_is_not_read_as_their_cells(screen, height):
    labels = "".join(
        f"<text x=8 y={22 + 39 * at}>{80 - 20 * at}</text>"
        f"<text x={66 + 47 * at} y=178>{month}</text>"
        for at, month in enumerate(["March", "April", "May", "June"])
    )
    plot = (
        f"<svg width=320 height={height} font-size=14 style='display:block'>{labels}"
        "<path d='M40.5 10.5h210v148h-210zM41 140C90 0 130 190 170 70S230 40 250 120'"
        " fill=none stroke=#000 /></svg>"
    )
    code = "\n".join(SCRIPT)
    pre = f"<pre style='line-height:18px'>{code}</pre>"
    text = read_image(screen.shot(pre + plot + pre)).text
    assert text.startswith(code + "\n")
    assert text.endswith("\n" + code)
    assert sorted(text.replace(code, "").split()) == sorted(
        "80 60 40 20 March April May June".split()
    )


@pytest.mark.parametrize("scale", [1, 2])
def test_figures_that_end_just_before_the_next_column_keep_their_own(screen, scale):
    rows = "".join(
        f"<tr><td>{name}<td style='text-align:right'>{size}<td>{state}"
        for name, size, state in SIZES
    )
    style = "<style>td { padding: 2px 3px; width: 110px; font-size: 14px }</style>"
    table = f"{style}<table cellspacing=0><tr><td>Name<td>Words<td>State{rows}</table>"
    text = read_image(screen.shot(table, scale=scale)).text
    assert [tuple(row.split("\t")) for row in text.splitlines()] == [
        ("Name", "Words", "State"),
        *SIZES,
    ]


def test_words_that_line_up_under_a_cell_by_chance_stay_together(screen):
    lines = ["Show hidden files", "Show file sizes", "Show previews", "Show owners"]
    head = "<span style='position:absolute'>To</span><span style='opacity:0'>Show</span> Options"
    text = read_image(screen.shot("<br>".join([head, *lines]))).text
    assert text.splitlines()[1:] == lines


@pytest.mark.parametrize("scale", [1, 2])
@pytest.mark.parametrize("font", ["Liberation Sans", "Open Sans"])
def test_names_keep_their_capitals_in_a_font_that_draws_them_as_ls(screen, font, scale):
    lines = ["Copy the userId", "deleteItem failed", "World field", "beforeInit is called"]
    body = f"<div style=\"font: 14px/26px '{font}'\">{'<br>'.join(lines)}</div>"
    assert read_image(screen.shot(body, scale=scale)).text.splitlines() == lines


@pytest.mark.parametrize("scale", [1, 2])
def test_people_and_abbreviations_keep_their_spelling_in_such_a_font(screen, scale):
    lines = ["Ian Reynolds", "Isabel Arnold", "Karl Wolff", "Ida Ullrich", "Igor and Imelda"]
    lines += ["Copy the orgID", "Run the CGI script", "Henry VIII", "build-ldap-server"]
    body = f"<div style=\"font: 14px/26px 'Liberation Sans'\">{'<br>'.join(lines)}</div>"
    assert read_image(screen.shot(body, scale=scale)).text.splitlines() == lines


def test_an_email_address_in_small_letters_takes_no_capital(screen):
    lines = ["lfranco@example.org", "Write to lcooper@example.net", "Info.Desk@example.org"]
    body = f"<div style=\"font: 14px/26px 'Liberation Sans'\">{'<br>'.join(lines)}</div>"
    assert read_image(screen.shot(body)).text.splitlines() == lines


def test_a_control_at_the_end_of_a_row_marks_its_title_and_not_what_is_said_under_it(screen):
    said = "<br>".join(["Copies your files to the server", "each night, and keeps", "them a week"])
    row = "<div style='display: flex; align-items: center; margin-bottom: 20px; width: 420px'>"
    html = "".join(
        f"{row}<div style='flex: 1'>{title}<br>{said}</div><input type=checkbox {state}></div>"
        for title, state in (("Backups", "checked"), ("Mirrors", ""))
    )
    lines = read_image(screen.shot(html, scale=2)).text.splitlines()
    assert [line for line in lines if "[" in line] == ["[x] Backups", "[ ] Mirrors"]


def test_a_control_in_a_tight_list_does_not_go_to_the_heading_over_its_row(screen):
    row = "<div style='display: flex; align-items: center; width: 420px'><div style='flex: 1'>"
    html = "".join(
        f"<b>{heading}</b>{row}{title}<br>Said under it</div><input type=checkbox checked></div>"
        "More<br>"
        for heading, title in (("Storage", "Backups"), ("Network", "Mirrors"))
    )
    lines = read_image(screen.shot(html, scale=2)).text.splitlines()
    assert [line for line in lines if "[" in line] == ["[x] Backups", "[x] Mirrors"]
