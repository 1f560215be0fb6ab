"""Scripts other than English, and text that does not run from left to right."""

import subprocess
import sys

import pytest
from support import CASES

from zero_vision import read_image

ENGLISH = "The meeting moved to Thursday at 14:30"


def shot(screen, *lines, style="", **view):
    body = "".join(f"<p>{line}</p>" for line in lines)
    return screen.shot(f'<div style="font-size: 20px; {style}">{body}</div>', **view)


@pytest.mark.parametrize(
    "line",
    [
        "Größe prüfen: café, señor, Łódź, 12,50 € “now”",
        "Größe prüfen: café, señor, Łódź – 12,50 € “now”",
        "Файл не найден: проверьте путь config.json",
        "αποθηκεύτηκαν οι ρυθμίσεις",
        "Tệp của bạn đã được lưu vào thư mục Documents",
        "请在下午三点之前提交报告",
        "筛选条件（N）",
        "設定を保存しました",
        "サーバーのユーザー名を変更...",
        "설정이 저장되었습니다 감사합니다",
        "Wi-Fi 연결이 3분 전에 끊겼습니다",
    ],
)
def test_other_alphabets_are_read(screen, line):
    assert read_image(shot(screen, line)).text == line


@pytest.mark.parametrize(
    "line",
    [
        "مرحبا بكم في صفحة الإعدادات",
        "ברוכים הבאים לדף ההגדרות",
        "บันทึกการตั้งค่าเรียบร้อยแล้ว",
        "आपकी सेटिंग सहेज ली गई है",
    ],
    ids=["arabic", "hebrew", "thai", "hindi"],
)
def test_an_unreadable_script_is_a_warning_and_not_nonsense(screen, line):
    result = read_image(shot(screen, line, ENGLISH, line))
    assert result.text == ENGLISH
    assert "2 line(s) left out" in result.warnings[0] and "--engine tesseract" in result.warnings[0]


def test_a_language_that_it_cannot_read_is_a_warning(notice):
    assert "language th-TH" in read_image(notice, lang="th-TH").warnings[0]


def test_a_latin_screenshot_loads_no_model_for_another_script():
    script = (
        "import sys, zero_vision; from zero_vision.engines.screen import networks;"
        "load = networks.on_onnx_runtime;"
        "networks.on_onnx_runtime = lambda path, n: print(path.stem) or load(path, n);"
        "zero_vision.read_image(sys.argv[1])"
    )
    path = CASES / "images" / "dark-and-light-panes.png"
    loaded = subprocess.check_output([sys.executable, "-c", script, path], text=True).split()
    assert loaded == ["detector", "locator", "classifier"]


def test_columns_are_read_downwards_from_the_right(screen):
    lines = ["ちょっと待って、すぐに持っていきます。", "今日は東京タワーへ行きましょう"]
    style = "writing-mode: vertical-rl; font-family: 'Noto Sans CJK JP'"
    assert read_image(shot(screen, *lines, style=style, height=600)).text.splitlines() == lines


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_a_turned_page_is_read_in_order_with_boxes_where_its_text_lies(screen, angle):
    lines = [ENGLISH, "Bring the signed contract and two keys", "Room 12 is on the second floor"]
    page = shot(screen, *lines, width=600, height=600)
    upright, turned = (read_image(p, bbox="px") for p in (page, page.rotate(angle)))
    assert turned.text.splitlines() == lines
    box, moved = upright.blocks[0].bbox, turned.blocks[0].bbox
    x, y = box.x + box.w / 2, box.y + box.h / 2
    middle = {90: (y, 600 - x), 180: (600 - x, 600 - y), 270: (600 - y, x)}[angle]
    assert (moved.x + moved.w / 2, moved.y + moved.h / 2) == pytest.approx(middle, abs=4)


def test_a_turned_axis_label_is_read_beside_level_text(screen):
    label = "<div style='writing-mode: vertical-rl; rotate: 180deg'>Requests per second</div>"
    body = f"<div style='display: flex; gap: 60px'>{label}<p>{ENGLISH}</p></div>"
    assert sorted(read_image(screen.shot(body)).text.splitlines()) == [
        "Requests per second",
        ENGLISH,
    ]
