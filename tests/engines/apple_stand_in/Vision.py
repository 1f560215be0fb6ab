"""The part of PyObjC's Vision that zero-vision calls. The picture's width picks a failure."""

import json
import os
import struct
import time
from types import SimpleNamespace

FAILS, CRASHES, HANGS, BARE_FALSE, BLANK = 101, 102, 103, 104, 105

_broken = False


class _Object:
    @classmethod
    def alloc(cls):
        return cls()


class VNRecognizeTextRequest(_Object):
    def init(self):
        self.settings, self.found = {}, None
        return self

    def __getattr__(self, name):
        setters = "Revision RecognitionLevel UsesLanguageCorrection RecognitionLanguages"
        if name[3:-1] not in (
            *setters.split(),
            "AutomaticallyDetectsLanguage",
            "MinimumTextHeight",
        ):
            raise AttributeError(name)
        return lambda value: self.settings.update({name[3:-1]: value})

    def supportedRecognitionLanguagesAndReturnError_(self, _):
        accurate = ["ja-JP", "zh-Hans", "zh-Hant"] if self.settings["RecognitionLevel"] == 0 else []
        return ["en-US", "de-DE", *accurate], None

    def results(self):
        return self.found


class VNImageRequestHandler(_Object):
    def initWithData_options_(self, png, _):
        self.width = struct.unpack(">I", png[16:20])[0]
        return self

    def performRequests_error_(self, requests, _):
        global _broken
        (request,) = requests
        with open(os.environ["VISION_LOG"], "a") as log:  # noqa: PTH123
            print(json.dumps({**request.settings, "pid": os.getpid()}), file=log)
        os.write(1, b"Unable to find a valid E5\n")
        _broken = _broken or self.width == FAILS
        if _broken:
            return False, "e5rt error 13"
        if self.width == CRASHES:
            os._exit(139)
        if self.width == HANGS:
            time.sleep(120)
        request.found = [] if self.width == BLANK else [_observation("HELLO ZEROVISION")]
        return self.width != BARE_FALSE


def _observation(text):
    box = SimpleNamespace(
        origin=SimpleNamespace(x=0.05, y=0.6), size=SimpleNamespace(width=0.45, height=0.2)
    )
    return SimpleNamespace(
        topCandidates_=lambda _: [SimpleNamespace(string=lambda: text)],
        confidence=lambda: 0.5,
        boundingBox=lambda: box,
    )
