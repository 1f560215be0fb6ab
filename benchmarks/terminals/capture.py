"""Run a program in tmux, show it in a terminal on a virtual display, and save pixels and text."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from .looks import TERMINALS, Look
from .programs import NOUNS, PROGRAMS

PACKAGES = Path(__file__).with_name("debian-packages.txt")
TITLE = "ready-to-capture"
TMUX_CONFIG = f"""
set -g status off
set -g default-terminal tmux-256color
set -g set-titles on
set -g set-titles-string {TITLE}
"""
PATIENCE_S = 60


class CaptureError(Exception):
    pass


def output(*command, env=None):
    return subprocess.run(command, capture_output=True, env=env, check=False).stdout


def check_packages():
    query = "dpkg-query", "--show", "--showformat=${db:Status-Status}"
    try:
        missing = [p for p in PACKAGES.read_text().split() if output(*query, p) != b"installed"]
    except FileNotFoundError:
        raise CaptureError("capturing needs Debian or a system derived from it") from None
    if missing:
        raise CaptureError(f"packages are missing: sudo apt-get install {' '.join(missing)}")


def wait_for(what, probe):
    """The probe's result, once it is true and has stayed the same for a moment."""
    deadline, last = time.monotonic() + PATIENCE_S, None
    while time.monotonic() < deadline:
        if (now := probe()) and now == last:
            return now
        last = now
        time.sleep(0.3)
    raise CaptureError(f"gave up after {PATIENCE_S} s of waiting for {what}")


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def virtual_display():
    screen = "-screen", "0", "2400x1600x24", "-dpi", "96", "-noreset", "-nolisten", "tcp"
    with running(["Xvfb", "-displayfd", "1", *screen], stdout=subprocess.PIPE) as server:
        if not (number := server.stdout.readline().decode().strip()):
            raise CaptureError("Xvfb did not start")
        yield f":{number}"


def environment(home, display):
    """None of the user's settings, and a fixed author and date, so that commit ids repeat."""
    git = {"NAME": "dev", "EMAIL": "dev@example.com", "DATE": "2024-01-01T00:00:00Z"}
    return {
        "HOME": str(home),
        "DISPLAY": display,
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath]),
        "LANG": "C.UTF-8",
        "SHELL": "/bin/sh",
        "PAGER": "cat",
        "NO_AT_BRIDGE": "1",
        "DBUS_SESSION_BUS_ADDRESS": "disabled:",
        "GSETTINGS_BACKEND": "memory",
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        **{f"GIT_{who}_{key}": git[key] for who in ("AUTHOR", "COMMITTER") for key in git},
    }


class Tmux:
    """A tmux server of our own, with one shell in it."""

    def __init__(self, home, env):
        self.env, config = env, home / "tmux.conf"
        config.write_text(TMUX_CONFIG)
        self.command = ["tmux", "-u", "-S", str(home / "tmux.socket"), "-f", str(config)]

    def __call__(self, *arguments):
        return output(*self.command, *arguments, env=self.env).decode()

    def screen(self):
        return self("capture-pane", "-p").rstrip("\n") + "\n"

    def run(self, line, folder, look):
        prompt = rf"\[\e[1;32m\]dev@{look.terminal}\[\e[0m\]:\[\e[1;34m\]\w\[\e[0m\]$ "
        size = "-x", str(look.columns), "-y", str(look.rows)
        shell = "env", f"PS1={prompt}", "HISTFILE=", "bash", "--norc"
        self("new-session", "-d", "-c", str(folder), *size, *shell)
        at_prompt = f"~/{folder.name}$\n"
        first = wait_for("the prompt", lambda: (s := self.screen()).endswith(at_prompt) and s)
        self("send-keys", "-l", f"{line}\n")

        def finished():
            screen = self.screen()
            if self("display-message", "-p", "#{alternate_on}").strip() == "1":
                return screen.strip() and screen  # A full-screen program has drawn itself.
            return screen != first and screen.endswith(at_prompt) and screen

        return wait_for(line, finished)


def photograph(tmux, look, env):
    with running(look.command([*tmux.command, "attach"]), env=env):
        # The title comes through the same pipe as the screen, so the terminal has caught up.
        search = "xdotool", "search", "--onlyvisible", "--name", TITLE
        window = wait_for(f"the {look.terminal} window", lambda: output(*search, env=env)).strip()
        shot = "maim", "--hidecursor", "--quality", "1", "--window", window
        picture = wait_for("a still picture", lambda: output(*shot, env=env))
        size = tmux("list-clients", "-F", "#{client_width}x#{client_height}").strip()
        if size != f"{look.columns}x{look.rows}":
            raise CaptureError(f"{look} opened with {size} cells")
        return picture, tmux.screen()


def capture(program, look, random, display):
    """A PNG of the terminal, and the text of its cells."""
    with TemporaryDirectory() as name:
        home = Path(name)
        folder, env = home / random.choice(NOUNS), environment(home, display)
        folder.mkdir()
        tmux = Tmux(home, env)
        try:
            before = tmux.run(program(folder, random), folder, look)
            picture, after = photograph(tmux, look, env)
        finally:
            tmux("kill-server")
    if before != after:
        raise CaptureError(f"the screen of {program.__name__} changed while it was captured")
    return picture, after


def capture_all(folder, each, seed):
    check_packages()
    folder.mkdir(parents=True, exist_ok=True)
    with virtual_display() as display:
        for program in PROGRAMS:
            for number in range(each):
                random = Random(f"{seed}/{program.__name__}/{number}")
                look = Look.drawn(TERMINALS[number % len(TERMINALS)], random)
                picture, text = capture(program, look, random, display)
                name = f"terminal-{program.__name__}-{number}-{look.name}"
                (folder / f"{name}.png").write_bytes(picture)
                (folder / f"{name}.txt").write_text(text, "utf-8")
                print(name, file=sys.stderr)
