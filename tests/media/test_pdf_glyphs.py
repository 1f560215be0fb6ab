"""Characters that a PDF draws in pieces, twice, out of order, or with no ink."""

import pytest
from pdfs import pdf, stream, text

from zero_vision import read_image

pytestmark = pytest.mark.usefixtures("no_engine")


def shown(data):
    result = read_image(data)
    return result.text, list(result.warnings)


def with_signs(content):
    """Font `S` is Symbol. In font `M`, `/` is the stroke of `≠` and `o` is `◦`."""
    cmap = "begincmap 1 begincodespacerange <00> <ff> endcodespacerange "
    cmap += "2 beginbfchar <2f> <0338> <6f> <25e6> endbfchar endcmap"
    fonts = "/S <</Type/Font/Subtype/Type1/BaseFont/Symbol>>"
    fonts += "/M <</Type/Font/Subtype/Type1/BaseFont/Times-Roman/ToUnicode 3 0 R>>"
    return pdf(content, objects=[stream(cmap)], fonts=fonts)


def fraction(above, below, x, width):
    parts = text(above, x, 705, size=8) + text(below, x, 696, size=8)
    return parts + f"{x} 703 {width} 0.4 re f\n"


@pytest.mark.parametrize("size", [13, 14, 16])
def test_code_keeps_the_characters_that_a_ligature_draws_for(screen, size):
    code = "if (a != b && c >= d || e === f) { i++; } // std::cout << www"
    assert shown(screen.pdf(f"<pre style=\"font: {size}px 'Fira Code'\">{code}</pre>")) == (
        code,
        [],
    )


def test_characters_with_no_ink_that_nothing_draws_for_are_not_given():
    cmap = "begincmap 1 begincodespacerange <00> <ff> endcodespacerange "
    cmap += "1 beginbfchar <20> <0058> endbfchar endcmap"
    font = "/X <</Type/Font/Subtype/Type1/BaseFont/Helvetica/ToUnicode 3 0 R>>"
    content = text("Paid") + text(" ", 110, font="X") + text("today", 116)
    assert shown(pdf(content, objects=[stream(cmap)], fonts=font))[0].split() == ["Paid", "today"]


def test_spaces_that_were_typed_between_chinese_words_stay(screen):
    names = "姓名 张三 李四 王五"
    assert shown(screen.pdf(f"<p style=\"font: 14px 'Noto Sans CJK SC'\">{names}")) == (names, [])


@pytest.mark.parametrize("shadow", ["0 1px 2px #0005", "1px 1px 6px #0003", "1px 1px #ccc"])
def test_text_with_a_shadow_is_not_taken_for_hidden(screen, shadow):
    data = screen.pdf(f"<h1 style='text-shadow: {shadow}'>Annual Report 2026</h1>")
    assert shown(data) == ("Annual Report 2026", [])


def test_text_that_is_drawn_twice_and_painted_over_is_still_hidden():
    secret = text("Hartley", y=650) + text("Hartley", 72.4, 650) + "70 645 60 18 re f"
    read, (warning,) = shown(pdf(text("Paid to") + secret))
    assert read == "Paid to" and "does not show" in warning


def test_letters_that_are_filled_in_afterwards_stand_in_their_words():
    def at(column, letters, font="C"):
        return text(letters, 72 + 6 * column, font=font, size=10)

    line = at(1, "a caf") + at(7, " near the ch") + at(20, "teau")
    line += at(0, "\xc0", "T") + at(6, "\xe9", "T") + at(19, "\xe2", "T")
    assert shown(pdf(line))[0].replace(" ", "") == "Àacafénearthechâteau"
    assert shown(pdf(line))[0].count("\n") == 0


@pytest.mark.parametrize(
    ("pieces", "expected"),
    [
        (text("/", 84, font="M") + text("=", 82), "a ≠ b"),
        (text("/", 84) + text("\xce", 82, font="S"), "a ∉ b"),
        (text("/", 82) + text("\xce", 85.4, font="S", size=9), "a /∈ b"),
    ],
)
def test_a_sign_that_is_struck_through_is_its_opposite(pieces, expected):
    assert shown(with_signs(text("a") + pieces + text("b", 95)))[0] == expected


def test_a_raised_ring_after_a_figure_is_a_degree():
    content = text("at 30") + text("o", 98.7, 704, "M", 8) + text("C", 103)
    assert shown(with_signs(content))[0] == "at 30°C"


@pytest.mark.parametrize(("under", "width", "expected"), [("2", 7, "√2"), ("x+1", 20, "√(x+1)")])
def test_a_root_stays_on_its_line(under, width, expected):
    root = text("\xd6", 108, 709, "S") + f"114.6 711 {width} 0.4 re f " + text(under, 114.6)
    data = with_signs(text("side is") + root + text("metres", 118 + width))
    assert shown(data) == (f"side is {expected} metres", [])


def test_a_fraction_within_a_line_has_a_slash():
    content = text("Add 1") + fraction("3", "4", 105, 4.5) + text("cups and", 114)
    content += fraction("a+b", "2n", 167, 13.5) + text("more", 185)
    assert shown(pdf(content)) == ("Add 1 3/4 cups and (a+b)/(2n) more", [])


def test_the_tick_of_an_axis_is_no_underscore():
    assert shown(pdf(text("100") + "95 700 m 99 700 l S 99 600 m 99 750 l S"))[0] == "100"


def test_text_that_is_struck_through_is_named(screen):
    read = shown(screen.pdf("<p>The fee is <s>$500</s> <u>$750</u> a month.<hr>"))
    warning = 'page 1: 1 line(s) hold text that is struck through: "$500"'
    assert read == ("The fee is $500 $750 a month.", [warning])


def test_attached_files_are_counted():
    attached = "<</Type/Filespec /F(a.txt) /EF <</F 3 0 R>> >>"
    catalog = f"/Names <</EmbeddedFiles <</Names[(a.txt) {attached}]>> >>"
    data = pdf(text("Cover"), objects=[stream("Hello")], catalog=catalog)
    assert shown(data) == ("Cover", ["1 file(s) attached to the PDF were not read"])


def test_half_of_a_character_is_a_sign_with_no_name():
    cmap = "begincmap 1 begincodespacerange <00> <ff> endcodespacerange "
    cmap += "1 beginbfchar <2a> <d800> endbfchar endcmap"
    font = "/X <</Type/Font/Subtype/Type1/BaseFont/Helvetica/ToUnicode 3 0 R>>"
    data = pdf(text("Paid") + text("*", 100, font="X"), objects=[stream(cmap)], fonts=font)
    assert shown(data) == ("Paid �", ["page 1: � stands for a sign that its font does not name"])


def in_tex_font(name, content):
    """Font `X` has TeX's codes, and names for its glyphs that no list knows."""
    font = f"/Type/Font/Subtype/Type3/BaseFont/{name} /FontMatrix[.001 0 0 .001 0 0]"
    font += f"/FontBBox[0 0 500 700] /FirstChar 48 /LastChar 111 /Widths[{'500 ' * 64}]"
    font += f"/Encoding <</Differences[48{'/oddsign' * 64}]>> /CharProcs <</oddsign 3 0 R>>"
    return pdf(content, objects=[stream("500 0 d0 50 0 400 700 re f")], fonts=f"/X <<{font}>>")


def test_the_codes_of_texs_signs_are_not_taken_for_letters():
    content = text("a") + text("h", 84, font="X") + text("name", 90) + text("i", 120, font="X")
    assert shown(in_tex_font("ABCDEF+CMSY10", content)) == ("a ⟨name⟩", [])
    read, (warning,) = shown(in_tex_font("CMSY10", text("name") + text("m", 106, font="X")))
    assert read == "name �" and "does not name" in warning


def test_a_sum_within_a_line_stays_on_it():
    content = text("and") + text("P", 96, 709, "X") + text("x is 1", 106)
    assert shown(in_tex_font("CMEX10", content)) == ("and ∑ x is 1", [])


def test_a_figure_that_its_font_draws_raised_is_a_power(screen):
    raised = "<span style='font-feature-settings: \"sups\"'>3</span>"
    assert shown(screen.pdf(f"<p style=\"font-family: 'Noto Sans'\">About 10{raised} of 113")) == (
        "About 10^3 of 113",
        [],
    )
