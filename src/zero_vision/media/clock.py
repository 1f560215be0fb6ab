"""A recording's times, where those that FFmpeg gives would hide a loss."""

import struct

from .ffmpeg import av
from .source import open_regular

_JITTER_SECONDS = 0.2
_ASF_PROPERTIES = bytes.fromhex("a1dcab8c47a9cf118ee400c00c205365")
_ASF_TIMES = struct.Struct("<48xQ8xQI")  # Length in 100 ns, lead-in in ms, and flags.
_ASF_HEADER_BYTES = 1 << 20


def asf_duration(path: str) -> float | None:
    """What a WMV's header states. FFmpeg discards that if the file is cut off."""
    with open_regular(path) as file:
        properties = file.read(_ASF_HEADER_BYTES).partition(_ASF_PROPERTIES)[2]
    if len(properties) < _ASF_TIMES.size:
        return None
    length, lead_in, flags = _ASF_TIMES.unpack_from(properties)
    is_live = flags & 1
    return None if is_live else max(length / 1e7 - lead_in / 1e3, 0) or None


class Clock:
    """Keeps running where a DVD's times, or those of joined recordings, start again."""

    def __init__(self) -> None:
        self._ahead = 0  # Of the file's own times, in ticks.
        self._next: int | None = None

    def restarts_at(self, packet: "av.Packet[av.stream.Stream]") -> bool:
        """Give it each packet of one stream. It moves their times to follow the earlier ones."""
        late = 0
        if packet.dts is not None:
            if self._next is not None:
                late = self._next - packet.dts - self._ahead
                late = late if late * float(packet.time_base or 0) > _JITTER_SECONDS else 0
            self._ahead += late
            packet.dts += self._ahead
            self._next = packet.dts + (packet.duration or 0)
        if packet.pts is not None:
            packet.pts += self._ahead
        return bool(late)
