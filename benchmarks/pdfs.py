"""Real PDFs, beside pdftotext and PyMuPDF.

python -m benchmarks.pdfs gather FOLDER    from Debian's packages, Chromium and LibreOffice
python -m benchmarks.pdfs compare FOLDER   words and time; --misses lists the words, by page
python -m benchmarks.pdfs growth PDF       peak memory for 5, 50 and 500 pages
python -m benchmarks.pdfs barcodes FOLDER  the time that looking for codes adds to screenshots

Nobody has typed these files out, so the two peers stand in for the truth where they agree.
"""

import argparse
import gzip
import re
import subprocess
import tempfile
import time
import unicodedata
from collections import Counter
from pathlib import Path

from .process import ZRV, measure
from .report import percent, print_table

PACKAGED = {
    "asymptote-doc": ["asy-latex", "asyRefCard", "CAD"],
    "bash-doc": ["bash"],
    "bzip2-doc": ["manual"],
    "debian-history": ["project-history.ja", "project-history.ru"],
    "debian-reference-en": ["debian-reference.en"],
    "glpk-doc": ["cnfsat", "gmpl_es"],
    "gnuplot-doc": ["gnuplot"],
    "nettle-dev": ["nettle"],
    "packaging-tutorial": ["packaging-tutorial.fr"],
    "r-doc-pdf": ["R-intro"],
    "shared-mime-info": ["shared-mime-info-spec"],
    "valgrind": ["valgrind_manual"],
}
SOURCES = Path(__file__).with_name("pdf_sources")


def gather(folder):
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(["apt-get", "download", *PACKAGED], cwd=scratch, check=True)
        for package, names in PACKAGED.items():
            unpacked = Path(scratch, package)
            (archive,) = Path(scratch).glob(f"{package}_*.deb")
            subprocess.run(["dpkg-deb", "-x", archive, unpacked], check=True)
            for name in names:
                path = next(path for path in unpacked.rglob(f"{name}.pdf*") if path.is_file())
                data = path.read_bytes()
                (folder / f"{name}.pdf").write_bytes(
                    gzip.decompress(data) if path.suffix == ".gz" else data
                )
    print_sources(folder)


def print_sources(folder):
    with tempfile.TemporaryDirectory() as scratch:
        for source in SOURCES.glob("*.html"):
            chromium = "chromium --headless --no-sandbox --no-pdf-header-footer".split()
            target = f"--print-to-pdf={folder.resolve()}/chromium-{source.stem}.pdf"
            subprocess.run([*chromium, f"--user-data-dir={scratch}", target, source], check=True)
            office = "soffice --headless --writer --convert-to pdf --outdir".split()
            subprocess.run([*office, scratch, source], check=True)
            made = Path(scratch, f"{source.stem}.pdf")
            (folder / f"libreoffice-{source.stem}.pdf").write_bytes(made.read_bytes())


def ours(path, first, last):
    from zero_vision import read_image

    result = read_image(path, pages=f"{first}-{last}")
    return re.split(r"^--- page \d+ ---$", result.text, flags=re.MULTILINE)[first < last :]


def poppler(path, first, last):
    command = ["pdftotext", "-raw", "-f", str(first), "-l", str(last), path, "-"]
    return subprocess.check_output(command, text=True, stderr=subprocess.DEVNULL).split("\f")[:-1]


def mupdf(path, first, last):
    import pymupdf

    with pymupdf.open(path) as document:
        return [document[number].get_text() for number in range(first - 1, last)]


READERS = {"zrv": ours, "pdftotext": poppler, "PyMuPDF": mupdf}


def words_in(text):
    """Letters and digits alone, with each Chinese or Japanese character as a word."""
    return Counter(
        re.findall(r"[\u2e80-\u9fff]|[^\W\u2e80-\u9fff]+", unicodedata.normalize("NFKC", text))
    )


def compare(folder, most_pages, shows_misses):
    import pymupdf

    rows, total = {}, Counter()
    for path in sorted(folder.glob("*.pdf")):
        with pymupdf.open(path) as document:  # The middle, past the title and the contents.
            first = max(1, (len(document) - most_pages) // 2)
            last = min(len(document), first + most_pages - 1)
        counts, texts = Counter(), []
        for name, read in READERS.items():
            started = time.perf_counter()
            texts.append(read(path, first, last))
            counts[name] = time.perf_counter() - started
        for number, pages in enumerate(zip(*texts, strict=True), first):
            own, one, other = map(words_in, pages)
            missed, added = (one & other) - own, own - (one | other)
            counts.update(agreed=(one & other).total(), missed=missed.total(), added=added.total())
            if shows_misses and (missed or added):
                print(f"{path.name} {number}: -{list(missed)[:12]} +{list(added)[:12]}", flush=True)
        counts["pages"] = last - first + 1
        rows[path.stem] = _cells(counts)
        total.update(counts)
    print_table("file", rows | {"all": _cells(total)})


def _cells(counts):
    return {
        "pages": counts["pages"],
        "agreed words": counts["agreed"],
        "we have, %": percent(counts["agreed"] - counts["missed"], counts["agreed"]),
        "ours alone": counts["added"],
        **{f"{name} ms/page": f"{1000 * counts[name] / counts['pages']:.1f}" for name in READERS},
    }


def barcodes(folder):
    """What the search for codes adds to reading screenshots that have none."""
    from zero_vision.engines.choice import prepare
    from zero_vision.media.barcodes import with_barcodes
    from zero_vision.media.pictures import load_picture

    engine, request = prepare(None, "accurate", ())
    reading = searching = 0.0
    for at, path in enumerate(2 * sorted(folder.glob("*.png"))[:1] + sorted(folder.glob("*.png"))):
        picture = load_picture(path)
        started = time.perf_counter()
        lines = engine.read(picture, request).lines
        read = time.perf_counter()
        with_barcodes(picture, lines)
        if at > 1:  # The first two load the models.
            reading, searching = reading + read - started, searching + time.perf_counter() - read
    print(f"the search adds {percent(searching, reading)}% to {reading:.1f} s of reading")


def growth(path):
    rows = {}
    for count in (5, 50, 500):
        ms, peak = measure(ZRV, "ocr", path, "--pages", f"1-{count}")
        rows[f"1-{count}"] = {"ms": f"{ms:.0f}", "MB": f"{peak:.0f}"}
    print_table("pages", rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("what", choices=("gather", "compare", "growth", "barcodes"))
    parser.add_argument("path", type=Path)
    parser.add_argument("--pages", type=int, default=10, help="of each file; default: %(default)s")
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    if options.what == "compare":
        compare(options.path, options.pages, options.misses)
    else:
        {"gather": gather, "growth": growth, "barcodes": barcodes}[options.what](options.path)
