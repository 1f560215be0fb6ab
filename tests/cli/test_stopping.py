"""A signal ends the command, even in native code that would run for hours."""

import signal
import subprocess
import sys

import pytest
from support import CASES, ZRV, zrv

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")

SCRIPT = """
import hashlib, threading, time
from zero_vision.cli.stopping import stopping_on_signals

def endless():
    threading.Timer(0.3, print, ["busy"], {{"flush": True}}).start()
    hashlib.pbkdf2_hmac("sha512", b"", b"", 2**31 - 1, 6400)

with stopping_on_signals():
    try:
        {work}
    finally:
        print("cleaned up", flush=True)
"""


def stopped(command, number):
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline()
            process.send_signal(number)
            output, errors = process.communicate(timeout=60)
        finally:
            process.kill()
    assert process.returncode == 130 and b"Traceback" not in errors
    return output


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_in_the_middle_of_a_native_call(number):
    stopped([sys.executable, "-c", SCRIPT.format(work="endless()")], number)


def test_another_thread_is_not_waited_for_but_the_cleaning_is():
    work = "threading.Thread(target=endless).start(); time.sleep(600)"
    assert b"cleaned up" in stopped(
        [sys.executable, "-c", SCRIPT.format(work=work)], signal.SIGTERM
    )


def test_a_batch():
    files = [CASES / "images" / "code-braces.png", *[CASES / "images" / "tall-30000px.png"] * 50]
    assert stopped([ZRV, "ocr", *files], signal.SIGINT).count(b"==>") < 50


@pytest.mark.parametrize("module", ["onnxruntime", "numpy"])
@pytest.mark.parametrize("wrapper", ["ImportError", "RuntimeError"])
def test_an_interrupted_import_is_not_taken_for_a_broken_install(tmp_path, module, wrapper):
    (tmp_path / f"{module}.py").write_text(f"raise {wrapper}('failed') from KeyboardInterrupt()")
    image = CASES / "images" / "code-braces.png"
    done = zrv("ocr", image, image, env={"PYTHONPATH": str(tmp_path)})
    assert (done.returncode, done.stderr) == (130, "")


def test_an_interruption_while_pictures_are_compared_is_no_crash():
    script = """
import signal, numpy
from zero_vision.engines.ink_cache import is_same_ink

ink = numpy.zeros((12, 64), numpy.uint8)
signal.signal(signal.SIGALRM, signal.default_int_handler)
for _ in range(2000):
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.0001)
        while True:
            is_same_ink(ink, ink)
    except KeyboardInterrupt:
        pass
"""
    assert subprocess.run([sys.executable, "-c", script], timeout=60).returncode == 0
