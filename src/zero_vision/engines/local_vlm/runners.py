"""The programs that run weights, each in a child process that is told to stay offline."""

import json
from collections.abc import Callable
from importlib.util import find_spec

from ...errors import UnavailableError, ZeroVisionError
from ...results import Tokens
from ...system.children import Command, Finished, find_program, private_file, python_module, run
from ...system.deadlines import Deadline
from ...system.installing import install_command
from ..models.questions import Answer, Picture, as_argument
from .weights import Weights

MLX, LLAMA, TRANSFORMERS = "mlx_vlm.generate", "llama-mtmd-cli", "Transformers"

_OFFLINE = {
    "HF_HUB_OFFLINE": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "TRANSFORMERS_OFFLINE": "1",
    "LLAMA_OFFLINE": "1",
    "PYTHONIOENCODING": "utf-8",
}
_INSTALL = {
    MLX: f"on Apple silicon, run: {install_command('mlx-vlm')}",
    LLAMA: "install llama.cpp, for example with `brew install llama.cpp`",
    TRANSFORMERS: f"run: {install_command('transformers', 'torch')}",
}
# mlx-vlm also loads weights that were saved for Transformers.
_RUNNERS = {"gguf": [LLAMA], "mlx": [MLX], "transformers": [TRANSFORMERS, MLX]}


def find_runner(weights: Weights) -> tuple[str, Command]:
    """The name of the runner for these weights, and the command that starts it."""
    for runner in _RUNNERS[weights.kind]:
        if runner == TRANSFORMERS:
            if find_spec("transformers") and find_spec("torch"):
                return runner, python_module(f"{__package__}.transformers_child")
        elif program := find_program(runner):
            return runner, [program]
        elif runner == MLX and find_spec("mlx_vlm"):
            return runner, python_module(MLX)
    runner = _RUNNERS[weights.kind][0]
    raise UnavailableError(f"local-vlm needs {runner} to run {weights.path}; {_INSTALL[runner]}")


def generate(
    weights: Weights, picture: Picture, prompt: str, max_tokens: int, deadline: Deadline
) -> Answer:
    runner, command = find_runner(weights)

    def finish(arguments: Command, stdin: bytes | None = None) -> Finished:
        done = run([*command, *arguments], deadline, name=runner, stdin=stdin, env=_OFFLINE)
        if done.status:
            raise _failure(done, weights)
        return done

    ask = {TRANSFORMERS: _ask_transformers, LLAMA: _ask_llama, MLX: _ask_mlx}[runner]
    return ask(finish, weights, picture, prompt, max_tokens)


def _ask_transformers(
    finish: Callable[..., Finished], weights: Weights, picture: Picture, prompt: str, limit: int
) -> Answer:
    question = json.dumps({"prompt": prompt, "image": picture.base64})
    reply = json.loads(finish([weights.path, str(limit)], question.encode()).stdout)
    return Answer(
        text=reply["text"],
        ending="cut off" if reply["output"] >= limit else "complete",
        tokens=Tokens(reply["input"], reply["output"]),
    )


def _ask_llama(
    finish: Callable[..., Finished], weights: Weights, picture: Picture, prompt: str, limit: int
) -> Answer:
    # It expands backslash escapes in a prompt.
    question = ["-p", as_argument(prompt).replace("\\", "\\\\"), "-n", str(limit), "--temp", "0"]
    with private_file(picture.file_name, picture.data) as image:
        done = finish(
            ["-m", weights.path, "--mmproj", weights.projector, "--image", image, *question]
        )
    # It closes with two line breaks, and with a third if the model ended by itself.
    is_cut = len(done.stdout.strip()) >= limit and not done.output.endswith("\n\n\n")
    return Answer(text=done.output.lstrip(), ending="cut off" if is_cut else "complete")


def _ask_mlx(
    finish: Callable[..., Finished], weights: Weights, picture: Picture, prompt: str, limit: int
) -> Answer:
    question = ["--prompt", as_argument(prompt), "--max-tokens", str(limit), "--temperature", "0"]
    with private_file(picture.file_name, picture.data) as image:
        done = finish(["--model", weights.path, "--image", image, *question, "--no-verbose"])
    # It does not say why it stopped. A token is seldom under two bytes, on average.
    is_long = len(done.stdout) >= 2 * limit
    return Answer(text=done.output, ending="perhaps cut off" if is_long else "complete")


def _failure(done: Finished, weights: Weights) -> ZeroVisionError:
    if done.complaint.startswith(("ImportError", "ModuleNotFoundError")):
        return UnavailableError(
            f"{done.name} lacks a package that {weights.name} needs ({done.complaint}); "
            "install it where the runner is installed"
        )
    return done.failure(f"check that {weights.name} is a whole vision model that it can run")
