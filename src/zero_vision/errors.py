"""Every failure the library raises. A message is one line: the cause, then the remedy."""

from collections.abc import Collection

from .messages import Message


class ZeroVisionError(Exception):
    """The root of all failures. `code` names the cause; `exit_code` is the command's status."""

    code = "FAILED"
    exit_code = 4

    def __init__(self, message: str, code: str | None = None) -> None:
        super().__init__(message)
        if code is not None:
            self.code = code

    @property
    def message(self) -> Message:
        """The text of `str(error)`, with the options that it names."""
        text = self.args[0] if self.args else ""
        return text if isinstance(text, Message) else Message(str(self))


class UsageError(ZeroVisionError):
    """The request is wrong or ambiguous."""

    code = "INVALID_ARGS"
    exit_code = 1


class ConfigError(UsageError):
    """The config file, or a setting in the environment, is wrong."""

    code = "INVALID_CONFIG"


class InputMissingError(ZeroVisionError):
    """There is no such file, browser, tab or element, or the clipboard is empty."""

    code = "FS_NOT_FOUND"
    exit_code = 2


class UnavailableError(ZeroVisionError):
    """An engine, key, set of weights, program or display is missing."""

    code = "UNAVAILABLE"
    exit_code = 3


class UnreadableError(ZeroVisionError):
    """The input is damaged or over a limit, or the reader failed on it."""

    code = "UNREADABLE"
    exit_code = 4


class UnsupportedVideoError(ZeroVisionError):
    """The file holds no video that can be decoded."""

    code = "UNSUPPORTED_VIDEO"
    exit_code = 5


def require_choice(name: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise UsageError(f"unknown {name} {value!r}; use one of {', '.join(choices)}")
