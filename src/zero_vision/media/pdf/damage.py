"""Whether a page's content is whole. PDFium draws as much as it can decode, and says nothing."""

import re
import zlib
from collections.abc import Iterator
from typing import Any

from .pdfium import call
from .syntax import Saved, Stream, plain_name

_MOST_PAGES = 40
_CHUNK = 1 << 14  # Compressed bytes, which inflate to 16 MB at most.
_DRAWN = re.compile(rb"(/[^\s/<>()[\]]+)\s+Do\b")
_FONT = re.compile(rb"(/[^\s/<>()[\]]+)\s+[-+.\d]+\s+Tf\b")
_PARTS_OF_A_FONT = [
    *([key] for key in (b"/ToUnicode", b"/Encoding", b"/CIDToGIDMap")),
    *([b"/FontDescriptor", key] for key in (b"/FontFile", b"/FontFile2", b"/FontFile3")),
]
_FLUSHED = b"\0\0\xff\xff"
_HOLE = bytes(64)


class _DamagedError(Exception):
    pass


class Inspector:
    """Copies pages to a file of their own, in which their streams can be found."""

    def __init__(self, file_size: int, count: int) -> None:
        self._share, self._count = file_size / count, count
        self._at_once = 1
        self._copy: Saved | None = None
        self._pages: dict[int, Any] = {}
        self._seen: set[int] = set()  # The identities of values of the copy.
        self._whole: set[int] = set()  # The checksums of streams.

    def is_damaged(self, document: int, number: int, *, is_blank: bool) -> bool:
        if number not in self._pages:
            self._take(document, number)
        copy, page = self._copy, self._pages.get(number)
        if not copy or not page:
            return False
        # The copy has no content if any of its parts is lost.
        streams = [each for each in copy.listed(page, b"/Contents") if isinstance(each, Stream)]
        try:
            self._test(copy, streams, copy.get(page, b"/Resources"))
        except _DamagedError:
            self._seen.clear()
            return True
        return not streams and not is_blank

    def _take(self, document: int, first: int) -> None:
        """Where pages share their fonts and pictures, many cost little more than one."""
        self._copy, self._pages, self._seen = None, {}, set()
        for last in dict.fromkeys([min(first + self._at_once - 1, self._count), first]):
            new = call.FPDF_CreateNewDocument()
            try:
                if not call.FPDF_ImportPages(new, document, b"%d-%d" % (first, last), 0):
                    continue
                self._copy = copy = Saved(new)
            finally:
                call.FPDF_CloseDocument(new)
            kids = copy.get(copy.trailer, b"/Root", b"/Pages", b"/Kids") or []
            self._pages = dict(enumerate(kids, first))
            if last == first:
                self._at_once = max(1, min(int(copy.size / self._share), _MOST_PAGES))
            return

    def _test(self, copy: Saved, streams: list[Stream], resources: Any) -> None:
        """Those of a page, and of all that it draws."""
        waiting = [(streams, resources)]
        while waiting:
            streams, resources = waiting.pop()
            content = b" ".join(b"".join(_decoded(copy, stream)) for stream in streams)
            if _HOLE in content.strip(b"\0 \r\n") and b"BI" not in content:
                raise _DamagedError  # A lost block of a disk, where nothing is compressed.
            for font in self._used(copy, _FONT.findall(content), copy.get(resources, b"/Font")):
                for own in (font, *copy.listed(font, b"/DescendantFonts")):
                    for keys in _PARTS_OF_A_FONT:
                        self._test_whole(copy, copy.get(own, *keys))
            names = _DRAWN.findall(content) if b"Do" in content else []
            for drawn in self._used(copy, names, copy.get(resources, b"/XObject")):
                if isinstance(drawn, Stream) and copy.get(drawn, b"/Subtype") == b"/Form":
                    waiting.append(([drawn], copy.get(drawn, b"/Resources") or resources))
                else:
                    self._test_whole(copy, drawn)

    def _used(self, copy: Saved, names: list[bytes], named: Any) -> Iterator[Any]:
        """The resources with these names, but for those that have been seen."""
        for name in set(names) if isinstance(named, dict) else ():
            resource = copy.get(named, plain_name(name))
            if resource and id(resource) not in self._seen:
                self._seen.add(id(resource))
                yield resource

    def _test_whole(self, copy: Saved, stream: Any) -> None:
        """A font or a logo is in every copy, and is decoded once."""
        if isinstance(stream, Stream) and (key := zlib.crc32(stream.data)) not in self._whole:
            for _ in _decoded(copy, stream):
                pass
            self._whole.add(key)


def _decoded(copy: Saved, stream: Stream) -> Iterator[bytes]:
    """In pieces. There are none if it has a filter that is not known here."""
    data, filters = bytes(stream.data), copy.listed(stream, b"/Filter")
    while filters and filters[0] in (b"/ASCII85Decode", b"/A85"):
        data, filters = _from_base_85(data), filters[1:]
    if not filters:
        yield data
    elif filters[0] in (b"/FlateDecode", b"/Fl"):
        yield from _inflated(data)
    elif (
        filters[0] in (b"/DCTDecode", b"/DCT")
        and b"\xff\xd9" not in data.rpartition(b"\xff\xda")[2]
    ):
        raise _DamagedError  # A JPEG's last scan has no end.


def _from_base_85(data: bytes) -> bytes:
    from base64 import a85decode

    try:
        return a85decode(data.partition(b"~")[0], ignorechars=b" \t\n\r\f\0")
    except ValueError:
        raise _DamagedError from None


def _inflated(data: bytes) -> Iterator[bytes]:
    """Some programs leave out the checksum, or flush the data and never close it."""
    inflater, checksum = zlib.decompressobj(-zlib.MAX_WBITS), 1
    for start in range(2, len(data), _CHUNK):
        try:
            piece = inflater.decompress(data[start : start + _CHUNK])
        except zlib.error:
            raise _DamagedError from None
        checksum = zlib.adler32(piece, checksum)
        yield piece
        if inflater.eof:
            stated = (inflater.unused_data + data[start + _CHUNK : start + _CHUNK + 4])[:4]
            if len(stated) == 4 and int.from_bytes(stated) != checksum:
                raise _DamagedError
            return
    if len(data) > 2 and not data.rstrip(b"\r\n").endswith(_FLUSHED):
        raise _DamagedError
