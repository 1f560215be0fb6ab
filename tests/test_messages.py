"""An option stays an option on its way to a front end."""

import ast
import copy
import pickle
import re

import pytest
from support import ROOT

from zero_vision import Perception, UsageError, read_page
from zero_vision.cli.root import SUBCOMMANDS, zrv
from zero_vision.messages import Message, Option
from zero_vision.text.safe import one_line

SOURCE = ROOT / "src" / "zero_vision"
COMMANDS = [zrv, *(zrv.get_command(None, name) for name in SUBCOMMANDS)]
FLAGS = {flag for command in COMMANDS for option in command.params for flag in option.opts}
FLAGS.remove("--version")  # Advice may ask for that of another program.
ADVICE = Message("add ", Option("wait_ms"), " or ", Option("scroll"))


def spelled(message):
    return message.spelled(lambda option: option.name.upper())


def test_an_error_names_flags_and_carries_its_options():
    with pytest.raises(UsageError) as caught:
        read_page(fetch=True, wait_ms=1)
    error = pickle.loads(pickle.dumps(caught.value))
    assert str(error) == "--fetch and --wait-ms do not go together; drop one"
    assert spelled(error.message) == "FETCH and WAIT_MS do not go together; drop one"


def test_options_outlast_extending_copying_and_cutting():
    assert spelled(copy.deepcopy(Message("page 2: ", ADVICE))) == "page 2: add WAIT_MS or SCROLL"
    assert spelled(one_line(ADVICE, 21)) == "add WAIT_MS or --s…"


def test_the_json_form_holds_plain_strings():
    read = Perception(engine="screen", task="transcribe", text="", ms=0, warnings=(ADVICE,))
    (warning,) = read.to_dict()["warnings"]
    assert (type(warning), warning) == (str, "add --wait-ms or --scroll")


def library_nodes():
    for path in SOURCE.rglob("*.py"):
        if path.parent.name != "cli":
            nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
            docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
            yield from ((path.name, node) for node in nodes if node not in docstrings)


def test_no_sentence_outside_the_command_spells_a_flag():
    """A flag with no space beside it is an argument for another program."""
    spelled_out = [
        (name, node.value)
        for name, node in library_nodes()
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and " " in node.value
        if FLAGS & set(re.findall(r"(?<![\w-])--[\w-]+", node.value))
    ]
    assert spelled_out == []


def test_every_option_that_is_named_exists():
    named = {
        str(Option(node.args[0].value))
        for _, node in library_nodes()
        if isinstance(node, ast.Call) and ast.unparse(node).startswith("Option('")
    }
    assert "--force-ocr" in named and named <= FLAGS
