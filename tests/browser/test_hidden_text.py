"""What surely does not show is left out, and what shows or can be reached is kept."""

import pytest

from zero_vision import read_page

WINDOW = "height:20px;line-height:20px;overflow:hidden"
HIDDEN = f"""<style>i{{display:inline-block}}.face{{position:absolute;backface-visibility:hidden}}
.tip::after{{content:"gone";position:absolute;transform:scale(0)}}</style>
<p class=tip><i style=transform:scale(0)>gone</i><i style="scale:1 0">gone</i>
<b style="color:oklch(0 0 0/0)">gone</b><i style="clip-path:inset(0 100% 0 0)">gone</i>
<i style="clip-path:circle(0)">gone</i><i style="clip-path:polygon(0 0,0 0,0 100%)">gone</i></p>
<div style=height:20px><b class=face>kept</b><b class=face style=transform:rotateY(180deg)>gone</b>
</div><div style="height:20px;transform-style:preserve-3d;transform:rotateY(180deg)">
<b class=face>gone</b><b class=face style=transform:rotateY(180deg)>kept</b></div>
<div style="{WINDOW}"><div style="translate:0 -20px">gone<br>kept<br>gone</div></div>
<div role=switch style="{WINDOW};width:80px"><div style="margin-left:-80px">gone</div>
<div style="margin-top:-20px">kept</div></div>
<div style="position:fixed;bottom:0;transform:translateY(100%)">gone</div>
<div style="position:fixed;top:-100px">gone</div>
<div style="position:relative;{WINDOW}"><div style="position:absolute;translate:-100%">gone</div>
</div>
"""
SHOWN = f"""<style>i{{display:inline-block}}.slide{{position:absolute;width:100%}}</style>
<p><i style=transform:scale(.5)>kept</i> <i style="clip-path:inset(0 50% 0 0)">kept</i>
<i style="clip-path:circle(at 50% 0%)">kept</i> <b style="color:rgb(255,0,0)">kept</b>
<i style="backface-visibility:hidden;transform:translateZ(1px) scaleX(-1)">kept</i></p>
<div style="position:relative;{WINDOW}"><div class=slide>kept</div>
<div class=slide style=translate:100%>kept</div></div>
<div style="{WINDOW}">kept<br><b>kept</b></div>
<div style="{WINDOW}"><div style="translate:0 100%">kept <b>kept</b></div></div>
<div style="position:fixed;top:100%;height:50px"><p style=margin-top:-30px>kept</div>
<h1 style=text-indent:-9999px>gone<b style=display:block;text-indent:0>kept</b></h1>
<div style=position:absolute;left:-9999px>gone<b style=position:fixed;left:9px>kept</b></div>
<svg style=color:transparent><text y=20 fill=black>kept</text>
<text y=40 fill=currentColor>gone</text><defs><text id=t y=60>kept</text><text>gone</text></defs>
<use href=#t /><use href=#t x=1 /></svg>
<div style=opacity:0>gone<div popover=manual id=p>kept</div></div>
<script>p.showPopover()</script>"""
REEL = r"""<style>b{display:inline-block;height:20px;line-height:20px;overflow:hidden}
b::before{content:"0\a 1\a 2\a 3\a 4\a 5\a 6\a 7\a 8\a 9";white-space:pre;position:relative;
display:block;top:-140px}</style><p><b></b> days"""
FADING = "opacity:0;transition:opacity .01s"
FOLD = "<h1 style=height:1500px>Hero</h1>"
REVEAL = """<script>new IntersectionObserver(([seen]) => seen.isIntersecting && (a.style = ""))
.observe(a)</script>"""


@pytest.mark.parametrize("background", [False, True])
@pytest.mark.parametrize("page", [HIDDEN, SHOWN], ids=["hidden", "shown"])
def test_only_what_surely_does_not_show_is_left_out(page, background, chromium, open_tab):
    tab = open_tab(page, background=background)
    for format in ("text", "markdown", "a11y"):
        read = read_page(port=chromium.port, tab=tab, format=format)
        assert (read.text.count("kept"), read.text.count("gone")) == (page.count("kept"), 0)
        assert read.warnings == ()


def test_a_generated_column_of_numbers_gives_the_one_in_its_window(read):
    assert read(REEL).text == "7 days"


def test_a_background_tab_gives_only_the_transparent_text_that_fades_in(chromium, site):
    for style in (FADING, "opacity:0"):
        url = site.add(f"<p id=a style='{style}'>Order saved<p style='{style}'>It failed{REVEAL}")
        page = read_page(port=chromium.port, url=url, navigate=True)
        assert (page.text, page.warnings) == ("Order saved", ())


def test_transparent_text_below_the_fold_is_doubted_until_it_is_scrolled_to(chromium, open_tab):
    tab = open_tab(f"""{FOLD}<p id=a style='{FADING}'>Plans<p style='{FADING}'>It failed
    <p role=alert style='{FADING}'>gone{REVEAL}""")
    page = read_page(port=chromium.port, tab=tab)
    assert "gone" not in page.text and "transparent text such as 'Plans'" in page.warnings[0]
    page = read_page(port=chromium.port, tab=tab, scroll=True)
    assert (page.text, page.warnings) == ("Hero\n\nPlans", ())


@pytest.mark.parametrize("style", ["opacity:0", "visibility:hidden"])
def test_a_section_that_appears_on_scrolling_brings_a_warning(style, chromium, open_tab):
    tab = open_tab(f"{FOLD}<div id=a style={style}><p>Pro plan: $20</div>{REVEAL}")
    options = {"port": chromium.port, "tab": tab}
    (warning,) = read_page(**options).warnings
    assert "--scroll" in warning and read_page(**options, selector="h1").warnings == ()
    page = read_page(**options, scroll=True)
    assert (page.text, page.warnings) == ("Hero\n\nPro plan: $20", ())


def test_what_ordinary_pages_hide_brings_no_warning(read):
    page = read(f"""<style>.v,.hint{{visibility:hidden}}</style><p class=hint>Shown on hover</p>
    {FOLD}<p class=hint>Shown on hover<p><span class=v>padding digits</span>
    <div class=v><button>Edit this row</button></div><p class="v field-error">Enter a name</p>
    <div style=position:relative><ul class=v style=position:absolute><li>A menu's entry</ul></div>
    <div style=display:grid><p style=grid-area:1/1>One<p class=v style=grid-area:1/1>Another tab
    </div><div class=v aria-hidden=true>Another slide</div>""")
    assert (page.text.split(), page.warnings) == (["Hero", "One"], ())
