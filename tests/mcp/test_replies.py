"""However a result is cut, its pieces fit the cap and join into the whole."""

import json

from hypothesis import given
from hypothesis import strategies as st

from zero_vision import Block, Box, Perception, Tab, TranscriptEntry
from zero_vision.mcp import replies
from zero_vision.mcp.paging import Window
from zero_vision.mcp.spelling import for_model
from zero_vision.mcp.tools import peek_tabs, see
from zero_vision.messages import Message, Option
from zero_vision.sight import results
from zero_vision.video.formats import stamped

lines = st.lists(st.text('ab "\\é字|', min_size=1, max_size=60), max_size=40)
caps = st.integers(1000, 3000)


def pieces(write, result, cap):
    values, offset = [], 0
    while offset is not None:
        text = write(result, Window(offset, 0, cap, json=True))
        assert len(text) <= cap
        values.append(json.loads(text))
        offset = values[-1].get("nextOffset")
    return values


def perception(**fields):
    return Perception(engine="screen", task="transcribe", ms=1, **fields)


@given(lines, caps, st.booleans())
def test_blocks(texts, cap, escaped):
    blocks = tuple(Block(text=text, bbox=Box(0, 0, 1, 1)) for text in texts)
    text = "\n".join(texts).replace("|", "\\|" if escaped else "|")
    read = perception(text=text, blocks=blocks)
    values = pieces(replies.perception, read, cap)
    assert "".join(value["text"] for value in values) == text
    assert [block for value in values for block in value["blocks"]] == read.to_dict()["blocks"]


@given(st.lists(lines.filter(bool).map("\n".join), max_size=4), caps)
def test_transcripts(texts, cap):
    entries = tuple(TranscriptEntry(*entry) for entry in enumerate(texts))
    read = perception(text="\n".join(map(stamped, entries)), transcript=entries)
    joined = [""] * len(texts)
    for value in pieces(replies.perception, read, cap):
        for entry in value["transcript"]:
            joined[entry["t"]] += entry["text"]
    assert joined == texts


@given(lines, lines.map("\n".join), lines.map(" ".join), caps)
def test_see(texts, art, description, cap):
    channels = results.Channels(
        results.OcrChannel(items=tuple(results.Item(1, 2, 3, 4, text) for text in texts)),
        results.AsciiChannel(art=art),
        results.VlmChannel(model="eye", text=description),
    )
    seen = results.Sight(path="/a.png", image=results.Size(1, 1), channels=channels)
    parts = [value["channels"] for value in pieces(see.reply, seen, cap)]
    assert [item["text"] for part in parts for item in part["ocr"]["items"]] == texts
    assert "".join(part["ascii"]["art"] for part in parts) == art
    assert "".join(part["vlm"]["text"] for part in parts) == description


@given(lines, caps)
def test_tabs(titles, cap):
    tabs = [Tab(target_id=str(n), title=t, url="data:" + t * 99) for n, t in enumerate(titles)]
    listed = [
        tab["targetId"] for value in pieces(peek_tabs.reply, tabs, cap) for tab in value["tabs"]
    ]
    assert listed == [tab.target_id for tab in tabs]


def test_warnings_that_do_not_fit_are_counted():
    read = perception(text="word " * 500, warnings=tuple(f"page {n}: faint" for n in range(100)))
    text = replies.perception(read, Window(0, 0, 1000, json=False))
    assert len(text) <= 1000 and text.startswith("word word")
    assert f"[{100 - text.count('faint')} more warning(s) did not fit]" in text


def test_an_offset_past_the_end_says_so():
    text = replies.perception(perception(text="word"), Window(9, 0, 1000, json=False))
    assert text == "[offset 9 is past the end, at 4]"


def test_options_become_arguments_but_text_that_was_read_stays():
    read = """no tab's 'a --find'; doubtful "ls --json", chrome --user-data-dir, ls --main """
    message = Message(read, Option("wait_ms"), " ", Option("tab"), " ", Option("port"))
    assert for_model(message) == read + "`waitMs` `targetId` --port"
