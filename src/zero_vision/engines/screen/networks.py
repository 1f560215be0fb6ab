"""Running ONNX models: on ONNX Runtime, or on OpenCV under a Python that has no build of it."""

import re
import threading
from collections.abc import Callable, Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from ...errors import UnavailableError

Floats = NDArray[np.float32]
Network = Callable[[NDArray[Any]], Sequence[Floats]]

WEIGHTS = Path(__file__).with_name("weights")

_loading = threading.Lock()
# The `character` entry of a model's metadata, in protobuf: its key, then its length and value.
_CHARACTER_LIST = re.compile(rb"\n\tcharacter\x12([\x80-\xff]*[\0-\x7f])")


def load_network(path: Path, threads: int = 1) -> Network:
    with _loading:
        return _loaded(path, threads)


@cache
def _loaded(path: Path, threads: int) -> Network:
    try:
        return on_onnx_runtime(path, threads) if find_spec("onnxruntime") else on_opencv(path)
    except Exception as error:  # The runtimes' errors share no narrower base.
        if isinstance(error.__cause__, KeyboardInterrupt):  # An import wraps it in another error.
            raise error.__cause__ from None
        if isinstance(error, ImportError):
            raise UnavailableError(f"ONNX Runtime does not load ({error}); reinstall it") from error
        raise UnavailableError(f"{path}: is not a usable ONNX model; replace it") from error


def on_onnx_runtime(path: Path, threads: int) -> Network:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 4
    # Every input has another width, so a pool or a plan of buffers would only grow.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    name = session.get_inputs()[0].name
    return lambda given: session.run(None, {name: given})


def on_opencv(path: Path) -> Network:
    network = cv2.dnn.readNetFromONNX(np.fromfile(path, np.uint8))
    busy = threading.Lock()  # A network takes one input at a time, and spreads it over the cores.

    def run(given: NDArray[Any]) -> Sequence[Floats]:
        with busy:
            network.setInput(given)
            outputs = network.forward(network.getUnconnectedOutLayersNames())
            return [np.array(output, np.float32) for output in outputs]

    return run


@cache
def characters_of(path: Path) -> list[str]:
    """The characters that one of RapidOCR's recognisers lists."""
    model = path.read_bytes()
    if not (entry := _CHARACTER_LIST.search(model)):
        raise UnavailableError(f"{path}: lists no characters; use RapidOCR's build of it")
    length = sum((byte & 0x7F) << 7 * place for place, byte in enumerate(entry[1]))
    return model[entry.end() : entry.end() + length].decode().splitlines()
