"""`peek_a11y`: a page's accessibility tree."""

from typing import Annotated

from msgspec import Meta

from ...config import load_config
from ..calls import Call
from ..service import Service
from .peek_page import TabArguments, read_and_reply
from .tool import Tool


class TreeArguments(TabArguments, frozen=True, kw_only=True):
    verbose: Annotated[bool, Meta(description="Chrome's raw nodes")] = False


def run(service: Service, given: TreeArguments, call: Call) -> str:
    return read_and_reply(service, given, given.options() | {"format": "a11y"}, load_config(), call)


TOOL = Tool(
    "peek_a11y",
    "Choose this over peek_page to learn a page's controls: roles, names and states, as YAML.",
    TreeArguments,
    run,
)
