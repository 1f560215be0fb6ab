"""`--check` finds what is broken, and accuses nothing that is not."""

import json

import pytest
from browser.inspection.layouts import FAULTY, FILLER, HEALTHY
from chromium import eventually
from support import CASES, zrv

from zero_vision import InputMissingError, UsageError, read_page

EXPECTED = json.loads((CASES / "checks" / "expected.json").read_text())
PALE = "<p id=pale style='color:#f4f4f4;margin:0'>Pale words</p>"


def is_about(finding, kind, text):
    return finding.kind == kind and text in f"{finding.text}\n{finding.other}"


@pytest.mark.parametrize("name", EXPECTED)
def test_a_labelled_page(name, show, project, chromium, tab):
    read = show(project.url(f"tests/cases/checks/{name}"))
    eventually(lambda: chromium.evaluate(tab, "document.title") == "ready")
    page, faults = read(check=True), EXPECTED[name]["faults"]
    assert [f for f in faults if not any(is_about(each, **f) for each in page.findings)] == []
    assert {each.kind for each in page.findings} == {fault["kind"] for fault in faults}
    for finding in page.findings:
        found = f"document.querySelectorAll({json.dumps(finding.selector)}).length"
        assert chromium.evaluate(tab, found) == 1


@pytest.mark.parametrize("name", FAULTY)
def test_a_fault_is_found_and_nothing_else(name, show):
    kind, text, markup = FAULTY[name]
    page = show(markup)(check=True)
    assert page.findings and all(is_about(each, kind, text) for each in page.findings), page.text


@pytest.mark.parametrize("name", HEALTHY)
def test_a_healthy_page_is_not_accused(name, show):
    page = show(HEALTHY[name])(check=True)
    assert page.findings == (), page.text
    assert page.text.startswith("No layout faults: checked ") and "1280x800" in page.text


def test_frames_and_shadow_roots_are_checked_in_their_place(show, project):
    inner = f"<body style='margin:0;background:#fff'>{PALE}"
    place = "position:absolute;left:100px;border:5px solid"
    page = show(
        f"<iframe id=near style='{place};top:200px' src={project.add(inner)}></iframe>"
        f"<iframe id=far style='{place};top:400px' src={project.add(inner, host='localhost')}>"
        "</iframe><div id=host style='position:absolute;left:30px;top:40px'></div>"
        f"<script>host.attachShadow({{mode: 'closed'}}).innerHTML = `{PALE}`</script>"
    )(check=True)
    assert {each.selector: (each.box.x, each.box.y) for each in page.findings} == {
        "#host >>> #pale": (30, 40),
        "#near >>> #pale": (105, 205),
        "#far >>> #pale": (105, 405),
    }


def test_the_worst_is_first_and_one_cause_is_told_once(show, chromium, tab):
    read = show(f"<img alt=Logo src=/none.png><div id=a style='color:#fefefe'>{FILLER}</div>")
    before = chromium.evaluate(tab, "[document.documentElement.outerHTML, scrollY]")
    done = zrv("--port", chromium.port, "--tab", tab, "--check")
    lines = done.stdout.splitlines()
    assert done.returncode == 0 and lines[0].startswith("61 layout faults, worst first")
    assert lines[1].startswith('[contrast] "Paragraph 0') and "#fefefe on #ffffff" in lines[1]
    assert lines[3].endswith("and 56 more") and lines[4].startswith('[image] "Logo"')
    assert chromium.evaluate(tab, "[document.documentElement.outerHTML, scrollY]") == before
    assert {each.kind for each in read(check=True, selector="#a").findings} == {"contrast"}
    with pytest.raises(InputMissingError, match="nothing visible matches"):
        read(check=True, selector="#b")


def test_a_pile_of_text_is_told_in_bounds(show):
    pile = "".join(f"<b style='position:absolute;top:{n % 7}px'>Word {n}</b>" for n in range(2000))
    page = show(pile)(check=True)
    assert len(page.findings) <= 400 and "more faults are not listed" in page.warnings[0]


def test_a_blank_page_is_not_passed_in_silence(show):
    assert show("<div id=root></div>")(check=True).warnings == ("the page shows no text",)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"check": True, "fetch": True}, "--check and --fetch"),
        ({"errors": True, "find": "a"}, "--errors and --find"),
        ({"boxes": True}, "add --find"),
        ({"since": 3}, "--since takes a Page"),
    ],
)
def test_options_that_cannot_work_are_refused(options, said):
    with pytest.raises(UsageError, match=said):
        read_page(**options)
