"""What each tool answers, through a real client, with real Chromium and real OCR."""

import base64
import json
import os
import re
from pathlib import Path

import pytest
import yaml
from engines.stand_ins import HELLO, picture
from mcp.shared.exceptions import MCPError
from mcp_client import hosting
from support import CASES

from zero_vision import read_image, read_page, read_video, see
from zero_vision.sight.report import render_report

SLIDES = str(CASES / "videos" / "slides-differ-by-digits.mp4")
ARTICLE = "<title>Invoice</title><h1>Total</h1><p id=sum>Pay 99.50 now</p><button>Send</button>"


def test_both_generations_are_served(host, legacy_host):
    assert host.client.protocol_version >= "2026-07-28" > legacy_host.client.protocol_version


def test_the_tool_list_is_pinned_and_short(each_host):
    listed = each_host.portal.call(each_host.client.list_tools)
    pinned = json.loads(Path(__file__).with_name("schemas.json").read_text())
    for tool in listed.tools:
        assert tool.annotations.read_only_hint and tool.output_schema is None
        if engine := tool.input_schema["properties"].get("engine"):
            assert "unless asked to describe" in engine["description"]
    sentences = [each for tool in listed.tools for each in tool.description[:-1].split(". ")]
    assert len(sentences) == len(set(sentences)), "each tool says when to choose it"
    assert "over a screenshot" in each_host.client.instructions
    assert {tool.name: _shape(tool.input_schema) for tool in listed.tools} == pinned
    assert len(json.dumps(listed.model_dump(by_alias=True, exclude_none=True))) < 10_000


def _shape(schema):
    return {
        name: "|".join(field.get("enum") or [field["type"]])
        + " required" * (name in schema.get("required", ()))
        for name, field in schema["properties"].items()
    }


def test_tabs_pages_and_trees(each_host, open_tab):
    tab = open_tab(ARTICLE)
    assert re.search(rf"^{tab}\t\* Invoice\thttp://", each_host.text("peek_tabs"), re.M)
    assert each_host.json("peek_tabs")["tabs"][0]["targetId"] == tab
    heading, _, text = each_host.text("peek_page").partition("\n")
    assert heading.startswith("[Invoice (http://") and "Pay 99.50 now" in text
    assert "# Total" in each_host.text("peek_page", targetId=tab, format="markdown")
    assert each_host.json("peek_page", selector="#sum")["text"] == "Pay 99.50 now"
    tree = yaml.safe_load(each_host.text("peek_a11y", targetId=tab))
    assert any(str(node).startswith('button "Send"') for node in tree)


def test_one_table_of_an_error_page(host, site):
    url = site.add("<details><table><tr><th>A<th>B<tr><td>1<td>2</table></details>", status=500)
    page = host.json("peek_page", url=url, fetch=True, anyStatus=True, collapsed=True, csv=True)
    assert (page["text"], page["status"]) == ("A,B\n1,2", 500)


def test_images_videos_and_see(each_host, hello):
    assert each_host.json("ocr_image", path=hello)["text"] == HELLO
    assert f"|{HELLO}" in each_host.text("see", file_path=hello)
    assert each_host.json("see", file_path=hello)["image"] == {"width": 480, "height": 120}
    text = each_host.text("ocr_video", path=SLIDES, end=5)
    assert text.startswith(read_video(SLIDES, end=5).text) and "18% in region 2" in text


def test_see_takes_the_names_that_the_other_tools_do(host, hello):
    short = host.text("see", path=hello, maxChars=60)
    assert short == host.text("see", file_path=hello, max_chars=60) and "remain" in short
    assert "needs one image" in host.error("see")
    assert "needs one image" in host.error("see", path=hello, file_path=__file__)


def test_finding_and_clipped_text(host, open_tab, site):
    open_tab(ARTICLE)
    assert "] Total\nPay 99.50 now" in host.text("peek_page", find="99.50")
    assert "# Total" in host.text("peek_page", outline=True)
    assert "nodeId" in host.text("peek_a11y", verbose=True)
    clipped = site.url("clipped-headline.html")
    assert " px at the " in host.text("peek_page", url=clipped, navigate=True, clipped=True)
    assert host.json("peek_page", url=site.add(ARTICLE), fetch=True)["source"] == "fetch"


def test_a_canvas_is_read_by_the_worker(host, open_tab, site):
    open_tab(site.url("canvas.html"))
    plain, read = host.json("peek_page"), host.json("peek_page", ocrOpaque=True)
    assert "`ocrOpaque` reads them" in plain["warnings"][0]
    assert read["engine"] == "screen" and len(read["text"]) > len(plain["text"])
    if hasattr(host.process, "memory_maps"):
        assert not [each for each in host.process.memory_maps() if "onnx" in each.path]


def test_base64_regions_and_pdf_pages(host, tmp_path):
    two = picture((20, 10, "Upper words"), (20, 70, "Lower words"))
    two.save(tmp_path / "two.png")
    encoded = base64.encodebytes((tmp_path / "two.png").read_bytes()).decode()
    for spelled in (encoded, "data:image/png;base64," + encoded.strip().rstrip("=")):
        read = host.json("ocr_image", base64=spelled, region=[0, 60, 480, 60], bbox="px")
        assert read["text"] == "Lower words" and read["blocks"][0]["bbox"]["y"] > 60
    pdf = str(tmp_path / "scan.pdf")
    two.save(pdf, save_all=True, append_images=[picture()], resolution=200)
    assert "use `pages` 2 or all]" in host.text("ocr_image", path=pdf)
    assert host.json("ocr_image", path=pdf, pages=2)["text"] == HELLO


def test_a_path_is_resolved_and_a_changed_file_is_read_again(host, hello, tmp_path):
    (link := tmp_path / "link.png").symlink_to(hello)
    if not link.is_symlink():
        pytest.skip("Wine only pretends to make a link")
    assert host.json("ocr_image", path=str(link))["path"] == os.path.realpath(hello)
    picture((20, 20, "Other words")).save(hello)
    assert host.json("ocr_image", path=str(link))["text"] == "Other words"


def test_a_video_stops_at_sixty_frames_and_says_where_to_continue(host):
    still = {"path": SLIDES, "interval": 0.25, "region": [0, 0, 32, 32]}
    first = host.json("ocr_video", **still)
    assert first["nextStart"] == pytest.approx(15, abs=0.3)
    assert "60 frames; continue with `start` 15" in first["warnings"][0]
    assert "nextStart" not in host.json("ocr_video", start=first["nextStart"], **still)


@pytest.mark.parametrize("in_json", [False, True])
def test_the_pieces_of_a_page_fit_the_cap_and_join(host, configure, open_tab, chromium, in_json):
    tab = open_tab("".join(f'<p>Line "{n}" of \\ the page</p>' for n in range(200)))
    configure({"mcp": {"maxChars": 900}})
    pieces = list(host.pieces("peek_page", json=in_json, maxChars=10**6))
    assert max(map(len, pieces)) <= 900 and (in_json or f"targetId={tab} and" in pieces[0])
    texts = [json.loads(p)["text"] if in_json else _body(p.partition("\n")[2]) for p in pieces]
    assert "".join(texts) == read_page(port=chromium.port, tab=tab).text


def test_the_pieces_of_pixel_results_fit_the_cap_and_join(host, configure, tmp_path):
    lines = [(10, 30 * n, f"Line {n} of a long and rather dull listing") for n in range(30)]
    picture(*lines, size=(600, 920), height=18).save(path := str(tmp_path / "long.png"))
    configure({"mcp": {"maxChars": 1000}})
    pieces = list(host.pieces("ocr_image", path=path, json=True))
    whole, values = read_image(path).to_dict(), [json.loads(piece) for piece in pieces]
    assert len(pieces) > 2 and max(map(len, pieces)) <= 1000
    assert "".join(value["text"] for value in values) == whole["text"]
    assert [block for value in values for block in value["blocks"]] == whole["blocks"]
    assert len({value["ms"] for value in values}) == 1, "the image was read only once"
    pieces = list(host.pieces("see", file_path=path, vlm=False, max_chars=700))
    assert "".join(map(_body, pieces)) == render_report(see(path, vlm=False))


def _body(piece):
    return re.sub(r"\n\[\d+ of \d+ characters remain.*\]$", "", piece)


def test_text_that_a_model_api_would_refuse_is_replaced(host, open_tab, site):
    open_tab(site.url("lone-surrogate.html"))
    assert "\ufffd" in host.text("peek_page")


@pytest.mark.parametrize(
    ("tool", "arguments", "said"),
    [
        ("ocr_image", {}, "give one of `path`, `base64`, `clipboard`"),
        ("ocr_image", {"path": SLIDES, "clipboard": True}, "give one of `path`"),
        ("ocr_image", {"path": "shot.png"}, "not an absolute path"),
        ("ocr_image", {"path": str(CASES / "none.png")}, "FS_NOT_FOUND"),
        ("ocr_image", {"path": str(CASES / "vite-app")}, "FS_NOT_REGULAR_FILE"),
        ("ocr_image", {"path": "http://127.0.0.1/a.png"}, "read it with peek_page"),
        ("ocr_image", {"path": __file__, "region": "0,0,9,9"}, "([x,y,w,h] in pixels"),
        ("see", {"path": ""}, "see needs one image"),
        ("ocr_image", {"path": SLIDES}, "use ocr_video"),
        ("ocr_image", {"base64": "not base64!"}, "not valid base64"),
        ("ocr_image", {"base64": "aGVsbG8="}, "NOT_AN_IMAGE"),
        ("ocr_image", {"base64": "aGVsbG8=", "task": "describe"}, "screen cannot describe"),
        ("ocr_image", {"path": __file__, "engine": "eye"}, "use one of screen, tesseract"),
        ("ocr_image", {"path": __file__, "level": "slow"}, "use one of accurate, fast"),
        ("ocr_image", {"path": __file__, "region": ["left"]}, "`region`: Expected `int`"),
        ("ocr_video", {"path": SLIDES, "maxFrames": 201}, "`maxFrames`: Expected `int` <= 200"),
        ("ocr_video", {"path": __file__}, "UNSUPPORTED_VIDEO"),
        ("ocr_video", {"path": None}, "needs `path`"),
        ("see", {"file_path": __file__}, "NOT_AN_IMAGE"),
        ("see", {"file_path": __file__, "base_url": "x"}, "has no argument 'base_url'"),
        ("peek_tabs", {"port": 1}, "has no argument 'port'"),
        ("peek_page", {"targetId": "a", "url": "b"}, "`targetId` and `url` do not go together"),
        ("peek_page", {"fetch": True}, "give one with `url`"),
        ("peek_page", {"offset": -1}, "`offset`: Expected `int` >= 0"),
        ("peek_a11y", {"targetId": "a --find b"}, "matches 'a --find b'; see peek_tabs"),
    ],
)
def test_a_bad_call_is_a_one_line_tool_error(host, tool, arguments, said):
    message = host.error(tool, **arguments)
    assert said in message and "; " in message and "\n" not in message


def test_blank_arguments_count_as_left_out(host, hello, open_tab):
    blanks = dict.fromkeys(["base64", "prompt", "engine", "pages", "find", "grid"], "")
    assert host.text("ocr_image", path=hello, region=[], **blanks) == "HELLO ZEROVISION"
    tab = open_tab("<p>Order 2040</p><p>Order 2041</p>")
    assert host.text("peek_page", targetId=tab, url="", selector="").endswith("Order 2041")


def test_a_number_is_taken_for_its_text(host, open_tab):
    tab = open_tab("<p>Order 2040</p><p>Order 2041</p>")
    found = host.text("peek_page", targetId=tab, find=2041)
    assert "Order 2041" in found and found == host.text("peek_page", targetId=tab, find="2041")


def test_a_path_may_be_from_home_or_a_file_address(hello, tmp_path):
    with hosting(env=dict.fromkeys(["HOME", "USERPROFILE"], str(tmp_path))) as host:
        for path in ("~/hello.png", "~", (tmp_path / "hello.png").as_uri()):
            assert "HELLO ZEROVISION" in host.text("ocr_image", path=path)


def test_errors_follow_json_and_the_cap(host, configure, config_file):
    configure({"mcp": {"maxChars": 600}})
    message = host.error("peek_page", url="x" * 5000, json=True)
    value = json.loads(message)
    assert (value["ok"], value["code"]) == (False, "NO_SUCH_TAB")
    assert len(message) <= 600 and value["error"].endswith("see peek_tabs")
    config_file.write_text("{")
    assert host.error("peek_tabs").startswith(f"INVALID_CONFIG: {config_file}")


def test_base64_is_capped_at_thirty_megabytes(host):
    assert host.error("ocr_image", base64="A" * 40_000_004).startswith("TOO_LARGE")


def test_an_unknown_tool_is_a_protocol_error(each_host):
    with pytest.raises(MCPError, match="no tool 'click'"):
        each_host.begin("click").result()
