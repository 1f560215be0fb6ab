"""PDFs written out operator by operator, for what no printer can be asked to make."""

import zlib

FONTS = {"H": "Helvetica", "B": "Helvetica-Bold", "T": "Times-Roman", "C": "Courier"}


def text(words, x=72, y=700, font="H", size=12):
    return f"BT /{font} {size} Tf {x} {y} Td ({words}) Tj ET\n"


def stream(content, keys=""):
    data = zlib.compress(content if isinstance(content, bytes) else content.encode("latin-1"))
    return raw_stream(data, f"{keys} /Filter/FlateDecode")


def raw_stream(data, keys=""):
    head = f"<<{keys} /Length {len(data)}>> stream\n"
    return head.encode() + data + b"\nendstream"


def picture(image):
    size = f"/Width {image.width} /Height {image.height}"
    keys = f"/Subtype/Image {size} /ColorSpace/DeviceGray /BitsPerComponent 8"
    return stream(image.convert("L").tobytes(), keys)


def pdf(*contents, objects=(), resources="", fonts="", page="", catalog="", inherited=False):
    """One letter-size page for each content. `objects` are numbered from 3.

    With `inherited`, the pages have their resources from their parent.
    """
    named = "".join(
        f"/{key} <</Type/Font/Subtype/Type1/BaseFont/{name}/Encoding/WinAnsiEncoding>>"
        for key, name in FONTS.items()
    )
    first = 3 + len(objects)
    kids = " ".join(f"{first + 2 * at} 0 R" for at in range(len(contents)))
    listed = f"/Resources <</Font <<{named}{fonts}>> {resources}>>"
    shared = f"/MediaBox[0 0 612 792]{listed * inherited}"
    parts = [
        f"<</Type/Catalog /Pages 2 0 R {catalog}>>",
        f"<</Type/Pages /Kids[{kids}] /Count {len(contents)} {shared}>>",
        *objects,
    ]
    for content in contents:
        own = f"{listed * (not inherited)} /Contents {len(parts) + 2} 0 R"
        parts += [f"<</Type/Page /Parent 2 0 R {own} {page}>>", stream(content)]
    data, table = b"%PDF-1.7\n", f"xref\n0 {len(parts) + 1}\n0000000000 65535 f \n"
    for number, part in enumerate(parts, 1):
        table += f"{len(data):010} 00000 n \n"
        body = part if isinstance(part, bytes) else part.encode()
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    end = f"trailer <</Root 1 0 R /Size {len(parts) + 1}>>\nstartxref\n{len(data)}\n%%EOF"
    return data + (table + end).encode()


def table(rows, lefts=(72, 150, 330, 420), top=700):
    """A ruled table. A cell is a string, with a line break where it wraps."""
    content = f"{lefts[0]} {top} m {lefts[-1]} {top} l S\n"
    for row in rows:
        bottom = top - 8 - 14 * max(cell.count("\n") + 1 for cell in row)
        for left, cell in zip(lefts, row, strict=False):
            for at, line in enumerate(cell.splitlines()):
                content += text(line, left + 4, top - 15 - 14 * at, size=11)
        content += f"{lefts[0]} {bottom} m {lefts[-1]} {bottom} l S\n"
        content += "".join(f"{x} {top} m {x} {bottom} l S\n" for x in lefts)
        top = bottom
    return content
