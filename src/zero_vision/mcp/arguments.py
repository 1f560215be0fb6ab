"""The arguments that tools share. A field is named as the library's keyword, if there is one."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta

Count = Annotated[int, Meta(ge=0)]
Path = Annotated[str, Meta(description="Absolute path")]
Region = Annotated[tuple[int, ...], Meta(description="[x,y,w,h] in pixels from the top left")]
Prompt = Annotated[str, Meta(description="A question for a describing engine")]
Languages = Annotated[tuple[str, ...] | str, Meta(description="Tags such as de-DE")]


class Arguments(msgspec.Struct, frozen=True, kw_only=True, rename="camel"):
    """How the result is cut and written. These never change what is read."""

    offset: Count = 0
    max_chars: Count = 0
    json: bool = False

    def options(self, *without: str) -> dict[str, Any]:
        """The rest, as keywords for the library."""
        skipped = (*Arguments.__struct_fields__, *without)
        values = msgspec.structs.asdict(self).items()
        return {name: value for name, value in values if name not in skipped and value is not None}
