"""Decks and fading carousels, which hide all slides but one, as their libraries build them."""

import pytest

NAMES = ["Rope", "Tar", "Sail"]
DECKS = {
    "reveal.js": ("class=slides", "section", "display:none"),
    "remark": ("", "div class=remark-slide-container", "display:none"),
    "Shower": ("", "section class=slide", "visibility:hidden;position:absolute"),
    "impress.js": ("class=impress-enabled", "div class=step", "opacity:0;position:absolute"),
    "Bootstrap": ("", "div class=carousel-item", "display:none"),
    "CSS module": ("", "div class=Hero_slide__x3-a", "opacity:0;position:absolute"),
    "ARIA": ("", "div aria-roledescription=slide", "display:none"),
}
STEPS = """<style>.fragment{opacity:0;visibility:hidden}aside,.off{display:none}</style>
<div class=reveal><div class=slides><section><p>Rope<p class=fragment>Hemp</p></section>
<section class=off><section>Tar is <b class=fragment>black</b><aside>Smile</aside></section>
<section class=off>Sail</section></section></div></div><p id=end>End"""


def deck(holder, slide, hiding):
    tag = slide.split()[0]
    slides = (f"<{slide} style={hiding if n else 'top:0'}>{NAMES[n]}</{tag}>" for n in range(3))
    return f"<div {holder}>{''.join(slides)}</div>"


def marked(kind, text):
    return f"[collapsed: {kind}]\n{text}\n[end of collapsed]"


@pytest.mark.parametrize("name", DECKS)
def test_hidden_slides_are_counted_and_can_be_read(name, read):
    page = read(deck(*DECKS[name]))
    (warning,) = page.warnings
    assert page.text == "Rope" and "2 hidden slides" in warning and "collapsed" in warning
    page = read(deck(*DECKS[name]), collapsed=True)
    assert page.text == f"Rope\n{marked('slide', 'Tar')}\n{marked('slide', 'Sail')}"
    assert page.warnings == ()


def test_stacks_and_steps_are_read_but_a_speakers_notes_are_not(read):
    assert "2 hidden slides and 1 later step" in read(STEPS).warnings[0]
    parts = marked("step", "Hemp"), marked("slide", "Tar is black"), marked("slide", "Sail")
    text = read(STEPS, collapsed=True).text.replace("\n\n", "\n")
    assert text == "\n".join(["Rope", *parts, "End"])


def test_a_deck_outside_the_selector_brings_no_warning(read):
    assert read(STEPS, selector="#end").warnings == ()


@pytest.mark.parametrize(
    "markup",
    [
        deck("", "div class=slide-in", "display:none"),
        deck("", "div class='carousel slide'", "display:none"),
        "<p>Rope</p>" + deck("style=visibility:hidden", "div class=slide", "top:0"),
        "<div class=slide>Rope</div><div class=slide hidden><img><style>a{}</style></div>",
        "<div class=slide>Rope</div><div class='slide clone' hidden>Rope</div>",
    ],
    ids=["an animation", "whole carousels", "a hidden deck", "no words", "a copy"],
)
def test_other_hidden_things_stay_hidden_with_no_warning(markup, read):
    for collapsed in (False, True):
        page = read(markup, collapsed=collapsed)
        assert (page.text, page.warnings) == ("Rope", ())
