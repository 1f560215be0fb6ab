"""PDFs and folders through `ocr_image`."""

from pdfs import pdf, table, text
from support import CASES


def test_a_folder_is_searched(host, tmp_path):
    (tmp_path / "a.pdf").write_bytes(pdf(text("Letter")))
    (tmp_path / "b.pdf").write_bytes(pdf(text("Cover"), text("Invoice 7")))
    (match,) = host.json("ocr_image", path=str(tmp_path), find="invoice")["matches"]
    assert (match["text"], match["page"]) == ("Invoice 7", 2) and match["path"].endswith("b.pdf")


def test_a_table_and_a_password(host, tmp_path):
    (path := tmp_path / "a.pdf").write_bytes(pdf(table([["A", "B", "C"], ["1", "2, 3", "4"]])))
    assert host.text("ocr_image", path=str(path), csv=True) == 'A,B,C\n1,"2, 3",4'
    locked = str(CASES / "files" / "pdfs" / "password.pdf")
    assert host.text("ocr_image", path=locked, password="tulip-7").startswith("Invoice 2041")
