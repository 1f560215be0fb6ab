"""Work that is spread over threads, of which the caller is one."""

import threading
from itertools import count, islice

import pytest

from zero_vision.engines.screen.threads import spread


@pytest.mark.parametrize("threads", [1, 2, 5])
@pytest.mark.parametrize("items", [0, 1, 2, 200])
def test_each_item_is_done_once_and_comes_back_in_order(threads, items):
    done = []
    results = list(spread(lambda n: done.append(n) or -n, range(items), threads))
    assert (results, sorted(done)) == ([-n for n in range(items)], list(range(items)))


def test_the_caller_works_beside_the_others():
    meeting = threading.Barrier(3, timeout=30)

    def meet(_):
        meeting.wait()
        return threading.current_thread()

    workers = set(spread(meet, range(3), 3))
    assert len(workers) == 3
    assert threading.current_thread() in workers


def test_only_a_few_items_are_taken_ahead():
    endless = count()
    assert list(islice(spread(abs, endless, 2), 10)) == list(range(10))
    assert next(endless) < 20


@pytest.mark.parametrize("bad", range(6))
def test_a_failure_reaches_the_caller_whichever_thread_meets_it(bad):
    with pytest.raises(ZeroDivisionError):
        list(spread(lambda n: 1 / (n - bad), range(6), 2))
