"""Spreading calls over the cores."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from itertools import chain, islice
from typing import TypeVar

from ...config import Config

Item = TypeVar("Item")
Result = TypeVar("Result")


def thread_count(config: Config) -> int:
    if config.threads:
        return config.threads
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def spread(work: Callable[[Item], Result], items: Iterable[Item], threads: int) -> Iterator[Result]:
    """In order. Only a few items are taken ahead, so memory stays flat and Ctrl-C is quick."""
    rest = iter(items)
    first = list(islice(rest, 2))
    if threads == 1 or len(first) < 2:
        yield from map(work, chain(first, rest))
        return
    running: deque[Future[Result]] = deque()
    for item in chain(first, rest):
        running.append(_pool(threads).submit(work, item))
        if len(running) > threads + 1:
            yield running.popleft().result()
    while running:
        yield running.popleft().result()


@cache
def _pool(threads: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(threads, thread_name_prefix="zero-vision")


if hasattr(os, "register_at_fork"):  # A forked child has none of the pool's threads.
    os.register_at_fork(after_in_child=_pool.cache_clear)
