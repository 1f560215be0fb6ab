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

_AHEAD = 2  # Items for each thread.


def thread_count(config: Config) -> int:
    if config.threads:
        return config.threads
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def spread(work: Callable[[Item], Result], items: Iterable[Item], threads: int) -> Iterator[Result]:
    """In order. Only a few items are taken ahead, so memory stays flat and Ctrl-C is quick.

    The caller is one of the threads: where it would wait, it does an item that none has begun.
    """
    rest = iter(items)
    first = list(islice(rest, 2))
    if threads == 1 or len(first) < 2:
        yield from map(work, chain(first, rest))
        return
    ahead: deque[tuple[Item, Future[Result]]] = deque()

    def next_result() -> Result:
        for at in range(len(ahead)):
            if not ahead[0][1].done() and ahead[at][1].cancel():
                item, done = ahead[at][0], Future[Result]()
                done.set_result(work(item))
                ahead[at] = item, done
        return ahead.popleft()[1].result()

    for item in chain(first, rest):
        ahead.append((item, _pool(threads - 1).submit(work, item)))
        if len(ahead) > _AHEAD * threads:
            yield next_result()
    while ahead:
        yield next_result()


@cache
def _pool(threads: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(threads, thread_name_prefix="zero-vision")


if hasattr(os, "register_at_fork"):  # A forked child has none of the pool's threads.
    os.register_at_fork(after_in_child=_pool.cache_clear)
