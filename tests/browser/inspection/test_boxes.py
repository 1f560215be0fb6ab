"""`--find --boxes` gives a place that another tool can click."""

import json

import pytest
from support import zrv

from zero_vision import UsageError

PAGE = """<p style='width:240px'>To keep your work, press <b>Sa</b>ve
  draft before you leave; the save draft link also works.</p>
<ul><li><button>Save draft</button><li><button>Save draft</button></ul>
<input type=submit value="Save draft"><input type=password value="Save draft">
<p hidden>Save draft</p><p style="position:absolute;left:-9999px">Save draft</p>
<p>Save</p><p>draft</p><a style="display:block;margin-top:2000px">SAVE&nbsp;DRAFT</a>"""


def test_each_match_has_its_own_box_and_a_selector_that_finds_it(show, chromium, tab):
    page = show(PAGE)(find="save draft", boxes=True)
    tags = []
    for match in page.matches:
        x, y = match.box.x + match.box.w / 2, match.box.y + match.box.h / 2
        count, tag, is_hit = chromium.evaluate(
            tab,
            f"""(all => [all.length, all[0].localName,
              all[0].contains(document.elementFromPoint({x}, {y}))])
            (document.querySelectorAll({json.dumps(match.selector)}))""",
        )
        assert (count, is_hit) == (1, y < 800) and match.box.w < 120
        tags.append(tag)
    assert tags == ["p", "p", "button", "button", "input", "a"]
    assert page.text.count("(out of view)") == 1


def test_frames_shadow_roots_and_scrolling_count(show, project):
    far = project.add("<body style='margin:0'><a id=go>It’s here (1)</a>", host="localhost")
    read = show(
        "<body style='margin:0;height:3000px'><div id=host style='padding:150px 20px 0'></div>"
        f"<iframe style='position:absolute;left:50px;top:300px;border:0' src={far}></iframe>"
        "<script>host.attachShadow({mode: 'open'}).innerHTML = '<i>It’s here (1)</i>';"
        "scrollTo(0, 100)</script>"
    )
    found = read(find="it's here (1)", boxes=True).matches
    assert [(each.selector, each.box.x, each.box.y) for each in found] == [
        ("#host >>> i", 20, 50),
        ("iframe >>> #go", 50, 200),
    ]


def test_the_command_says_when_there_are_none_or_too_many(show, chromium, tab):
    show("<p>" + "word " * 250)
    flags = "--port", chromium.port, "--tab", tab, "--boxes", "--json", "--find"
    none, many = (json.loads(zrv(*flags, text).stdout) for text in ("absent", "word"))
    assert none["matches"] == [] and none["text"].startswith("No match")
    assert list(many["matches"][0]) == ["text", "selector", "box"]
    assert many["warnings"][0].startswith("200 of 250 matches")


def test_a_controls_label_is_found_whole(show):
    read = show(
        "<button style='display:flex;gap:4px'>Submit <b>3</b> orders</button><input type=submit>"
    )
    assert [each.selector for each in read(find="submit 3 orders", boxes=True).matches] == [
        "button"
    ]
    assert [each.selector for each in read(find="submit", boxes=True).matches] == [
        "button",
        "input",
    ]


def test_a_selector_that_was_given_chooses_its_element(show, project):
    inner = """<b>Out</b><div id=a></div><div id=b></div><script>for (const host of [a, b])
    host.attachShadow({mode: "open"}).innerHTML = `<b>Pay ${host.id}${location.hash}</b>`
    </script>"""
    near, far = project.add(inner), project.add(inner, host="localhost")
    read = show(f"{inner}<iframe src={near}#1></iframe><iframe src={far}#2></iframe>")
    found = read(find="Pay", boxes=True).matches
    texts = [read(selector=each.selector).text for each in found[2:]]
    assert texts == ["Pay a#1", "Pay b#1", "Pay a#2", "Pay b#2"]
    assert read(find="Pay", boxes=True, selector=found[5].selector).matches == (found[5],)
    # Like any selector, it is also tried in each frame.
    assert read(selector=found[0].selector).text == "Pay a\nPay a#1\nPay a#2"
    with pytest.raises(UsageError, match="not a CSS selector"):
        read(selector="#a >>>")


FIELDS = """<input id=day type=date value=2031-04-09><input id=hour type=time value=13:45>
<input id=wipe type=reset><input type=date value=2032-01-01 hidden>
<select id=size><option>Small<option>Huge</select>
<select multiple size=3><option id=oak>Oak<option id=elm selected>Elm<option hidden>Ash
<option>Fir<option>Yew<option id=teak>Teak</select>"""


@pytest.mark.parametrize(
    ("text", "name"),
    [("2031-04-09", "day"), ("13:45", "hour"), ("Reset", "wipe"), ("Oak", "oak"), ("Elm", "elm")],
)
def test_what_a_field_reads_as_has_a_box(text, name, show, chromium, tab):
    read = show(FIELDS)
    [match] = read(find=text, boxes=True).matches
    x, y = match.box.x + match.box.w / 2, match.box.y + match.box.h / 2
    assert text in read().text and match.selector == f"#{name}"
    assert chromium.evaluate(tab, f"document.elementFromPoint({x}, {y}).id") == name


def test_an_option_that_does_not_show_has_no_box_in_view(show):
    read = show(FIELDS)
    assert not any(read(find=text, boxes=True).matches for text in ("2032", "Huge", "Ash"))
    assert "(out of view)" in read(find="Teak", boxes=True).text
