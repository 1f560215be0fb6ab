import io

import pypdfium2
import pytest

from zero_vision import UnreadableError, read_image

CODE = "while queue:\n    job = queue.pop()\n\n    job.run(retries=3)"
PAGES = ["Invoice № 2207 for Zoë", f"<pre>{CODE}</pre>", "Payable within 30 days"]


@pytest.fixture(scope="module")
def typed(screen):
    return screen.pdf("".join(f"<div style='break-after: page'>{page}</div>" for page in PAGES))


@pytest.fixture(scope="module")
def scanned(screen):
    page = screen.shot("<p>Received in good order</p><p>Crate 18 of 40</p>", scale=2)
    page = page.convert("L").rotate(1.2, 3, fillcolor=255).point(lambda value: 40 + 0.75 * value)
    page.save(saved := io.BytesIO(), "PDF", resolution=200, quality=60)
    return saved.getvalue()


def test_page_one_is_read_and_the_rest_are_counted(typed):
    result = read_image(typed)
    assert result.text == PAGES[0]
    assert result.warnings == ("read page 1 of 3; 2 more pages: use --pages 2-3 or all",)


def test_a_pages_own_text_keeps_its_indentation(typed):
    result = read_image(typed, pages="2-9")
    assert result.text == f"--- page 2 ---\n{CODE}\n\n--- page 3 ---\n{PAGES[2]}"
    assert [(block.page, block.confidence) for block in result.blocks][-2:] == [
        (2, None),
        (3, None),
    ]


def test_force_ocr_reads_the_pixels_to_the_same_place(typed):
    own, seen = (read_image(typed, pages=3, force_ocr=force).blocks[0] for force in (False, True))
    assert seen.text == own.text and seen.confidence > 0.7
    assert (seen.bbox.x, seen.bbox.y) == pytest.approx((own.bbox.x, own.bbox.y), abs=0.01)


def test_each_page_is_read_in_the_way_that_it_needs(typed, scanned):
    document = pypdfium2.PdfDocument(typed)
    document.import_pages(pypdfium2.PdfDocument(scanned))
    document.save(saved := io.BytesIO())
    assert read_image(saved.getvalue(), pages="1,4").text == (
        f"--- page 1 ---\n{PAGES[0]}\n\n--- page 4 ---\nReceived in good order\nCrate 18 of 40"
    )


def test_an_encrypted_pdf_says_so():
    key = b"<" + b"ab" * 32 + b">"
    locked = (
        b"%%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n"
        b"2 0 obj <</Type/Pages/Kids[]/Count 0>> endobj\n"
        b"3 0 obj <</Filter/Standard/V 1/R 2/P -4/O %s/U %s>> endobj\n"
        b"trailer <</Root 1 0 R/Encrypt 3 0 R/ID[<00><00>]>>\n" % (key, key)
    )
    with pytest.raises(UnreadableError, match="encrypted") as raised:
        read_image(locked)
    assert raised.value.code == "ENCRYPTED"


def test_a_cut_off_pdf_says_so(typed):
    with pytest.raises(UnreadableError, match="cut off or damaged"):
        read_image(typed[: len(typed) // 3])
