"""The `apple-fm` engine: Apple's on-device model, through the `fm` command of macOS 27."""

import re
import shutil

from PIL.Image import Image

from ..config import Config
from ..errors import UnavailableError
from ..messages import Message, Option
from ..system.children import Finished, private_file, run
from ..system.deadlines import Deadline
from .contract import Reading, Request
from .models.questions import Answer, as_argument, encode, prompt_for, reading_of

# The other model that `fm` offers, `pcc`, runs on Apple's servers.
MODEL = "system"

_UNLICENSED = 69
_MODEL_OFF = re.compile(r"unavailable|not ?(available|enabled|ready|eligible)", re.IGNORECASE)


def check(config: Config) -> str:
    program = _program()
    done = run([program, "available", "--model", MODEL], Deadline(10))
    _require_model(done)
    if done.status or _MODEL_OFF.search(done.output.partition("\n")[0]):
        raise _model_off(done)
    return f"the {MODEL} model, through {program}"


def read(image: Image, request: Request) -> Reading:
    command = [_program(), "respond", "--model", MODEL, "--no-stream", "--greedy"]
    picture = encode(image, request.jpeg_quality)
    prompt = as_argument(prompt_for(request))
    with private_file(picture.file_name, picture.data) as path:
        done = run(
            [*command, "--image", path, "--text", prompt, "--tool", "ocr"],
            request.time_limit("apple-fm", request.config.engines.apple_fm.timeout_ms),
        )
    _require_model(done)
    if not done.status:
        answer = Answer(text=done.output, model=MODEL)
    elif "guardrail" in done.complaint.lower():
        answer = Answer(text=done.complaint, ending="refused")
    else:
        raise done.failure(Message("try a smaller ", Option("region"), " or a shorter prompt"))
    return reading_of(answer, request, asked="apple-fm")


def _program() -> str:
    if program := shutil.which("fm"):
        return program
    raise UnavailableError(
        "apple-fm unavailable: there is no `fm` command; it needs macOS 27 with Apple Intelligence"
    )


def _require_model(done: Finished) -> None:
    if done.status == _UNLICENSED:
        raise UnavailableError(
            "apple-fm unavailable: its licence is not accepted yet; run `sudo fm license`"
        )
    if done.status and _MODEL_OFF.search(done.complaint):
        raise _model_off(done)


def _model_off(done: Finished) -> UnavailableError:
    return UnavailableError(
        f"apple-fm unavailable: {done.complaint}; turn on Apple Intelligence in System Settings"
    )
