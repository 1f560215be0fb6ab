"""Calendars, carousels, editors' lists and styled controls, built as their libraries build them."""

import pytest

CALENDAR = """<table role=grid><thead><tr role=presentation><th role=presentation>
<table role=presentation><tr role=row><th role=columnheader>Mon<th role=columnheader>Tue</table>
<tbody><tr role=presentation><td role=presentation><table role=presentation>
<tr role=row><td role=gridcell>6<td role=gridcell><div>7</div><div>Dentist</div>
<tr role=row><td role=gridcell>13<td role=gridcell>14</table></table>"""
CAROUSEL = """<style>p{{flex:none;width:200px;margin:0}}</style>
<div style="width:200px;overflow:{overflow}"><div style="display:flex;translate:-200px">
<p class="{name} clone">Tar<p class={name}>Rope<p class={name}><a href=/tar>Tar</a>
<p class="{name} clone">Rope</div></div>"""
EDITOR = """<style>li{list-style:none;position:relative;counter-increment:n}span{position:absolute}
span::before{content:counter(n) ". ";display:inline-block;margin-left:-1.5em}
.dot>span::before{content:"\\2022"}.off>span{opacity:0}</style><ol><li><span></span>One <b>word</b>
<li><span></span>Two<li class=dot><span></span>Dot<li class=off><span></span>Plain</ol>"""
STYLED = """<style>.clear{opacity:0;position:absolute}</style>
<select class=clear aria-label=Country><option>Chile</select><span>Chile</span>
<input type=file id=f class=clear><label for=f>Upload</label>
<input class=clear value=gone><select class=clear aria-hidden=true><option>gone</select>
<div class=clear><select><option>gone</select></div>
<img usemap=#m alt=Map width=50><map name=m><area href=/north alt=North><area alt=gone></map>"""


def test_a_calendars_events_lie_in_their_days(read):
    page = read(CALENDAR)
    assert (page.text, page.warnings) == ("Mon\tTue\n6\t7 Dentist\n13\t14", ())


def test_a_carousel_gives_each_slide_once_and_marks_those_out_of_view(read):
    page = CAROUSEL.format(name="slide", overflow="hidden")
    assert read(page).text == "Rope\n\n[slide out of view]\nTar\n[end of slide]"
    assert "[Tar](http" in read(page, format="markdown").text


@pytest.mark.parametrize(
    ("name", "overflow"), [("slide", "hidden auto"), ("slide-in", "hidden"), ("tab", "hidden")]
)
def test_other_rows_that_overflow_are_no_carousel(name, overflow, read):
    text = read(CAROUSEL.format(name=name, overflow=overflow)).text
    assert text.split() == ["Tar", "Rope", "Tar", "Rope"]


def test_a_marker_that_hangs_from_an_empty_box_leads_its_item(read):
    assert read(EDITOR).text == "1. One word\n2. Two\n- Dot\nPlain"
    assert read(EDITOR, format="markdown").text.startswith("1. One **word**\n2. Two")


def test_the_accessibility_tree_has_styled_controls_and_image_maps(read):
    text = read(STYLED, format="a11y").text
    for node in ('combobox "Country"', 'option "Chile"', 'button "Upload"', 'link "North"'):
        assert node in text
    assert "gone" not in text and read(STYLED).text.split() == ["Chile", "Upload"]


def test_a_custom_elements_checkbox_leads_its_slotted_label(read):
    page = read("""<div><template shadowrootmode=open><label style="display:flex">
    <input type=checkbox checked style="position:absolute;opacity:0">
    <span style="width:16px"></span><div><slot></slot></div></label></template>Night mode</div>""")
    assert page.text == "[x] Night mode"


def test_generated_line_numbers_stay_out_of_code_and_callouts_stay_in(read):
    page = read("""<style>span::before,i::after,b::before{content:attr(data-n)}
    div::before,div::after{content:attr(data-n);position:absolute}</style>
    <pre><span data-n=1>x = 5</span>\n<span data-n=2>7 * x</span> <i data-n=1></i>
<span data-n=3></span>y <b data-n=2></b><div data-n=3 style="position:absolute"> </div></pre>""")
    assert page.text == "x = 5\n7 * x 1\ny 2"


def test_an_odometers_wheels_are_one_number_and_a_badge_stays_apart(read):
    wheels = (f"<u><em>8</em><b><i>{n}</i></b></u>" if n != "," else n for n in "1,204")
    page = read(f"""<style>u{{display:inline-block;position:relative}}em{{visibility:hidden}}
    b{{position:absolute;top:0;right:0;font-weight:400}}i{{display:block}}</style>
    <div>{"".join(wheels)} users</div><div><u>Inbox 20<b>3</b></u></div>""")
    assert page.text == "1,204 users\nInbox 20\n3"


def test_the_placed_pieces_of_a_terminals_row_are_one_line(read):
    page = read("""<style>pre{position:relative}span{position:absolute}</style>
    <pre><span><span style=left:0>a.txt  </span><span style=left:7ch>b.txt</span></span
    ><span style=top:2em><span style=left:0>  done</span></span></pre>""")
    assert page.text == "a.txt  b.txt\n  done"


def test_a_carousel_may_open_with_its_arrows(read):
    page = read("""<div class=carousel style="width:200px;overflow:hidden">
    <button class=arrow hidden></button><button class=arrow hidden></button><div style=display:flex>
    <p style="flex:0 0 200px">Rope<p style="flex:0 0 200px">Tar</div></div>""")
    assert page.text == "Rope\n\n[slide out of view]\nTar\n[end of slide]"


def test_a_checkbox_leads_a_label_that_nothing_ties_to_it(read):
    page = read("""<div><input type=checkbox checked style="position:absolute;opacity:0">
    <label style=display:block>Subscribe</label></div>
    <div><input type=checkbox style=display:block>Yes<label style=display:block>Name</label>""")
    assert page.text == "[x] Subscribe\n[ ] Yes\nName"


def test_a_half_checked_item_has_one_mark(read):
    page = read("""<div role=treeitem aria-checked=false><input type=checkbox id=box>Root</div>
    <script>box.indeterminate = true</script>""")
    assert page.text == "[-] Root"


def test_a_pager_says_which_page_is_open(read):
    page = read("""<a href=/ aria-current=page>Home</a><ul><li aria-current=false>1
    <li aria-current=page><a href=/2 aria-current=page>2</a><li>3</ul>""")
    assert page.text == "Home\n\n- 1\n- 2 (current)\n- 3"


@pytest.mark.parametrize(
    ("radios", "text"),
    [
        ("<label><input type=radio checked><b class=spoken>4 Stars</b></label>", "(x) 4 Stars"),
        ("<label><input type=radio checked aria-label=Teal></label>", "(x) Teal"),
        ("<button role=radio aria-checked=true aria-label=Teal></button>", "(x) Teal"),
        ("<button role=radio aria-checked=false aria-label=Teal></button>", "( )"),
        ("<button role=radio aria-checked=true aria-label=Teal></button>Teal", "(x) Teal"),
        ("<label><input type=radio checked aria-label=Blue>Teal</label>", "(x) Teal"),
    ],
)
def test_a_chosen_star_or_swatch_is_named_once(radios, text, read):
    style = "<style>.spoken{position:absolute;clip:rect(0,0,0,0)}</style>"
    assert read(f"{style}<div><div>{radios}</div></div>").text == text


def test_a_mark_whose_label_shows_no_words_does_not_take_the_next_line(read):
    page = read("""<div><label><input type=radio><b style=opacity:0>5 Stars</b></label></div>
    <div>Reviews</div>""")
    assert page.text == "( )\nReviews"
