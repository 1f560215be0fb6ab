"""Pictures and PDFs that Chromium draws for a test."""

import base64
import io
from html import escape

import pytest
from chromium import running_chromium
from PIL import Image

STYLE = """
body { margin: 24px; font: 16px/1.5 'Open Sans', 'Noto Sans CJK SC'; color: #202124 }
pre { font: 15px/1.3 Hack; margin: 0 } td, th { padding: 4px 18px; text-align: left }
"""


class Screen:
    """Draws markup in Chromium."""

    def __init__(self, browser):
        self.browser, self.tab = browser, browser.open("about:blank")

    def _show(self, body, width=900, height=500, scale=1):
        view = {"width": width, "height": height, "deviceScaleFactor": scale, "mobile": False}
        self.browser.call("Emulation.setDeviceMetricsOverride", self.tab, **view)
        html = f"<!doctype html><style>{STYLE}</style>{body}"
        self.browser.call("Page.setDocumentContent", self.tab, frameId=self.tab, html=html)

    def shot(self, body, **view):
        self._show(body, **view)
        data = self.browser.call("Page.captureScreenshot", self.tab)["data"]
        return Image.open(io.BytesIO(base64.b64decode(data))).convert("RGB")

    def terminal(self, text, font="15px/1.2 Hack", **view):
        style = f"body {{ background: #14161a; color: #ddd }} pre {{ font: {font} }}"
        return self.shot(f"<style>{style}</style><pre>{escape(text)}</pre>", **view)

    def pdf(self, body):
        self._show(body)
        return base64.b64decode(self.browser.call("Page.printToPDF", self.tab)["data"])


@pytest.fixture(scope="session")
def screen():
    with running_chromium() as browser:
        yield Screen(browser)


@pytest.fixture(scope="session")
def notice(screen):
    """A picture that says "Order 4471 has shipped"."""
    return screen.shot("Order 4471 has shipped", width=320, height=72)
