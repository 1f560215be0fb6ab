"""Chromium for tests under Wine, which cannot run it: the Linux side lends one to each caller.

A caller sends a line of JSON, gets the port and path back, and has the browser until it hangs up.
"""

import json
import os
import threading
from contextlib import contextmanager
from socketserver import StreamRequestHandler, ThreadingTCPServer

from chromium import LENDER, running_chromium


class _Loan(StreamRequestHandler):
    def handle(self):
        flags, port = json.loads(self.rfile.readline())
        with running_chromium(*flags, port=port) as browser:
            self.wfile.write(json.dumps([browser.port, browser.path]).encode() + b"\n")
            self.rfile.read()


@contextmanager
def lending():
    """Gives the variables that lead the tests here."""
    assert LENDER not in os.environ
    with ThreadingTCPServer(("127.0.0.1", 0), _Loan) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield {LENDER: str(server.server_address[1])}
        finally:
            server.shutdown()
