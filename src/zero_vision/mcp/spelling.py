"""The options in errors and warnings, as a model knows them from the tools."""

from ..messages import Message, Option
from ..results import camel

_SPELLINGS = {
    "tab": "`targetId`",
    "tabs": "peek_tabs",
    "since": "`changes`",
    "a11y": "peek_a11y",
    # These are given to `zrv mcp` by the user.
    "port": "--port",
    "host": "--host",
}


def for_model(message: str) -> str:
    return Message(message).spelled(_spell)


def _spell(option: Option) -> str:
    return _SPELLINGS.get(option.name) or f"`{camel(option.name)}`"
