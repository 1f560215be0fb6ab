"""The screen engine, on pictures that Chromium draws, mostly in fonts that training never saw."""

import io
import subprocess
import sys
from difflib import SequenceMatcher

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter
from support import CASES

from zero_vision import UnavailableError, read_image
from zero_vision.config import Config
from zero_vision.engines.screen.level import LevelReader
from zero_vision.engines.screen.photos import _mended
from zero_vision.engines.screen.ppocr import _shipped, ppocr_for
from zero_vision.text.sheets import Rect

CODE = """\
def retry(job, limit=10):
    for attempt in range(limit):
        if job.id == "0a1f9c" or job.done:
            return None


    raise TimeoutError(f"{job!r} failed")"""
TREE = """\
project
├── src
│   ├── main.rs
│   └── parser
│       └── tokens.rs
└── Cargo.toml"""
BOX = """\
┌──────────────┬──────────┐
│ service name │ restarts │
├──────────────┼──────────┤
│ billing-api  │ 12       │
│ image-worker │ 7        │
└──────────────┴──────────┘"""
SENTENCES = ["The meeting moved to Thursday at 14:30", "Bring the signed contract and two keys"]


def paragraphs(lines, style=""):
    return "".join(f"<p style='{style}'>{line}</p>" for line in lines)


def scenery(size, seed=1):
    """Blotches and grain, as in a photograph."""
    random = np.random.default_rng(seed)
    blotches = Image.fromarray(random.integers(0, 130, (9, 14, 3), np.uint8)).resize(size, 3)
    grain = random.normal(0, 9, (size[1], size[0], 1))
    return Image.fromarray((np.asarray(blotches) + grain).clip(0, 255).astype(np.uint8))


@pytest.mark.parametrize("scale", [1, 1.25, 2])
@pytest.mark.parametrize("text", [CODE, TREE, BOX], ids=["code", "tree", "box"])
def test_a_terminal_is_read_with_every_space_and_blank_line(screen, text, scale):
    assert read_image(screen.terminal(text, scale=scale)).text == text


@pytest.mark.parametrize("scale", [1, 2])
def test_all_four_corners_of_a_round_box_are_round(screen, scale):
    text = BOX.translate(str.maketrans("┌┐└┘", "╭╮╰╯"))
    assert read_image(screen.terminal(text, scale=scale)).text == text


def test_ligatures_come_back_as_they_were_typed(screen):
    text = "const same = (left, right) => left != right && size >= 10;"
    assert read_image(screen.terminal(text, "16px 'Fira Code'")).text == text


def test_a_frame_around_code_is_not_box_drawing(screen):
    for padding in range(8, 20, 3):
        frame = f"<pre style='border: 1px solid; width: 460px; padding: {padding}px'>{CODE}</pre>"
        assert read_image(screen.shot(frame)).text == CODE


@pytest.mark.parametrize(
    "style",
    [
        "color: #7d7d7d; background: #8c8c8c",
        "font: 14px 'Noto Serif'; columns: 2; text-align: justify",
        "font: 10px/1.3 'Open Sans'",
        "text-decoration: underline wavy red",
    ],
    ids=["faint", "justified-columns", "tiny", "wavy-underline"],
)
def test_awkward_prose_is_nearly_exact(screen, style):
    prose = (
        "The harbour committee met on Tuesday, and agreed to repair the northern breakwater before "
        "the autumn storms. Nobody expected the estimates to exceed the budget, yet they came to "
        "about 1,480 pounds more, so the treasurer asked for another week to compare quotations."
    )
    text = read_image(screen.shot(f'<div style="width: 520px; {style}">{prose}</div>')).text
    assert SequenceMatcher(None, prose, " ".join(text.split()), autojunk=False).ratio() > 0.98


def test_a_rule_that_touches_a_line_is_not_underscores(screen):
    ruled = "border-bottom: 1px solid #bbb; line-height: 17px; width: 600px"
    assert read_image(screen.shot(paragraphs(SENTENCES, ruled))).text.splitlines() == SENTENCES


def test_a_banner_keeps_its_descenders(screen):
    assert read_image(screen.shot("<b style='font-size: 130px'>Big sale</b>")).text == "Big sale"


def test_a_chat_is_read_in_turns_without_its_avatars(screen):
    messages = ["Did the deploy finish?", "Yes, at 09:41", "Send me the build number", "It is 5183"]
    avatar = "<div style='width: 32px; height: 32px; border-radius: 50%; background: teal'></div>"
    bubble = "<div style='padding: 6px 14px; border-radius: 16px; background: {}'>{}</div>"
    rows = (
        f"<div style='display: flex; gap: 10px; margin: 10px; flex-direction: {side}'>"
        f"{avatar}{bubble.format(fill, text)}</div>"
        for text, (side, fill) in zip(
            messages, [("row", "#eee"), ("row-reverse", "#06f; color: #fff")] * 2, strict=True
        )
    )
    assert read_image(screen.shot("".join(rows))).text.splitlines() == messages


def test_selected_text_and_a_large_underscore_are_read(screen):
    selected = "<span style='background: #38e; color: #fff'>NewProfile</span>"
    body = f"<h1 style='font-size: 80px; margin: 0'>add_one</h1><p>{selected}</p>"
    assert read_image(screen.shot(body)).text == "add_one\nNewProfile"


def test_a_pointer_under_a_line_does_not_hide_it(screen):
    picture = screen.shot(SENTENCES[0])
    arrow = [(100, 41), (100, 58), (104, 54), (107, 61), (110, 60), (107, 53), (112, 53)]
    ImageDraw.Draw(picture).polygon(arrow, "white", "black")
    assert read_image(picture).text == SENTENCES[0]


def test_a_screenshot_with_a_photo_loses_neither_text(screen):
    picture = screen.shot(paragraphs(SENTENCES))
    words = screen.shot("<b style='font-size: 44px'>OPEN DAILY</b>", width=400, height=130)
    sign = scenery((520, 300))
    sign.paste("white", (50, 70), words.convert("L").point(lambda v: 255 - v).rotate(8, 3))
    picture.paste(sign, (200, 170))
    assert read_image(picture).text.splitlines() == [*SENTENCES, "OPEN DAILY"]


@pytest.mark.parametrize("angle", [-7, 3, 90])
def test_a_phone_photo_of_a_page_is_read_in_order(screen, angle):
    page = screen.shot(paragraphs(SENTENCES, "font-size: 26px"), width=640, height=200, scale=2)
    page = page.convert("RGBA").rotate(angle, 3, expand=True)
    photo = scenery((page.width + 200, page.height + 200))
    photo.paste(page, (100, 100), page)
    shade = np.linspace(0.6, 1, photo.width)[:, None]
    photo = Image.fromarray((np.asarray(photo) * shade).astype(np.uint8))
    photo.filter(ImageFilter.GaussianBlur(1.3)).save(saved := io.BytesIO(), "JPEG", quality=70)
    assert read_image(saved.getvalue()).text.splitlines() == SENTENCES


def test_a_picture_without_text_is_a_success_with_a_note():
    result = read_image(scenery((500, 300)))
    assert (result.ok, result.text, result.warnings) == (True, "", ("no text was found",))


@pytest.mark.parametrize("scale", [1, 2])
def test_checkboxes_and_radio_buttons_give_their_state(screen, scale):
    choices = [
        ("checkbox", "[x]", "Send me a copy"),
        ("checkbox", "[ ]", "Remember this device"),
        ("radio", "[ ]", "Monthly plan"),
        ("radio", "[x]", "Yearly plan"),
    ]
    rows = (
        f"<input type={kind} {'checked' * (mark == '[x]')}> {label}"
        for kind, mark, label in choices
    )
    text = read_image(screen.shot(paragraphs(rows), scale=scale)).text
    assert text.splitlines() == [f"{mark} {label}" for _, mark, label in choices]


def test_text_that_is_too_small_to_read_is_a_warning(screen):
    picture = screen.shot(paragraphs([" ".join(SENTENCES)] * 8), scale=1).reduce(4)
    assert any("too small to read" in warning for warning in read_image(picture).warnings)


def test_a_doubtful_line_is_named(screen):
    picture = screen.shot(paragraphs(["rn1Il0 m8B5S cl6bG vvW2Zq"] * 3, "font-size: 12px"))
    result = read_image(picture.reduce(2).resize(picture.size, 3))
    assert min(block.confidence for block in result.blocks) < 0.7
    assert "may hold a wrong character" in result.warnings[-1]


def test_opencv_runs_the_models_where_onnx_runtime_is_missing(screen, tmp_path):
    screen.terminal(f"{CODE}\n# 提交报告").save(path := tmp_path / "code.png")
    script = (
        "import sys; sys.modules['onnxruntime'] = None;"
        "from zero_vision.cli import main; main(['ocr', *sys.argv[1:]])"
    )
    photo = CASES / "images" / "skewed-photo.jpg"
    screen.shot("<input type=checkbox checked> Wrap lines").save(form := tmp_path / "form.png")
    text = subprocess.check_output([sys.executable, "-c", script, path, photo, form]).decode()
    assert "[x] Wrap lines" in text
    assert f"{CODE}\n# 提交报告" in text and photo.with_suffix(".txt").read_text() in text


@pytest.mark.parametrize("threads", [1, 3])
def test_the_number_of_threads_changes_nothing(screen, configure, threads):
    configure({"threads": threads})
    assert read_image(screen.terminal(CODE)).text == CODE


def test_the_users_own_models_are_used_or_named(screen, configure, tmp_path):
    picture = screen.shot("<p style='font-size: 20px'>提交报告</p>")
    configure({"engines": {"screen": {"modelDir": str(tmp_path)}}})
    with pytest.raises(UnavailableError, match="holds no"):
        read_image(picture)
    (tmp_path / "my_rec.onnx").write_bytes(b"not a model")
    with pytest.raises(UnavailableError, match=r"my_rec\.onnx: is not a usable"):
        read_image(picture)
    (tmp_path / "my_rec.onnx").write_bytes(_shipped("rec").read_bytes())
    assert read_image(picture).text == "提交报告"


def test_no_piece_of_a_row_is_printed_twice_when_a_photograph_is_read_again(screen):
    text = "-rw-r--r--            1116   LICENSE\n-rw-r--r--           16097   NOTICE.md"
    pixels = np.array(screen.terminal(text, width=500, height=120))
    reader = LevelReader(ppocr_for(Config()), threads=1, looks_again=True)
    lines = _mended(pixels, reader.read(pixels).lines, Rect(0, 0, 500, 120), reader, least_tilt=0)
    assert [line.text for line in lines] == text.splitlines()


@pytest.mark.parametrize("size", [48, 58, 70, 84, 100, 120, 170, 240])
@pytest.mark.parametrize("font", ["Open Sans", "Noto Serif"])
def test_a_large_heading_is_whole_and_holds_no_control(screen, font, size):
    lines = ["Quarterly plan", "Orders", SENTENCES[0]]
    page = paragraphs(lines[:2], f"font: {size}px/1.3 {font}; margin: 0") + paragraphs(lines[2:])
    text = read_image(screen.shot(page, width=1920, height=1080)).text
    assert [line for line in text.splitlines() if line] == lines


def test_a_line_that_the_edge_slices_is_not_another_script(screen):
    picture = screen.shot(paragraphs(SENTENCES, "font-size: 26px"))
    last = read_image(picture).blocks[-1].bbox
    top = round(last.y * picture.height)
    for cut in range(top + 2, top + 18, 2):
        result = read_image(picture.crop((0, 0, picture.width, cut)))
        assert result.text.splitlines()[0] == SENTENCES[0]
        assert not any("script" in warning for warning in result.warnings), cut


@pytest.mark.parametrize("row", [20, 21])
def test_underscores_that_hang_very_low_are_read(screen, row):
    names = [
        "__add__      __getslice__",
        "__class__    insertion_sort",
        "__delattr__  __reduce_ex__",
    ]
    look = f"color:#0000;background:linear-gradient(#000 0 0) 0 {row}px/100% 1px no-repeat"
    low = f"<span style='display:inline-block;{look}'>_</span>"
    body = "\n".join(names).replace("_", low)
    page = f"<pre style=\"font:14px/22px 'DejaVu Sans Mono'\">{body}</pre>"
    assert read_image(screen.shot(page)).text == "\n".join(names)


def test_an_underlines_dash_below_a_space_is_no_underscore_without_a_warning(screen):
    text = "error: parser::bad_input (link)\n  found 3 faults in main.rs\n  and none elsewhere"
    look = "display:inline-block;background:linear-gradient(#000 0 0) 0 41px/100% 2px no-repeat"
    body = text.replace(" (", f"<span style='{look}'> </span>(")
    page = f"<pre style=\"font:28px/44px 'DejaVu Sans Mono'\">{body}</pre>"
    result = read_image(screen.shot(page))
    assert result.text == text or 'under 0.7): "error:' in " ".join(result.warnings)


def test_the_edge_of_a_bar_or_a_divider_among_code_is_not_underscores(screen):
    lines = ["import os", "import sys", "", "print(os.name, sys.argv)", "", "raise SystemExit(0)"]
    for top in range(50, 60, 2):
        bar = f"top:{top}px;height:30px;background:#bcf"
        divider = f"top:{top + 44}px;height:1px;background:#e0e0e0"
        marks = "".join(
            f"<div style='position:absolute;z-index:-1;left:0;width:300px;{each}'></div>"
            for each in (bar, divider)
        )
        code = "<pre style=\"margin:0;font:14px/20px 'DejaVu Sans Mono'\">" + "\n".join(lines)
        page = f"<div style='position:relative'>{marks}{code}</pre></div>"
        assert read_image(screen.shot(page)).text == "\n".join(lines), top


def test_a_doubtful_sign_on_its_own_is_named_in_a_warning_and_not_printed(screen, monkeypatch):
    picture = screen.shot(paragraphs(["Order total", "%", "{", "Thank you"]), width=300)
    assert read_image(picture).text.split("\n") == ["Order total", "%", "{", "Thank you"]
    monkeypatch.setattr("zero_vision.engines.screen.level._ICON", 1.01)
    result = read_image(picture)
    assert result.text.split("\n") == ["Order total", "{", "Thank you"]
    assert '1 mark(s) were left out as icons, but may be signs: "%"' in result.warnings
