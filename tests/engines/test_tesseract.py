import io

import pytest
from engines.stand_ins import picture, read
from PIL import Image
from support import CASES, require

from zero_vision import UnavailableError, UnreadableError, UsageError
from zero_vision.engines.slicing import slices
from zero_vision.engines.tesseract.languages import pack_for
from zero_vision.engines.tesseract.words import lines_of
from zero_vision.media.pictures import load_picture

LISTS_PACKS = 'if args == ["--list-langs"]: sys.exit(print("List of languages (1):\\neng"))\n'


def texts(image, **options):
    require("tesseract")
    return [line.text for line in read("tesseract", image, **options).lines]


@pytest.mark.parametrize(
    "name", ["low-contrast", "same-brightness", "tight-crop", "dark-and-light-panes"]
)
def test_it_reads_awkward_screen_text(name):
    path = CASES / "images" / f"{name}.png"
    truth = path.with_suffix(".txt").read_text("utf-8").splitlines()
    assert sorted(texts(load_picture(path))) == sorted(filter(None, truth))


def test_cells_are_separate_lines_and_small_light_text_is_read():
    cells = [(10, 10, "Invoice number"), (300, 10, "Total due")]
    image = picture(*cells, background="#202124", ink="#ddd", height=12)
    assert texts(image) == ["Invoice number", "Total due"]


def test_a_button_is_read_beside_plain_text():
    image = picture((20, 20, "Your changes are not saved"), size=(400, 140), height=16)
    image.paste(
        picture((14, 8, "Delete"), size=(76, 36), background="#15c", ink="white", height=16),
        (20, 70),
    )
    assert texts(image) == ["Your changes are not saved", "Delete"]


def test_pictures_and_blank_images_give_no_text():
    assert texts(Image.new("RGB", (1, 1))) == []
    assert texts(load_picture(CASES / "images" / "no-text.png")) == []


def test_a_language_tag_picks_its_pack():
    require("tesseract")
    image = load_picture(CASES / "images" / "small-jpeg-spaces.jpg")
    assert "nächsten" in texts(image, languages=("de-DE", "en"))[1]


def test_a_tall_image_loses_and_doubles_nothing():
    require("tesseract")
    tops = [20, 3985, 8200]
    image = picture(*((20, y, f"Row at {y}") for y in tops), size=(220, 8300))
    lines = read("tesseract", image).lines
    assert [line.text for line in lines] == [f"Row at {y}" for y in tops]
    assert [line.top for line in lines] == pytest.approx([y + 6 for y in tops], abs=6)


def test_strips_tile_the_image_and_cut_between_lines():
    image = picture(*((5, y, "ijgy") for y in range(0, 2000, 36)), size=(80, 2000))
    cut = list(slices(image, 300))
    assert b"".join(strip.tobytes() for _, strip in cut) == image.tobytes()
    assert {image.crop((0, y, 80, y + 1)).convert("L").getextrema() for y, _ in cut} == {(255, 255)}


@pytest.mark.parametrize(
    ("tag", "pack"),
    [("en-US", "eng"), ("JA_jp", "jpn"), ("zh-Hant-TW", "chi_tra"), ("chi_sim", "chi_sim")],
)
def test_tags_map_to_packs(tag, pack):
    assert pack_for(tag) == pack


def test_a_tag_cannot_name_a_path():
    with pytest.raises(UsageError, match="de-DE"):
        pack_for("../eng")


def test_words_get_centres_and_chinese_gets_no_spaces():
    words = [(0, 20, "ab"), (30, 10, "c"), (200, 20, "你"), (222, 20, "好")]
    table = "\n".join(f"5\t1\t1\t1\t1\t1\t{x}\t0\t{w}\t20\t90\t{text}" for x, w, text in words)
    latin, chinese = lines_of(table, margin=0, scale=1)
    assert (latin.text, latin.centres, chinese.text) == ("ab c", (5, 15, 25, 35), "你好")


def test_a_missing_pack_is_named_even_beside_one_that_is_there(programs, monkeypatch):
    monkeypatch.setattr("sys.platform", "linux")
    programs.add("tesseract", LISTS_PACKS)
    with pytest.raises(UnavailableError, match="apt install tesseract-ocr-chi-sim"):
        read("tesseract", languages=("en", "zh-CN"))


@pytest.mark.parametrize("typed", ["en-US,zh-CN", "en-US, zh-CN", "eng+chi_sim"])
def test_every_language_of_a_list_counts(programs, typed):
    programs.add("tesseract", LISTS_PACKS)
    with pytest.raises(UnavailableError, match="no language pack chi_sim;"):
        read("tesseract", languages=(typed,))


def test_fast_sends_at_most_1600_px_and_says_so(programs):
    programs.add("tesseract", LISTS_PACKS + "print('level')")
    reading = read("tesseract", picture(size=(3200, 200)), level="fast")
    sent = Image.open(io.BytesIO(bytes.fromhex(programs.calls("tesseract")[-1]["stdin"])))
    assert sent.width == 1600 and "1600" in reading.warnings[0]


def test_a_crash_is_not_an_empty_picture(programs):
    programs.add("tesseract", LISTS_PACKS + "sys.exit('bad pix')")
    with pytest.raises(UnreadableError, match="bad pix"):
        read("tesseract")
