"""A PDF gives what its pages show, or says what was left out."""

import json
import re
import signal
import subprocess
import time

import pytest
import zxingcpp
from pdfs import pdf, picture, stream, text
from PIL import Image, ImageDraw, ImageFont
from support import CASES, ZRV

from zero_vision import UnreadableError, read_image
from zero_vision.cli.root import run

EXPECTED = json.loads((CASES / "files" / "expected.json").read_text("utf-8"))
HIDDEN = "page 1: text that does not show was left out: it is painted over, clipped or invisible"


def shown(data, **options):
    result = read_image(data, **options)
    return result.text, list(result.warnings)


def lettered(words, size=(700, 120)):
    image = Image.new("L", size, 255)
    ImageDraw.Draw(image).text((20, 40), words, 0, ImageFont.load_default(32))
    return image


@pytest.mark.parametrize("name", [name for name in EXPECTED if not name.startswith("videos/")])
def test_an_awkward_file(name, capsys, monkeypatch):
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    case = EXPECTED[name]
    assert run(["ocr", str(CASES / "files" / name), *case["flags"]]) == 0
    output = re.sub(r"(?<=\S)[ \t]+", " ", capsys.readouterr().out)
    assert re.search(".*".join(map(re.escape, case["has"])), output, re.DOTALL), output
    assert not [piece for piece in case["lacks"] if piece in output]


@pytest.mark.parametrize(
    "hiding",
    [
        text("Secret", y=650) + "0 g 70 645 60 18 re f",
        "0 g 70 645 60 18 re f " + text("Secret", y=650),
        "1 g " + text("Secret", y=650),
        "3 Tr " + text("Secret", y=650),
        "q 0 0 10 10 re W n " + text("Secret", y=650) + "Q",
        "/OC /Off BDC " + text("Secret", y=650) + "EMC",
        text("Secret", y=650) + "20 w 60 654 m 140 654 l S",
        "q 7 Tr " + text("Secret", y=650) + "Q",
        "q 7 Tr " + text("Secret", y=650) + "Q 70 645 60 18 re f",
        "q 7 Tr " + text("Secret", y=650) + "70 645 60 18 re f Q 1 g 70 645 60 18 re f",
        "1 G 1 Tr " + text("Secret", y=650),
        "/Clear gs " + text("Secret", y=650),
    ],
    ids=[
        "under",
        "on-black",
        "white",
        "invisible",
        "clipped",
        "layer",
        "stroke",
        "unused-clip",
        "box-over-unused-clip",
        "covered-clip",
        "white-outline",
        "transparent",
    ],
)
def test_text_that_does_not_show_is_left_out_with_a_warning(hiding, no_engine):
    data = pdf(
        text("Plain to see") + hiding,
        objects=["<</Type/OCG /Name(Draft)>>"],
        resources="/Properties <</Off 3 0 R>> /ExtGState <</Clear <</ca 0>> >>",
        catalog="/OCProperties <</OCGs[3 0 R] /D <</OFF[3 0 R]>> >>",
    )
    assert shown(data) == ("Plain to see", [HIDDEN])


def test_only_the_covered_word_of_a_line_goes(no_engine):
    data = pdf(text("Paid to Hartley in May", font="C", size=10) + "119 696 44 14 re f")
    assert shown(data)[0].split() == ["Paid", "to", "in", "May"]


def test_text_on_a_dark_ground_or_under_a_highlight_stays(no_engine):
    content = "0 g 60 690 300 30 re f 1 g " + text("White on black") + "0 g "
    content += text("a_b, marked.", y=650) + "/Half gs 1 1 0 rg 60 645 200 18 re f"
    data = pdf(content, resources="/ExtGState <</Half <</ca 0.4>> >>")
    assert shown(data) == ("White on black\na_b, marked.", [])


@pytest.mark.parametrize(
    ("drawn", "claimed"),
    [("abcdefghijklmnopqrstuvwxyz", "qwertyuiopasdfghjklzxcvbnm"), ("0123456789", "7391058246")],
    ids=["letters", "digits"],
)
def test_a_wrong_unicode_map_is_noticed(drawn, claimed):
    pairs = " ".join(f"<{ord(a):02x}> <{ord(b):04x}>" for a, b in zip(drawn, claimed, strict=True))
    cmap = (
        "begincmap 1 begincodespacerange <00> <ff> endcodespacerange "
        f"{len(drawn)} beginbfchar {pairs} endbfchar endcmap"
    )
    line = "The shipment of 4,680 bolts left on 19 July"
    data = pdf(
        text("Dispatch note", font="B") + text(line, y=670, font="W"),
        objects=[stream(cmap)],
        fonts="/W <</Type/Font/Subtype/Type1/BaseFont/Helvetica/ToUnicode 3 0 R>>",
    )
    read, (warning,) = shown(data)
    assert read == f"Dispatch note\n{line}" and "Unicode map" in warning


def test_a_picture_is_read_in_its_place_among_typed_text():
    lines = [f"Typed line number {number} of this long report" for number in range(9)]
    content = "".join(text(line, y=700 - 15 * at - 60 * (at > 3)) for at, line in enumerate(lines))
    form = stream("700 0 0 120 0 0 cm /I Do", "/Subtype/Form /BBox[0 0 700 120]")
    data = pdf(
        content + "0.1 0 0 0.1 72 615 cm /F Do",
        objects=[picture(lettered("Error 5521 in module seven")), form],
        resources="/XObject <</I 3 0 R /F 4 0 R>>",
    )
    assert shown(data)[0].splitlines() == [*lines[:4], "Error 5521 in module seven", *lines[4:]]


def test_an_ocr_layer_is_named_with_the_flag_that_reads_afresh():
    data = pdf(
        "q 350 0 0 60 60 680 cm /I Do Q 3 Tr " + text("Cr4te e1ght"),
        objects=[picture(lettered("Crate eight"))],
        resources="/XObject <</I 3 0 R>>",
    )
    read, (warning,) = shown(data)
    assert read == "Cr4te e1ght" and "OCR layer" in warning and "--force-ocr" in warning
    assert shown(data, force_ocr=True) == ("Crate eight", [])


def test_a_qr_code_that_is_drawn_as_squares_is_read(no_engine):
    code = memoryview(zxingcpp.create_barcode("pay 4471", zxingcpp.BarcodeFormat.QRCode).to_image())
    squares = "".join(
        f"{72 + 3 * x} {660 - 3 * y} 3 3 re f\n"
        for y, row in enumerate(code.tolist())
        for x, value in enumerate(row)
        if not value
    )
    assert shown(pdf(text("Scan to pay") + squares)) == ("Scan to pay\n[QR code] pay 4471", [])


def test_ticks_and_values_follow_their_labels(no_engine):
    def widget(name, rect, keys):
        return f"<</Type/Annot /Subtype/Widget /F 4 /T({name}) /Rect[{rect}] {keys}>>"

    states = "/FT/Btn /AP <</N <</Yes 3 0 R /Off 3 0 R>> >>"
    widgets = [
        widget("a", "72 698 84 710", f"{states} /V/Yes /AS/Yes"),
        widget("b", "200 698 212 710", f"{states} /V/Off /AS/Off"),
        widget("c", "130 664 300 684", "/FT/Tx /V<feff005a006f00eb>"),
        widget("d", "130 634 300 654", "/FT/Tx /Ff 8192 /V(hunter2)"),
        widget("e", "130 604 300 624", "/FT/Tx /V(unseen) /F 2").replace("/F 4", ""),
        "<</Type/Annot /Subtype/Text /Rect[400 400 420 420] /Contents(Ask Lena)>>",
    ]
    listed = " ".join(f"{4 + at} 0 R" for at in range(len(widgets)))
    data = pdf(
        text("Tea", 90) + text("Coffee", 218) + text("Name", y=670) + text("PIN", y=640),
        objects=[stream("", "/Subtype/Form /BBox[0 0 12 12]"), *widgets],
        page=f"/Annots[{listed}]",
        catalog=f"/AcroForm <</Fields[{listed}] /DA(/Helv 11 Tf 0 g)>>",
    )
    read, (warning,) = shown(data)
    assert read.split() == "Tea [x] Coffee [ ] Name Zoë PIN [password]".split()
    assert "comments" in warning


def annotated(keys, content="", extra=(), **more):
    """A page with a heading, and under it an annotation whose drawing says Approved."""
    font = "/Resources <</Font <</H <</Type/Font/Subtype/Type1/BaseFont/Helvetica>> >> >>"
    objects = [
        stream(text("Approved", 2, 5), f"/Subtype/Form /BBox[0 0 200 20] {font}"),
        f"<</Type/Annot /Rect[72 600 272 620] /AP <</N 3 0 R>> {keys}>>",
        stream(text("Net 30 days", y=650), f"/Subtype/Form /BBox[0 0 612 792] {font}"),
        *extra,
    ]
    return pdf(text("Order") + content, objects=objects, page="/Annots[4 0 R]", **more)


@pytest.mark.parametrize("inherited", [False, True])
@pytest.mark.parametrize("keys", ["/Subtype/Stamp", "/Subtype/Widget /FT/Tx /T(a) /V(Approved)"])
def test_an_annotation_costs_a_page_none_of_its_resources(keys, inherited, no_engine):
    data = annotated(
        keys,
        "/Terms Do",
        resources="/XObject <</Terms 5 0 R>>",
        catalog="/AcroForm <</Fields[4 0 R]>>",
        inherited=inherited,
    )
    assert shown(data) == ("Order\nNet 30 days\nApproved", [])


@pytest.mark.parametrize(
    ("keys", "value"),
    [
        ("/Subtype/Stamp", "Approved"),
        ("/Subtype/Widget /FT/Tx /T(a)", "Approved"),
        ("/Subtype/Widget /FT/Tx /T(a) /V(Fresh)", "Fresh"),
        ("/Subtype/Widget /FT/Btn /T(a) /AS/Off", "[ ]"),
    ],
)
def test_an_annotation_on_a_layer_comes_with_a_warning(keys, value, no_engine):
    data = annotated(
        f"{keys} /OC 6 0 R",
        extra=["<</Type/OCG /Name(Draft)>>"],
        catalog="/AcroForm <</Fields[4 0 R]>> /OCProperties <</OCGs[6 0 R] /D <</OFF[6 0 R]>> >>",
    )
    read, (warning,) = shown(data)
    assert read == f"Order\n{value}" and "layer may be switched off" in warning


@pytest.mark.parametrize(("keys", "value"), [("", "Lena Voss"), ("/Ff 8192", "[password]")])
def test_a_field_that_has_lost_its_form_gives_its_value(keys, value, no_engine):
    widget = f"<</Subtype/Widget /FT/Tx /T(a) /V(Lena Voss) /Rect[110 694 300 714] {keys}>>"
    read, warnings = shown(pdf(text("Name"), objects=[widget], page="/Annots[3 0 R]"))
    assert (read.split(), warnings) == (f"Name {value}".split(), [])


@pytest.mark.parametrize("size", [9, 30])
@pytest.mark.parametrize("ground", ["", "0 0 0.2 rg 0 600 612 90 re f "])
def test_text_that_is_painted_through_is_read(ground, size, no_engine):
    words = "Fill it, a_b: 41.5%"
    heading = f"q 7 Tr {text(words, y=650, size=size)} 1 0 0 rg 60 640 400 40 re f Q"
    assert shown(pdf(text("Title") + ground + heading)) == (f"Title\n{words}", [])


def test_outlined_text_stays(no_engine):
    assert shown(pdf("1 g 1 Tr " + text("Hollow", size=30))) == ("Hollow", [])


def test_gradient_headings_that_chromium_prints_are_read(screen, no_engine):
    paint = "background: linear-gradient(90deg, red, blue); background-clip: text; color: #0000"
    paint += "; print-color-adjust: exact"
    body = f"<h1 style='{paint}'>Ship it, faster</h1><p>Body</p>"
    body += f"<h3 style='{paint}; display: inline-block'>Plans from $9.50</h3>"
    assert shown(screen.pdf(body)) == ("Ship it, faster\nBody\nPlans from $9.50", [])
    read = shown(screen.pdf(body + "<p style='color: #0000'>Secret</p>"))
    assert read == ("Ship it, faster\nBody\nPlans from $9.50", [HIDDEN])


TRAPEZIUM = "72 500 m 372 500 l 340 600 l 72 600 l f"
ROUNDED = "72 500 m 340 500 l 380 500 380 600 340 600 c 72 600 l f"


def tiled(cell, width, height, shape="72 500 300 100 re f"):
    font = "/Resources <</Font <</H <</Type/Font/Subtype/Type1/BaseFont/Helvetica>> >> >>"
    keys = f"/PatternType 1 /PaintType 1 /TilingType 1 /Matrix[1 0 0 1 72 500] {font}"
    keys += f" /BBox[0 0 {width} {height}] /XStep {width} /YStep {height}"
    return pdf(
        text("Title") + f"/Pattern cs /P scn {shape}",
        objects=[stream(cell, keys)],
        resources="/Pattern <</P 3 0 R>>",
    )


def test_text_in_a_tiling_pattern_is_read_and_hatching_is_not():
    assert shown(tiled(text("Sample copy", 9, 40, size=20), 300, 100)) == ("Title\nSample copy", [])
    assert shown(tiled("0 0 m 8 8 l S", 8, 8)) == ("Title", [])


@pytest.mark.parametrize("shape", [TRAPEZIUM, ROUNDED])
def test_text_in_a_tiling_pattern_is_read_whatever_shape_it_fills(shape):
    file = tiled(text("Sample copy", 9, 40, size=20), 300, 100, shape)
    assert shown(file) == ("Title\nSample copy", [])


@pytest.mark.parametrize("shape", [ROUNDED, "72 500 300 100 re 78 506 288 88 re f*"])
def test_a_grey_shape_is_not_taken_for_a_pattern(no_engine, shape):
    assert shown(pdf(f"0.749 g {shape} 0 g " + text("Heading"))) == ("Heading", [])


def test_a_grey_box_is_not_taken_for_a_pattern(no_engine):
    content = "0.749 g 60 660 300 60 re f 0 g 60 690 m 360 690 l S " + text("Heading")
    assert shown(pdf(content)) == ("Heading", [])


def test_the_invisible_flag_does_not_hide_a_stamp(no_engine):
    assert shown(annotated("/Subtype/Stamp /F 1")) == ("Order\nApproved", [])


@pytest.mark.parametrize(
    ("keys", "expected"), [("", "Order\nApproved"), ("/V()", "Order"), ("/Ff 8192", "Order")]
)
def test_a_field_that_stores_no_value_is_read_from_its_drawing(keys, expected, no_engine):
    data = annotated(f"/Subtype/Widget /FT/Tx /T(a) {keys}", catalog="/AcroForm <</Fields[4 0 R]>>")
    assert shown(data) == (expected, [])


def test_actual_text_keeps_the_spaces_in_it_and_after_it(no_engine):
    content = f"/Span <</ActualText(Pay 100 now)>> BDC {text('Pay 100 now')} EMC "
    assert shown(pdf(content + text("or later", 145))) == ("Pay 100 now or later", [])


def test_a_drawn_underscore_is_kept_and_an_underline_is_not(no_engine):
    content = text("uint8") + "99 699.8 3.6 0.4 re f " + text("t x", 103)
    content += text("a b", y=650) + "72 648.5 6.5 0.4 re f"
    assert shown(pdf(content))[0] == "uint8_t x\na b"


def test_justified_prose_has_spaces(screen, no_engine):
    words = "in a dry dock the keel is laid by us "
    words += "counterrevolutionaries misunderstood telecommunications"
    body = f"<p style='width: 17em; text-align: justify'>{f'{words} ' * 3}</p>"
    data = screen.pdf(body)
    assert "\t" not in shown(data)[0]
    assert shown(data, unwrap=True)[0] == " ".join([words] * 3)


def test_the_box_of_sideways_text_is_where_it_shows(no_engine):
    data = pdf("0 1 -1 0 300 200 cm " + text("Up the side", 0, 0))
    (block,) = read_image(data, bbox="px").blocks
    scale, box = 200 / 72, block.bbox
    assert block.text == "Up the side" and box.h > 4 * box.w
    assert box.x < 299 * scale < box.x + box.w
    assert box.y + box.h == pytest.approx(592 * scale, abs=2)


def test_what_chromium_prints_comes_back_as_it_was_typed(screen, no_engine):
    rightwards = ["The sign says שלום עולם at the gate.", "An official affix"]
    leftwards = ["הנמל סגור (עד 15 במאי) בגלל Storm Ada היום.", "الميناء مغلق حتى 10:30 (لا سفن)"]
    body = "".join(f"<p>{line}</p>" for line in rightwards)
    body += "".join(f"<p dir=rtl>{line}</p>" for line in leftwards)
    body += "<p>On the 2<sup>nd</sup>, 10<sup>-6</sup> of it</p>"
    body += "<p style='letter-spacing: 0.3em'>WIDE TITLE</p>"
    assert shown(screen.pdf(body))[0].splitlines() == [
        *rightwards,
        *leftwards,
        "On the 2nd, 10^-6 of it",
        "WIDE TITLE",
    ]


def test_a_password_opens_it_and_is_never_said(monkeypatch):
    locked = CASES / "files" / "pdfs" / "password.pdf"
    with pytest.raises(UnreadableError, match="password is wrong") as raised:
        read_image(locked, password="tulip-8")
    assert "tulip" not in str(raised.value) and raised.value.code == "ENCRYPTED"
    monkeypatch.setenv("ZEROVISION_PDF_PASSWORD", "tulip-7")
    result = read_image(locked)
    assert result.text.startswith("Invoice 2041") and "tulip" not in str(result.to_dict())


def test_ctrl_c_is_exit_130_wherever_it_falls(tmp_path):
    page = "".join(text("words " * 15, y=y) for y in range(50, 750, 14))
    (first := tmp_path / "a.pdf").write_bytes(pdf(text("Begun")))
    (long := tmp_path / "b.pdf").write_bytes(pdf(*[page] * 2000))
    for delay in (0.05, 0.13, 0.29):
        command = [ZRV, "ocr", first, long, "--pages", "all"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
            child.stdout.readline()
            time.sleep(delay)
            child.send_signal(signal.SIGINT)
            assert (child.communicate()[1], child.returncode) == (b"", 130)


def test_a_region_keeps_the_words_inside_it(no_engine):
    data = pdf(text("left middle right", font="C", size=10) + text("Lower line", y=400))
    assert shown(data, region=(275, 200, 118, 100)) == ("middle", [])


def test_letters_that_are_drawn_as_outlines_are_read():
    image = lettered("Batch 5521 passed").point(lambda value: 255 * (value > 127))
    dots = (at for at, value in enumerate(image.tobytes()) if not value)
    shapes = "".join(f"{at % 700} {120 - at // 700} 1 1 re " for at in dots)
    data = pdf(text("Typed title") + f"0.4 0 0 0.4 64 630 cm {shapes} f")
    assert shown(data)[0] == "Typed title\nBatch 5521 passed"


def test_japanese_that_is_written_downwards(screen, no_engine):
    columns = ["朝早く駅に着くと", "まだ誰もいなかった"]
    data = screen.pdf(f"<p style='writing-mode: vertical-rl'>{'<br>'.join(columns)}</p>")
    assert shown(data)[0].splitlines() == columns


@pytest.mark.parametrize("font", ["C", "H", "T"])
@pytest.mark.parametrize("matrix", ["1 0 0.25 1", "1 0 0.4 1", "0 1 -1 0.25"])
def test_words_stay_apart_in_a_font_that_is_sheared_into_italics(font, matrix):
    words, space = "define a join between them".split(), 600 if font == "C" else 270
    placed = f" -{space} ".join(f"({word})" for word in words)
    data = pdf(f"BT /{font} 12 Tf {matrix} 72 400 Tm [{placed}] TJ ET")
    assert shown(data) == (" ".join(words), [])


def test_a_printed_comment_keeps_its_spaces_where_the_font_has_no_italics(screen):
    code = "total = 0\n<i># add up the rows of the table</i>\nfor row in rows:"
    data = screen.pdf(f"<pre style=\"font-family: 'Noto Sans Mono'\">{code}</pre>")
    assert shown(data) == (re.sub("</?i>", "", code), [])


@pytest.mark.parametrize("spacing", [-0.6, 0.5, 1])
@pytest.mark.parametrize("title", ["NOTES ON SUPPORTED PROCESSORS", "INLINE ASSEMBLER CODE"])
def test_a_running_head_whose_capitals_overlap_or_stand_apart_is_no_listing(title, spacing):
    placed = " -250 ".join(f"({word})" for word in title.split())
    parts = f"(4.) -1000 {placed}] TJ 260 0 Td [(CHAPTER) -250 (4.) -600 (USAGE)"
    data = pdf(f"BT /T 10 Tf {spacing} Tc 72 740 Td [{parts}] TJ ET")
    assert shown(data)[0].split() == f"4. {title} CHAPTER 4. USAGE".split()


@pytest.mark.parametrize("kerning", [0, -40])
def test_a_letter_that_hangs_to_the_left_parts_no_word(kerning):
    italic = "/I <</Type/Font/Subtype/Type1/BaseFont/Times-Italic/Encoding/WinAnsiEncoding>>"
    words = f"[(Each obj) {kerning} (ect may j) {kerning} (oin a f) {kerning} (ile)] TJ"
    data = pdf(f"BT /I 12 Tf 72 700 Td {words} ET", fonts=italic)
    assert shown(data) == ("Each object may join a file", [])
