"""`zrv ocr` as a process: its streams, its exit codes and bad input."""

import json
import os
import shutil
import signal
import struct
import subprocess
import sys
import zlib

import pytest
from support import CASES, ZRV, zrv

PATH = CASES / "images" / "palette.png"
TEXT = PATH.with_suffix(".txt").read_text("utf-8")
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and files")


def png_that_claims(width, height):
    header = b"IHDR" + struct.pack(">II", width, height) + PATH.read_bytes()[24:29]
    checksum = struct.pack(">I", zlib.crc32(header))
    return PATH.read_bytes()[:12] + header + checksum + PATH.read_bytes()[33:]


def assert_refused(done, status, *words):
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (status, "", 1)
    assert all(word in done.stderr for word in words), done.stderr


def test_standard_input_is_a_file():
    assert zrv("ocr", "-", stdin=PATH.read_bytes()).stdout == TEXT


def test_a_video_on_standard_input_leaves_no_copy(tmp_path):
    video, scratch = CASES / "videos" / "rotated.mov", tmp_path / "scratch"
    scratch.mkdir()
    piped = zrv("ocr", "-", stdin=video.read_bytes(), env={"TMPDIR": str(scratch)})
    assert "Quarterly results" in piped.stdout and not list(scratch.iterdir())


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize(
    ("line", "status", "output"),
    [
        ('"$0" ocr "$1" >&-', 0, ""),
        ('"$0" ocr "$1" gone.png 2>&-', 2, TEXT),
        ('"$0" ocr gone.png "$1" 2>/dev/full', 2, TEXT),
        ('"$0" ocr - <&-', 4, ""),
        ('"$0" ocr "$1" >/dev/full', 4, ""),
        ('"$0" ocr --json --colour | true', 0, ""),
    ],
)
def test_a_closed_or_full_stream_is_no_crash(line, status, output):
    done = subprocess.run(["sh", "-c", line, ZRV, PATH], capture_output=True, text=True)
    assert done.returncode == status and done.stdout.endswith(output)
    assert done.stderr.count("\n") <= 1


@posix
@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        (["ocr", "gone.png", PATH], 2, "gone.png"),
        (["ocr", "--json", "gone.png"], 2, "gone.png"),
        (["ocr", "--json", "--colour"], 1, "--colour"),
        (["ocr", PATH, "--start", "1"], 0, "--start does not apply"),
    ],
)
def test_a_closed_pipe_hides_no_failure_or_warning(arguments, status, said):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([ZRV, *arguments], stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert done.returncode == status and said in done.stderr and done.stderr.count("\n") == 1


@pytest.mark.parametrize("arguments", [["ocr"], ["see"], ["diff", PATH], ["--since"]])
def test_an_empty_name_is_called_one(arguments):
    assert_refused(zrv(*arguments, ""), 2, "name is empty")


@pytest.mark.parametrize("name", ["two words.png", "résumé 写真.png", "-rf.png"])
def test_any_file_name_works(name, tmp_path):
    shutil.copy(PATH, tmp_path / name)
    result = json.loads(zrv("ocr", "--json", "--", name, cwd=tmp_path).stdout)
    assert (result["path"], result["text"]) == (name, TEXT.rstrip())


def test_output_is_utf_8_in_any_locale():
    path = CASES / "images" / "terminal-tree.png"
    ascii_only = {"LC_ALL": "C", "PYTHONIOENCODING": "ascii", "PYTHONUTF8": "0"}
    assert "└──" in zrv("ocr", path, env=ascii_only).stdout


def test_a_bad_file_in_a_batch_has_its_own_line(tmp_path):
    done = zrv("ocr", "--json", PATH, tmp_path / "gone.png", PATH)
    first, second, third = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 2 and first["text"] == third["text"] == TEXT.rstrip()
    assert set(first) == {"ok", "engine", "task", "path", "text", "blocks", "ms", "warnings"}
    assert set(second) == {"ok", "path", "error", "code"} and second["ok"] is False


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"<html>Sign in</html>", "is not an image"),
        (PATH.read_bytes()[:400], "cut off"),
        (PATH.read_bytes()[:20], "cut off"),
        (png_that_claims(12_000, 12_000), "120 million pixels"),
        (png_that_claims(90_000, 90_000), "120 million pixels"),
    ],
    ids=["empty", "html", "half", "header", "large", "huge"],
)
def test_a_bad_file_is_named_with_the_cause(content, cause, tmp_path):
    (tmp_path / "bad.png").write_bytes(content)
    assert_refused(zrv("ocr", tmp_path / "bad.png"), 4, "bad.png", cause)


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "big.png").open("wb") as file:
        file.write(PATH.read_bytes())
        file.truncate(200_000_001)
    assert_refused(zrv("ocr", tmp_path / "big.png"), 4, "200 MB")


@posix
def test_what_is_not_a_file_is_exit_2(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert_refused(zrv("ocr", tmp_path / "pipe"), 2, "pipe")
    assert_refused(zrv("ocr", tmp_path), 2, "folder")
    assert_refused(zrv("ocr", "no\x1b[31m\nfile"), 2, "no␛[31m file")


@pytest.mark.parametrize(
    "arguments",
    [[], [PATH, "--colour"], [PATH, "--region", "a,b"], [PATH, "--srt"], [PATH, "--clipboard"]],
    ids=["nothing", "flag", "region", "srt", "two-sources"],
)
def test_wrong_usage_is_exit_1(arguments):
    assert_refused(zrv("ocr", *arguments), 1)


def test_the_flag_beats_the_environment_which_beats_the_config(configure):
    configure({"engine": "cloud-vlm"})
    assert zrv("ocr", PATH).returncode == 3
    assert zrv("ocr", PATH, env={"ZEROVISION_ENGINE": "screen"}).stdout == TEXT
    named = zrv("ocr", PATH, "--engine", "screen", env={"ZEROVISION_ENGINE": "cloud-vlm"})
    assert named.stdout == TEXT


@posix
def test_it_needs_no_home_or_temporary_folder():
    nowhere = dict.fromkeys(["HOME", "TMPDIR", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"], os.devnull)
    done = zrv("ocr", PATH, env=nowhere)
    assert (done.returncode, done.stdout, done.stderr) == (0, TEXT, "")


@posix
@pytest.mark.parametrize(("how", "status"), [("close", 0), ("interrupt", 130)])
def test_a_batch_stops_quietly(how, status):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([ZRV, "ocr", "--json", *[PATH] * 3000], **pipes) as process:
        assert json.loads(process.stdout.readline())["ok"]
        process.stdout.close() if how == "close" else process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (status, b"")


@posix
def test_a_batch_shows_progress_on_a_terminal():
    ours, theirs = os.openpty()
    subprocess.run([ZRV, "ocr", PATH, PATH], stdout=subprocess.DEVNULL, stderr=theirs, check=True)
    assert b"2/2" in os.read(ours, 10_000)
    os.close(ours), os.close(theirs)


def test_a_missing_page_names_its_file():
    assert_refused(zrv("ocr", PATH, "--pages", "2"), 1, f"{PATH}: there is no page 2")


def test_a_file_or_an_address_in_the_wrong_place_is_shown_the_way():
    address = "http://127.0.0.1/logo.png"
    assert_refused(zrv(PATH), 1, "put `ocr` before it")
    assert_refused(zrv(address), 1, "put --url before it")
    assert_refused(zrv("ocr", address), 2, "read the address as a page")


def test_a_path_may_be_from_home_or_a_file_address(tmp_path):
    shutil.copy(PATH, shot := tmp_path / "größe #1.png")
    home = dict.fromkeys(["HOME", "USERPROFILE"], str(tmp_path))
    assert zrv("ocr", f"~/{shot.name}", env=home).stdout == TEXT
    assert zrv("ocr", shot.as_uri()).stdout == TEXT


def test_a_folder_that_is_named_tilde_is_not_home(tmp_path):
    (tmp_path / "~").mkdir()
    shutil.copy(PATH, tmp_path / "~" / "a.png")
    assert zrv("ocr", "~/a.png", cwd=tmp_path).stdout == TEXT


@pytest.mark.parametrize(
    ("flags", "warning"),
    [
        (
            ["--pages", "2", "--pages=1"],
            "--pages was given more than once; only the last one counts",
        ),
        (["--max-frames", "2"], "--max-frames does not apply to an image or a PDF"),
    ],
)
def test_an_option_that_is_dropped_is_named(flags, warning):
    done = zrv("ocr", PATH, "--lang", "en", "--lang", "de", *flags)
    assert (done.returncode, done.stdout, done.stderr) == (0, TEXT, f"zrv: {warning}\n")


def test_a_repeated_option_of_a_page_is_named():
    assert "--find was given more than once" in zrv("--tabs", "--find=a", "--find=b").stderr


def test_a_wrong_flag_points_to_its_own_commands_help():
    assert_refused(zrv("ocr", PATH, "--markdown"), 1, "see zrv ocr --help")


@posix
def test_a_heading_stays_on_one_line(tmp_path):
    shutil.copy(PATH, tmp_path / "two\nlines.png")
    assert zrv("ocr", ".", cwd=tmp_path).stdout.split("\n")[0].endswith("two lines.png <==")


@posix
def test_the_server_tells_a_person_what_it_waits_for():
    ours, theirs = os.openpty()
    with subprocess.Popen([ZRV, "mcp"], stdin=theirs, stderr=subprocess.PIPE) as process:
        said = process.stderr.readline()
        process.kill()
    os.close(ours), os.close(theirs)
    assert b"waiting for an MCP host" in said
