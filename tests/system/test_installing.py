import shlex
import sys

import pytest

from zero_vision.system import installing


@pytest.mark.parametrize("python", ["/opt/env/bin/python", "/Users/a b/env/bin/python"])
@pytest.mark.parametrize("has_pip", [True, False])
def test_the_command_names_this_python_and_an_installer_that_exists(monkeypatch, python, has_pip):
    monkeypatch.setattr(sys, "executable", python)
    monkeypatch.setattr(installing, "find_spec", lambda _: has_pip or None)
    command = installing.install_command("openai")
    words = shlex.split(command)
    assert python in words and words[-1] == "openai" and not command.startswith('"')
    assert (words[0] == "uv") is not has_pip
