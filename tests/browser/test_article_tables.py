"""`--main` gives an article's tables whole, and no table of its surroundings."""

import pytest

PROSE = [
    f"<p>The harbour board met on day {n} of the week, and it agreed after a long debate that the "
    f"{thing} would be mended before the autumn storms, whatever that might cost.</p>"
    for n, thing in enumerate(["pier", "crane", "lock gate", "beacon"])
]
FIRST, REST = "".join(PROSE[:2]), "".join(PROSE[2:])
PARTS = """<table><tr><th><a href=/p>Part</a><th>Stock<tr><td><a href=/r>Rope</a><td>14
<tr><td><a href=/t>Tar</a><td>?</table>"""
PARTS_TEXT = "Part\tStock\nRope\t14\nTar\t?"


@pytest.fixture
def main(fetch, monkeypatch):
    """As when trafilatura gives only the paragraphs."""
    lines = [each[3:-4] for each in PROSE]
    monkeypatch.setattr("zero_vision.document.article._extract", lambda _: lines)
    return lambda markup: fetch(markup, main=True)


@pytest.mark.parametrize(
    "order", ["{table}{first}{rest}", "{first}{table}{rest}", "{first}{rest}{table}"]
)
def test_a_table_in_the_article_comes_with_its_caption(order, main):
    table = f"<div><div>Table 1. Stores</div>{PARTS}</div>"
    page = main(f"<article>{order.format(table=table, first=FIRST, rest=REST)}</article>")
    assert f"Table 1. Stores\n\n{PARTS_TEXT}" in page.text and page.warnings == ()


def test_a_table_of_links_and_figures_loses_no_cell(fetch, read):
    for reader in (fetch, read):
        assert PARTS_TEXT in reader(f"<article>{FIRST}{PARTS}{REST}</article>", main=True).text


@pytest.mark.parametrize(
    "markup",
    [
        f"<main>{FIRST}{REST}<aside>{PARTS}</aside></main>",
        f"<main>{FIRST}<nav>{PARTS}</nav>{REST}</main>",
        f"<main>{FIRST}{REST}</main><footer>{PARTS}</footer>",
        f"<div class=navheader>{PARTS}</div><main>{FIRST}{REST}</main>",
        f"<main>{FIRST}<table><tr><td><tr><td><a href=/r>Rope on sale</a></table>{REST}</main>",
    ],
    ids=["sidebar", "menu", "footer", "DocBook's header", "teaser"],
)
def test_a_table_of_the_surroundings_stays_out(markup, main):
    page = main(markup)
    assert "Rope" not in page.text and page.warnings == ()


def test_a_table_of_data_outside_the_article_is_named(main):
    page = main(f"<article>{FIRST}{REST}</article><div>{PARTS}</div>")
    assert "Rope" not in page.text and "Part Stock Rope 14" in page.warnings[0]
