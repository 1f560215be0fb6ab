"""What the server keeps between calls. Every call has its own thread."""

import hashlib
import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

from cachetools import LRUCache

from ..api.earlier_read import LastReads
from ..browser.link import Link
from ..config import Config, load_config
from ..document.options import check_address
from ..errors import ConfigError, ZeroVisionError
from . import replies
from .arguments import Arguments
from .paging import Window
from .pool import Pool

KEPT_RESULTS = 8

T = TypeVar("T")


class Service:
    def __init__(self, *, max_chars: int | None, port: int | None, host: str | None) -> None:
        check_address(port, host)
        self._cap, self.port, self.host = max_chars, port, host
        self.link, self.pool = Link(), Pool()
        self.last_reads = LastReads()
        self._results: LRUCache[Hashable, object] = LRUCache(KEPT_RESULTS)
        self._lock = threading.Lock()

    def close(self) -> None:
        self.pool.close()
        self.link.close()

    def failure(self, error: ZeroVisionError, in_json: bool) -> str:
        config = Config()
        with suppress(ConfigError):
            config = load_config()
        return replies.failure(error, self.window(Arguments(), config).cap, in_json)

    def window(self, given: Arguments, config: Config) -> Window:
        return Window(given.offset, given.max_chars, self._cap or config.mcp.max_chars, given.json)

    def continued(
        self,
        given: Arguments,
        source: str | bytes | None,
        options: dict[str, Any],
        read: Callable[[], T],
    ) -> T:
        """Offset 0 always reads afresh. A later piece is cut from the same result."""
        key = (type(given), _identity(source), tuple(options.items()))
        with self._lock:
            result = self._results.get(key) if given.offset else None
        result = result or read()
        with self._lock:
            self._results[key] = result
        return cast(T, result)


def _identity(source: str | bytes | None) -> Hashable:
    if isinstance(source, str):
        status = Path(source).stat()
        return source, status.st_size, status.st_mtime_ns
    return source and hashlib.sha256(source).digest()
