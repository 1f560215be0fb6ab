"""Seeded properties of paging, YAML, Markdown and scrolling."""

import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from zero_vision.document import aria, prose, scrolled
from zero_vision.document.model import Element, Kept, clean
from zero_vision.document.rendering import joined

SYNTAX = [*"\\`*_[]()<>#+-=|!&~:;.'\"{}%@?, ", "1", "a", "b", "é", "amp", "null", "---", "```"]
tricky = st.lists(st.sampled_from(SYNTAX), min_size=1, max_size=8).map("".join)
any_text = (tricky | st.text(min_size=1)).map(clean)
PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


@given(st.lists(st.text("ab \n😀", max_size=40), max_size=20), st.integers(1, 60))
def test_pieces_join_into_the_whole(blocks, max_chars):
    whole = joined(blocks, "\n\n")
    pieces, offset = [], 0
    while offset is not None:
        piece, offset = whole.piece(offset, max_chars)
        pieces.append(piece)
        if offset is not None and max(map(len, blocks)) + 2 <= max_chars:
            assert offset in whole.block_starts
    assert "".join(pieces) == whole.text
    assert max(map(len, pieces)) <= max_chars


@settings(max_examples=300)
@given(any_text, any_text, any_text)
def test_page_text_stays_text_in_yaml(name, text, url):
    nodes = [text, aria.AriaNode("link", name, {}, {"url": url}, [text, text])]
    first, second = yaml.safe_load(aria.to_yaml(nodes).text)
    ((key, children),) = second.items()
    assert first == {"text": text}
    assert children == [{"/url": url}, first, first]
    assert yaml.safe_load(key.removeprefix("link ").removesuffix("[uid=e1]")) == (name or None)


def test_a_name_too_long_for_a_yaml_key_becomes_content():
    name = "it's: long " * 200 + "end"
    assert yaml.safe_load(aria.to_yaml([aria.AriaNode("img", name)]).text) == [
        {"img [uid=e1]": name}
    ]


@st.composite
def inlines(draw):
    tag, text = draw(st.sampled_from(["", "", "kept", "a", "b", "em", "code", "br"])), draw(tricky)
    if tag in ("", "kept"):
        return Kept(text) if tag else text
    attributes = {"href": "/" + draw(tricky)} if tag == "a" else {}
    return Element(tag, "inline", attributes, [] if tag == "br" else [text])


def block(tag, content):
    if tag == "td":
        row = Element("tr", "row", {}, [Element("th", "cell", {}, content), Element("th", "cell")])
        return Element("table", "table", {}, [row])
    return Element(tag, children=content)


BLOCKS = st.builds(
    block,
    st.sampled_from(["p", "h2", "li", "blockquote", "pre", "td"]),
    st.lists(inlines(), min_size=1, max_size=4),
)


@settings(max_examples=400)
@given(st.lists(BLOCKS, min_size=1, max_size=2))
def test_page_text_stays_text_in_markdown(blocks):
    def visible(node):
        return node if isinstance(node, str) else "".join(map(visible, node.children))

    def tags(node):
        return set() if isinstance(node, str) else {node.tag}.union(*map(tags, node.children))

    document = Element("body", children=blocks)
    parsed = LexborHTMLParser(PARSER.render(prose.render(document, as_markdown=True).text)).body
    assert "".join(parsed.text().split()) == "".join(visible(document).split())
    implied = {"p", "ul", "thead", "strong", "code"}
    assert {node.tag for node in parsed.css("*")} <= tags(document) | implied


@given(
    st.lists(st.sampled_from("abc"), min_size=6, max_size=40),
    st.integers(1, 5),
    st.sampled_from(["kept", "recreated", "by slot", "in a ring"]),
    st.booleans(),
)
def test_scrolled_views_join_with_no_row_lost_or_doubled(texts, step, nodes, spacer):
    merged = None
    for first in range(0, len(texts), step):
        rows = [Element("div", "block", {"place": [2, 0, 0, first * 200]})] * (spacer and first > 0)
        for index in range(first, min(first + 6, len(texts))):
            identities = {"kept": index, "recreated": first * 99 + index, "by slot": index - first}
            place = [10 + identities.get(nodes, index % 6), 0, index * 200, 200]
            rows.append(Element("div", "block", {"place": place}, [texts[index]]))
        view = Element("div", children=rows)
        merged = view if merged is None else scrolled.merge(merged, view)
    assert prose.render(merged, as_markdown=False).text.split() == texts
