"""Documentation sets code among ordinary words, so that only part of a line keeps to a grid."""

import re

import pytest

from zero_vision import read_image

STYLE = "<style>body { font-family: 'Noto Serif' } code { font: 16px 'Noto Sans Mono' }</style>"


def plain(html):
    return re.sub("</?code>", "", html)


@pytest.mark.parametrize("scale", [1, 2])
@pytest.mark.parametrize(
    "html",
    [
        "<code>DEFAULT_TIMEOUT</code> and <code>MAX_RETRIES</code>",
        "Run <code>manage.py collectstatic</code>",
        "<code>parcel.routes.DEPOT_SESSION_KEY</code>).",
        "<code>remove_duplicates()</code> is removed.",
        "<code>HANDLER</code> <code>call_handler</code>",
    ],
)
def test_a_line_that_is_mostly_code_keeps_its_other_words(screen, html, scale):
    assert read_image(screen.shot(STYLE + html, scale=scale)).text == plain(html)


def test_a_list_of_such_lines_is_no_terminal(screen):
    rows = [f"<code>{name}</code> for <code>all</code>" for name in ("select", "insert", "update")]
    rows += ["<code>delete_rows</code> for <code>one</code>"]
    text = read_image(screen.shot(STYLE + "<br>".join(rows))).text
    assert text.splitlines() == list(map(plain, rows))


def test_an_underscore_stays_in_a_table_of_names(screen):
    names = ["feature_not_supported", "invalid_transaction_state", "locator_exception"]
    rows = "".join(f"<tr><td><code>{name}</code><tr><td><i>Another class</i>" for name in names)
    style = "<style>td { padding: 1px; line-height: normal }</style>"
    lines = read_image(screen.shot(f"{STYLE}{style}<table border=1>{rows}</table>")).text.split(
        "\n"
    )
    assert [line for line in map(str.strip, lines) if line in names] == names


def test_an_underscore_on_the_pictures_last_row_stays(screen):
    text = "def check(self):\n    names = load()\n    return known_rules + all_users"
    picture = screen.terminal(text)
    _, _, _, bottom = picture.point(lambda value: value > 100 and 255).getbbox()
    assert read_image(picture.crop((0, 0, picture.width, bottom))).text == text


def test_a_coloured_underscore_stays_over_a_darker_letter(screen):
    rows = ["path = package.<b>__name__</b> + suffix", "for item in (a, T) + (T, I, T):"] * 2
    style = "<style>pre { font: 15px/20px Hack } b { color: #c890d8; font-weight: 400 }</style>"
    text = "\n".join(rows)
    assert read_image(screen.shot(f"{style}<pre>{text}</pre>")).text == re.sub("</?b>", "", text)
