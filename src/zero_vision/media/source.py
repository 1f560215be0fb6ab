"""Getting the bytes of an input, and knowing its kind from them."""

import errno
import os
import re
import shutil
import stat
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Literal

from ..errors import InputMissingError, UnreadableError

MAX_FILE_BYTES = 200_000_000
HEAD_BYTES = 1024

FileKind = Literal["image", "pdf", "video", "unknown"]

_IMAGE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0\0\0|II[*+]\0|MM\0[*+]|RIFF....WEBP"
    rb"|....ftyp(?:hei[cxms]|hev[cx]|mif1|msf1|avi[fs])",
    re.DOTALL,
)
# A HEIC sequence is a video track, and the image decoder would show only its cover.
_HEIC_SEQUENCE = re.compile(
    rb"....ftyp(?!(?:....){0,12}avi[fs])(?:msf1|hev[cxms]|(?:....){2,12}msf1.*moov)", re.DOTALL
)
# H.264, HEVC or MPEG video with no container.
_RAW_STREAM = re.compile(rb"\0\0\0?\x01(?:[\x06\x09\x27\x47\x67\xb0\xb3]|[\x40\x46\x4e]\x01)")
_VIDEO = re.compile(
    rb"....(?:ftyp|moov|mdat|wide|free)|\x1a\x45\xdf\xa3|RIFF....AVI |FLV\x01|OggS"
    rb"|G.{187}G.{187}G.{187}G|(?:....G.{187}){4}|\0\0\x01\xba|\x30\x26\xb2\x75\x8e\x66\xcf\x11"
    # The rest is known only so that it can be refused as a video.
    rb"|\.RMF\0|\x06\x0e\x2b\x34\x02|DKIF\0|YUV4MPEG2 |nut/multimedia|\x1f\x07\0[\x3f\xbf]"
    rb"|\xb7\xd8\0\x20\x37\x49|ID3|fLaC|RIFF....WAVE"
    rb"|#EXTM3U|ffconcat |v=0\r?\n|<\?xml[^>]*>\s*<MPD",
    re.DOTALL,
)


def kind_of(head: bytes) -> FileKind:
    if _IMAGE.match(head):
        return "video" if _HEIC_SEQUENCE.match(head[:HEAD_BYTES]) else "image"
    if _VIDEO.match(head) or is_raw_stream(head):
        return "video"
    return "pdf" if b"%PDF-" in head[:HEAD_BYTES] else "unknown"


def is_raw_stream(head: bytes) -> bool:
    return bool(_RAW_STREAM.match(head)) and not _VIDEO.match(head)


def locate(path: str | os.PathLike[str]) -> str:
    """The path itself, or if that is missing, the one file beside it whose name looks the same.

    macOS names a screenshot with a narrow space before AM or PM, and agents type a plain one.
    """
    given = os.fspath(path)
    folder, name = os.path.split(given)
    if os.path.lexists(given) or re.fullmatch(r"[\w.-]*", name, re.ASCII):
        return given
    alike, wanted = [], _as_seen(name)
    with suppress(OSError, ValueError):
        alike = [each for each in Path(folder).iterdir() if _as_seen(each.name) == wanted]
    if len(alike) > 1:
        raise InputMissingError(
            f"{given}: no such file, but {len(alike)} have names that look like it; rename one"
        )
    return str(alike[0]) if alike else given


def _as_seen(name: str) -> str:
    return re.sub("[\u00a0\u202f]", " ", unicodedata.normalize("NFC", name)).replace("’", "'")


def open_regular(path: str | os.PathLike[str]) -> BinaryIO:
    """Open a regular file. A pipe or a device is refused unopened, since opening can block."""
    try:
        found = Path(locate(path))
        mode = found.stat().st_mode
        if not stat.S_ISREG(mode):
            what = "a folder" if stat.S_ISDIR(mode) else "a pipe or device"
            raise InputMissingError(
                f"{path}: is {what}, not a regular file; name a file", "FS_NOT_REGULAR_FILE"
            )
        return found.open("rb")
    except (FileNotFoundError, NotADirectoryError, ValueError) as error:
        raise _no_such_file(path) from error
    except OSError as error:
        if error.errno == errno.EINVAL:  # Windows, of a name that no file can have.
            raise _no_such_file(path) from error
        raise UnreadableError(f"{path}: {error.strerror}; check the path's permissions") from error


def _no_such_file(path: str | os.PathLike[str]) -> InputMissingError:
    is_address = os.fspath(path).startswith(("http://", "https://"))
    remedy = "download it first, or read the address as a page" if is_address else "check the path"
    return InputMissingError(f"{path}: no such file; {remedy}")


def is_folder(path: str) -> bool:
    return os.path.isdir(path)  # noqa: PTH112  Path("") would be the current folder.


def is_video(path: str | os.PathLike[str]) -> bool:
    """Whether the file is a video, an animation, or a playlist that stands in for one."""
    with open_regular(path) as file:
        head = file.read(HEAD_BYTES)
        if head.startswith(b"GIF8"):
            from PIL import Image

            with suppress(Exception):  # The image reader will say what is wrong with it.
                return bool(getattr(Image.open(file), "is_animated", False))
    return kind_of(head) == "video" or (head[8:16] == b"WEBPVP8X" and bool(sum(head[20:21]) & 2))


def read_stream(stream: BinaryIO) -> bytes:
    """Enough of it to show whether it is over the limit."""
    return stream.read(MAX_FILE_BYTES + 1)


@contextmanager
def spooled(stream: BinaryIO) -> Iterator[bytes | str]:
    """A stream's bytes; or for a video, whose decoder must seek, the path of a private copy."""
    head = stream.read(HEAD_BYTES)
    if kind_of(head) != "video":
        yield head + read_stream(stream)
        return
    from ..system.children import private_folder

    with private_folder() as folder:
        with Path(folder, "stdin").open("wb") as copy:
            copy.write(head)
            shutil.copyfileobj(stream, copy)
        yield copy.name


def read_file(path: str | os.PathLike[str]) -> bytes:
    with open_regular(path) as file:
        check_size(os.fstat(file.fileno()).st_size, os.fspath(path))
        return file.read()


def check_size(size: int, name: str) -> None:
    if size > MAX_FILE_BYTES:
        raise UnreadableError(
            f"{name}: is over the limit of {MAX_FILE_BYTES // 10**6} MB; split or compress it",
            "TOO_LARGE",
        )
