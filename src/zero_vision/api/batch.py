"""Reading many files, each on a core of its own."""

from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from ..config import load_config
from ..engines import choose_engine
from ..errors import ZeroVisionError

T = TypeVar("T")

_MOST_AT_ONCE = 8  # Each holds a decoded picture.


def reading_ahead(
    paths: Sequence[str], engine: str | None, read: Callable[[str, int | None], T]
) -> Generator[Callable[[], T]]:
    """For each path in turn, a call that gives its result or raises its error.

    `read` is given a path and the threads that it may use. One image spends much of its time in
    steps that take a single core, so several side by side keep the cores busier.
    """
    cores = _cores_for(engine) if len(paths) > 1 else 1
    if cores == 1:
        yield from (partial(read, path, None) for path in paths)
        return
    workers = min(cores, len(paths), _MOST_AT_ONCE)
    pool = ThreadPoolExecutor(workers, thread_name_prefix="zero-vision batch")
    running: deque[Future[T]] = deque()
    try:
        for path in paths:
            running.append(pool.submit(read, path, cores // workers))
            if len(running) > 2 * workers:
                yield running.popleft().result
        yield from (future.result for future in running)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _cores_for(engine: str | None) -> int:
    """Other engines are programs and models that take one request at a time, or bill for each."""
    try:
        config = load_config()
        if not choose_engine(engine, config).in_process:
            return 1
    except ZeroVisionError:  # Each file's own read reports it.
        return 1
    from ..engines.screen.threads import thread_count

    return thread_count(config)
