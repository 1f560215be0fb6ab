"""What a tool is: what a model is told, and the check of what it sends."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import msgspec

from ...engines import ENGINES
from ...errors import UsageError
from ...text.safe import one_line
from ..arguments import Arguments
from ..calls import Call
from ..service import Service

_KEEP_ENGINE = "Omit unless asked to describe"


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    arguments: type[Arguments]
    run: Callable[[Service, Any, Call], str]
    engines: tuple[str, ...] = tuple(ENGINES)

    @cached_property
    def schema(self) -> dict[str, Any]:
        whole = msgspec.json.schema(self.arguments)["$defs"][self.arguments.__name__]
        fields = {name: _plain(field) for name, field in whole["properties"].items()}
        if "engine" in fields:
            fields["engine"] |= {"enum": list(self.engines), "description": _KEEP_ENGINE}
        shared = len(Arguments.__struct_fields__)
        names = list(fields)
        return {
            "type": "object",
            "properties": {name: fields[name] for name in names[shared:] + names[:shared]},
            **({"required": whole["required"]} if whole["required"] else {}),
            "additionalProperties": False,
        }

    def parse(self, given: Mapping[str, Any]) -> Arguments:
        known = self.schema["properties"]
        # Some models fill in every argument, and leave blank those that they do not mean.
        given = {name: value for name, value in given.items() if value not in (None, "", [])}
        for name, value in given.items():
            if name not in known:
                raise UsageError(
                    f"{self.name} has no argument {one_line(name, 40)!r}; use {', '.join(known)}"
                )
            if type(value) is int and known[name]["type"] == "string":
                given[name] = str(value)  # An order's number to find, or a PIN for a password.
        try:
            return msgspec.convert(given, self.arguments, strict=False)
        except msgspec.ValidationError as error:
            raise UsageError(self._explain(str(error))) from None

    def _explain(self, complaint: str) -> str:
        cause, _, where = complaint.rpartition(" - at `$.")
        if not cause:
            needed = " and ".join(f"`{name}`" for name in self.schema["required"])
            return f"{self.name} needs {needed}; give an absolute path"
        name = re.split(r"\W", where)[0]
        field = self.schema["properties"][name]
        hint = f" ({field['description']})" if "description" in field else ""
        choices = ", ".join(field.get("enum", ()))
        remedy = f"use one of {choices}" if choices else f"correct it{hint} or leave it out"
        return f"`{name}`: {one_line(cause.replace(' | null', ''), 100)}; {remedy}"


def _plain(field: dict[str, Any]) -> dict[str, Any]:
    """One type for each argument, as some model APIs refuse unions. The others stay accepted."""
    while "anyOf" in field:
        field = field.pop("anyOf")[0] | field
    if not field.get("default"):
        field.pop("default", None)
    if field.get("minimum") == 0:
        del field["minimum"]
    return {"type": "string", **field}
