"""macOS, Wayland and Windows through stand-ins, and what is said when a tool is missing."""

import io
import os
import subprocess
import sys
import threading
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from engines.stand_ins import picture
from PIL import Image
from support import require, zrv

from zero_vision import InputMissingError, UnavailableError, UnreadableError
from zero_vision.cli.snap import command
from zero_vision.media import capture, clipboard
from zero_vision.media.ffmpeg import without_duplicate_class_notes

picture().save(_file := io.BytesIO(), "PNG")
PNG = _file.getvalue()
WRITES_PNG = f"open(args[-1], 'wb').write({PNG!r})"

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


@pytest.fixture
def system(monkeypatch):
    monkeypatch.setitem(sys.modules, "Quartz", None)  # On a Mac, it would ask the real system.

    def become(name):
        for module in (capture, clipboard):
            monkeypatch.setattr(module, "sys", SimpleNamespace(platform=name))

    return become


@pytest.fixture
def wayland(system, monkeypatch):
    system("linux")
    monkeypatch.setenv("WAYLAND_DISPLAY", "stand-in")


def snap(*flags):
    return CliRunner().invoke(command, list(map(str, flags)), catch_exceptions=False).exit_code


def test_macos_captures_to_a_file_and_copies_it(system, programs, scratch):
    system("darwin")
    programs.add("screencapture", WRITES_PNG)
    programs.add("osascript", "")
    assert snap() == 0
    assert programs.calls("screencapture")[0]["args"][:-1] == ["-i", "-x", "-t", "png"]
    (copied,) = programs.calls("osascript")
    assert list(copied["files"]) == copied["args"][-1:] and not list(scratch.iterdir())


def test_macos_escape_and_missing_permission(system, programs):
    system("darwin")
    programs.add("screencapture", "")
    assert snap() == 130
    programs.add("screencapture", "sys.exit('could not create image from display')")
    with pytest.raises(UnavailableError, match="Screen Recording"):
        snap()


def test_macos_captures_nothing_without_the_permission(system, programs, monkeypatch):
    system("darwin")
    programs.add("screencapture", WRITES_PNG)  # As it would, of the wallpaper.
    programs.add("osascript", "")
    allowed, asked = [], []
    quartz = SimpleNamespace(
        CGPreflightScreenCaptureAccess=lambda: bool(allowed),
        CGRequestScreenCaptureAccess=lambda: asked.append(True),
    )
    monkeypatch.setitem(sys.modules, "Quartz", quartz)
    with pytest.raises(UnavailableError, match="Screen Recording"):
        capture.find_picker()
    assert not asked, "doctor opens no dialog"
    with pytest.raises(UnavailableError, match="Screen Recording"):
        snap()
    assert asked and not programs.calls("screencapture")
    allowed.append(True)
    assert snap() == 0


def test_a_file_copied_in_finder_is_read_and_its_icon_never(system, programs, tmp_path):
    def copy(kinds):
        answers = {"info": kinds, "furl": str(path), "PNGf": f"«data PNGf{pixels.hex()}»"}
        programs.add("osascript", f"print(*(a for q, a in {answers!r}.items() if q in args[1]))")

    system("darwin")
    (path := tmp_path / "Capture d’écran 1.png").write_bytes(PNG)
    pixels = PNG + b"icon"
    copy("«class furl», 34, «class icns», 321866, «class PNGf», 9000")
    assert clipboard.read_clipboard_image() == PNG
    path.unlink()
    with pytest.raises(InputMissingError, match="écran"):
        clipboard.read_clipboard_image()
    copy("«class furl», 34, «class PNGf», 9000")  # From an app that keeps its files to itself.
    assert clipboard.read_clipboard_image() == pixels


def test_only_the_note_on_two_copies_of_ffmpeg_is_dropped(capfd):
    note = "objc[31417]: Class AVFFrameReceiver is implemented in both /av/a (0x1) and /cv2/a (0x2)"
    other = note.replace("AVFFrameReceiver", "NSView")
    with pytest.raises(ImportError), without_duplicate_class_notes():
        os.write(2, f"{note}\n{other}\n".encode())
        raise ImportError
    os.write(2, b"later\n")
    assert capfd.readouterr().err == f"{other}\nlater\n"


def test_the_macos_clipboard(system, programs):
    system("darwin")
    programs.add("osascript", f"print('«data PNGf{PNG.hex().upper()}»')")
    assert clipboard.read_clipboard_image() == PNG
    programs.add("osascript", "sys.exit('execution error: (-1700)')")
    with pytest.raises(InputMissingError):
        clipboard.read_clipboard_image()
    programs.add("pbcopy", "")
    clipboard.copy_text("größe")
    assert programs.calls("pbcopy")[0]["stdin"] == "größe".encode().hex()


def test_wayland_picks_with_slurp_and_grim(wayland, programs, tmp_path):
    programs.add("slurp", "print('10,20 300x40')")
    programs.add("grim", WRITES_PNG)
    programs.add("wl-copy", "")
    assert snap("--save", tmp_path / "out.jpg") == 0
    assert programs.calls("grim")[0]["args"][:2] == ["-g", "10,20 300x40"]
    assert programs.calls("wl-copy")[0]["stdin"] == PNG.hex()
    assert Image.open(tmp_path / "out.jpg").format == "JPEG"
    programs.add("slurp", "sys.exit('selection cancelled')")
    assert snap() == 130 and len(programs.calls("wl-copy")) == 1
    programs.add("slurp", "sys.exit('out of buffers')")
    with pytest.raises(UnreadableError, match="out of buffers"):
        snap()


@pytest.mark.parametrize(
    ("said", "kind"),
    [
        ("Nothing is copied", InputMissingError),
        ("Failed to connect to a Wayland server", UnavailableError),
        ("Broken pipe", UnreadableError),
    ],
)
def test_the_wayland_clipboard(wayland, programs, said, kind):
    programs.add("wl-paste", f"sys.stdout.buffer.write({PNG!r})")
    assert clipboard.read_clipboard_image() == PNG
    programs.add("wl-paste", f"sys.exit({said!r})")
    with pytest.raises(kind):
        clipboard.read_clipboard_image()


@pytest.fixture
def portal(wayland, monkeypatch, tmp_path):
    """A stand-in for the portal on a real, private bus. Gives a function that answers one call."""
    from jeepney import DBusAddress, HeaderFields, message_bus, new_method_return, new_signal
    from jeepney.io.blocking import open_dbus_connection

    settings = tmp_path / "bus.conf"
    settings.write_text(
        f"<busconfig><listen>unix:dir={tmp_path}</listen><policy context='default'>"
        "<allow send_destination='*'/><allow receive_sender='*'/><allow own='*'/>"
        "</policy></busconfig>"
    )
    daemon = [require("dbus-daemon"), f"--config-file={settings}", "--print-address"]

    def answer(bus, code, results):
        messages = iter(lambda: bus.receive(timeout=30), None)
        call = next(m for m in messages if m.header.fields.get(HeaderFields.member) == "Screenshot")
        assert call.body[1]["interactive"] == ("b", True)
        handle = f"/request/{call.body[1]['handle_token'][1]}"
        request = DBusAddress(handle, interface="org.freedesktop.portal.Request")
        bus.send(new_signal(request, "Response", "ua{sv}", (code, results)))
        bus.send(new_method_return(call, "o", (handle,)))

    with subprocess.Popen(daemon, stdout=subprocess.PIPE, text=True) as process:
        try:
            monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", process.stdout.readline().strip())
            with open_dbus_connection() as bus:
                bus.send_and_get_reply(message_bus.RequestName("org.freedesktop.portal.Desktop"))
                yield lambda *reply: threading.Thread(target=answer, args=(bus, *reply)).start()
        finally:
            process.terminate()


@on_linux
def test_the_portal_takes_over_where_slurp_cannot_work(portal, programs, tmp_path):
    (saved := tmp_path / "Screenshot from today.png").write_bytes(PNG)
    portal(0, {"uri": ("s", saved.as_uri())})
    assert capture.find_picker().pick() == PNG and not saved.exists()
    programs.add("slurp", 'sys.exit("compositor doesn\'t support zwlr_layer_shell_v1")')
    programs.add("grim")
    portal(1, {})
    assert capture.find_picker().pick() is None


@on_linux
def test_only_on_gnome_is_an_ending_with_no_picture_a_cancel(portal, programs, monkeypatch):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "ubuntu:GNOME")
    portal(2, {})
    assert capture.find_picker().pick() is None
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "KDE")
    portal(2, {})
    with pytest.raises(UnavailableError, match="no picture"):
        capture.find_picker().pick()


def test_a_full_temporary_folder_is_not_a_cancel(system, programs, monkeypatch):
    system("darwin")
    programs.add("screencapture", "open(args[-1], 'wb')")
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=0))
    with pytest.raises(UnreadableError, match="TMPDIR"):
        snap()


@pytest.mark.parametrize(("escape", "picked"), [(0, True), (1, False)])
def test_windows_waits_for_its_snipping_tool(system, monkeypatch, escape, picked):
    system("win32")
    opened = []
    monkeypatch.setattr("os.startfile", opened.append, raising=False)
    user32 = SimpleNamespace(
        GetClipboardSequenceNumber=iter([1, 1, 2, 3]).__next__, GetAsyncKeyState=lambda _: escape
    )
    monkeypatch.setattr("ctypes.windll", SimpleNamespace(user32=user32), raising=False)
    monkeypatch.setattr("PIL.ImageGrab.grabclipboard", iter([None, picture()]).__next__)
    image = capture.find_picker().pick()
    assert opened == ["ms-screenclip://capture/image?rectangle&user-agent=zero-vision"]
    assert (image and Image.open(io.BytesIO(image)).size) == ((480, 120) if picked else None)


def test_windows_reads_a_copied_file(system, monkeypatch, tmp_path):
    system("win32")
    (path := tmp_path / "shot.png").write_bytes(PNG)
    monkeypatch.setattr("PIL.ImageGrab.grabclipboard", lambda: [str(path)])
    assert clipboard.read_clipboard_image() == PNG


@on_linux
@pytest.mark.parametrize(
    ("arguments", "variable", "remedy"),
    [
        (["snap"], "NO_DISPLAY", "DISPLAY"),
        (["snap"], "DISPLAY", "apt install maim"),
        (["snap"], "WAYLAND_DISPLAY", "apt install slurp grim"),
        (["ocr", "--clipboard"], "DISPLAY", "apt install xclip"),
        (["ocr", "--clipboard"], "WAYLAND_DISPLAY", "apt install wl-clipboard"),
    ],
)
def test_a_missing_program_or_display_is_exit_3(programs, arguments, variable, remedy):
    done = zrv(*arguments, env={variable: "stand-in"})
    assert (done.returncode, done.stdout) == (3, "") and remedy in done.stderr


def test_nothing_is_picked_if_it_could_not_be_used(system, programs, monkeypatch, tmp_path):
    system("linux")
    monkeypatch.setenv("DISPLAY", "stand-in")
    programs.add("maim", "sys.exit('Error: Failed to open X display: stand-in')")
    programs.add("xclip", "")
    with pytest.raises(UnavailableError, match="tesseract"):
        snap("--ocr", "--engine", "tesseract")
    with pytest.raises(InputMissingError, match="folder"):
        snap("--save", tmp_path / "absent" / "out.png")
    assert not programs.calls("maim")
    with pytest.raises(UnavailableError, match="needs a display"):
        snap()
