"""Ending soon after Ctrl-C or SIGTERM, whatever is running."""

import os
import signal
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

INTERRUPTED = 130
_GRACE_SECONDS = 1.5


@contextmanager
def stopping_on_signals() -> Iterator[None]:
    """A signal first unwinds the stack, so that tabs close, children stop and files go.

    Python runs a handler only between calls to native code, and one such call can take minutes.
    But it writes to the wake-up socket at once, so a thread can end the process without it.
    """
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    ours, theirs = socket.socketpair()
    theirs.setblocking(False)
    earlier = signal.set_wakeup_fd(theirs.fileno())
    threading.Thread(target=_end_after_grace, args=(ours,), daemon=True).start()
    try:
        yield
    except KeyboardInterrupt:
        # Work on other threads cannot be stopped, and the interpreter would wait for it.
        if sum(not thread.daemon for thread in threading.enumerate()) > 1:
            os._exit(INTERRUPTED)
        raise
    finally:
        signal.set_wakeup_fd(earlier)
        theirs.close()


def _end_after_grace(signals: socket.socket) -> None:
    with signals:
        while number := signals.recv(1):
            if number[0] in (signal.SIGINT, signal.SIGTERM):
                time.sleep(_GRACE_SECONDS)
                os._exit(INTERRUPTED)
