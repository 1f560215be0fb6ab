"""Writing the trained networks as the ONNX files that the engine runs."""

import copy
import warnings
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import onnx
import torch
from onnxruntime import quantization
from torch import nn
from torch.nn import functional

from zero_vision.engines.screen.detection.maps import STRIDE
from zero_vision.engines.screen.recognition.alphabet import JAMO_COUNTS
from zero_vision.engines.screen.recognition.controls import COLUMNS, ROWS
from zero_vision.engines.screen.recognition.strip import HEIGHT, SQUARE

from .controls.network import Controls
from .detector.network import Detector
from .hangul import Hangul
from .recogniser.network import FEATURES, Classifier, Locator, Recogniser

# Weights take 7 of their 8 bits, or sums would overflow on processors without VNNI.
_SEVEN_BITS = {"per_channel": True, "reduce_range": True}


class _OnBytes(nn.Module):
    """Takes a picture's rows of RGB bytes as they lie in memory, so that nothing is transposed."""

    def __init__(self, detector: Detector) -> None:
        super().__init__()
        self.detector = detector
        self.register_buffer(
            "filters", detector.filters().detach().permute(0, 2, 3, 1).flatten(2)[:, None]
        )

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        edges = functional.conv2d(rows.float(), self.filters, stride=(STRIDE, 3 * STRIDE))
        return self.detector.from_edges(edges)


class _Shares(nn.Module):
    def __init__(self, locator: Locator) -> None:
        super().__init__()
        self.locator = locator

    def forward(self, strip: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        logits, features = self.locator(strip)
        return logits.sigmoid(), features


class _Classes(nn.Module):
    def __init__(self, classifier: Classifier) -> None:
        super().__init__()
        self.classifier = classifier
        self.register_buffer("weights", classifier.class_weights().detach().T.contiguous())

    def forward(self, features: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        hidden = self.classifier.widen(features[None]).relu()
        logits = hidden @ self.weights + self.classifier.last_bias
        # Smaller probabilities would be denormal numbers, which processors are very slow with.
        classes = (logits - logits.amax(2, keepdim=True)).clamp(min=-30).softmax(2)
        return classes[0], self.classifier.last_traits(hidden)[0].sigmoid()


class _Letters(nn.Module):
    def __init__(self, hangul: Hangul) -> None:
        super().__init__()
        self.hangul = hangul

    def forward(self, squares: torch.Tensor) -> tuple[torch.Tensor, ...]:
        return tuple(logits.softmax(1) for logits in self.hangul(squares).split(JAMO_COUNTS, 1))


def export(model: Detector | Recogniser | Hangul | Controls, folder: Path) -> None:
    model = copy.deepcopy(model).eval().to(memory_format=torch.contiguous_format)
    if isinstance(model, Detector):
        rows = torch.zeros(1, 1, 66, 3 * 66, dtype=torch.uint8)
        _write(_OnBytes(model), rows, (2, 3), folder / "detector.onnx")
    elif isinstance(model, Hangul):
        _write(_Letters(model), torch.zeros(2, 2, SQUARE, SQUARE), (0,), folder / "hangul.onnx")
    elif isinstance(model, Controls):
        views = torch.zeros(2, 3, ROWS, COLUMNS)
        _write(nn.Sequential(model, nn.Softmax(1)), views, (0,), folder / "controls.onnx")
    else:
        _write(_Shares(model.locator), torch.zeros(1, 2, HEIGHT, 64), (3,), folder / "locator.onnx")
        _write(
            _Classes(model.classifier), torch.zeros(2, FEATURES), (0,), folder / "classifier.onnx"
        )
        for path in (folder / "locator.onnx", folder / "classifier.onnx"):
            quantization.quantize_dynamic(path, path, ["MatMul"], **_SEVEN_BITS)


class _Examples(quantization.CalibrationDataReader):
    def __init__(self, pictures: Iterable[np.ndarray]) -> None:
        self.inputs = ({"input": p.reshape(1, 1, len(p), -1)} for p in pictures)

    def get_next(self) -> dict[str, np.ndarray] | None:
        return next(self.inputs, None)


def quantise_detector(path: Path, pictures: Iterable[np.ndarray]) -> None:
    """It runs twice as fast in integers. The edge filters and the last layer need their floats."""
    names = [node.name for node in onnx.load(path).graph.node]
    quantization.quantize_static(
        path, path, _Examples(pictures), quantization.QuantFormat.QOperator,
        activation_type=quantization.QuantType.QUInt8,
        nodes_to_exclude=[*names[: names.index("/Sqrt") + 1], names[-1]],
        **_SEVEN_BITS,
    )  # fmt: skip


def _write(module: nn.Module, example: torch.Tensor, varying: tuple[int, ...], path: Path) -> None:
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        axes = {"input": {axis: f"axis{axis}" for axis in varying}}
        torch.onnx.export(
            module.eval(), (example,), path, input_names=["input"], dynamic_axes=axes,
            opset_version=17, dynamo=False,
        )  # fmt: skip
