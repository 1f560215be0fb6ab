"""Networks, read back from their ONNX files so that they can be trained further."""

from collections.abc import Iterator
from pathlib import Path

import onnx
import torch
from torch import nn

from .detector.network import Detector
from .recogniser.network import Recogniser

# The exporter numbers some matrices in place of naming them, so they go by the node that uses them.
_MATRIX_OF_NODE = {
    "/locator/project/MatMul_quant": "locator.project.weight",
    "/widen/MatMul_quant": "classifier.widen.weight",
    "/last_traits/MatMul_quant": "classifier.last_traits.weight",
}


def restore_recogniser(model: Recogniser, folder: Path) -> None:
    state = {
        name: values
        for file in ("locator.onnx", "classifier.onnx")
        for name, values in _parameters_of(onnx.load(folder / file).graph)
    }
    # The file holds each class's sum of its parts. Any parts with those sums will do.
    parts = torch.linalg.pinv(model.classifier.membership) @ state.pop("weights")
    model.load_state_dict(state | {"classifier.last_parts": parts})


def _parameters_of(graph: onnx.GraphProto) -> Iterator[tuple[str, torch.Tensor]]:
    stored = _tensors_of(graph)
    for node in graph.node:
        if node.op_type == "MatMulInteger":
            name = node.input[1].removesuffix("_quantized")
            steps, zero, scale = (
                stored.pop(f"{name}_{part}") for part in ("quantized", "zero_point", "scale")
            )
            name = _MATRIX_OF_NODE.get(node.name, name.removesuffix("_Transposed"))
            yield name, ((steps - zero) * scale).T
    yield from stored.items()


@torch.no_grad()
def restore_detector(model: Detector, folder: Path) -> None:
    """The file has each norm folded into its convolution, so the norms are taken out."""
    graph = onnx.load(folder / "detector.onnx").graph
    stored = _tensors_of(graph)
    model.set_filters(stored["filters"][:, 0].unflatten(2, (-1, 3)).permute(0, 3, 1, 2))
    model.last.load_state_dict({k: stored[f"detector.last.{k}"] for k in ("weight", "bias")})
    for node in graph.node:
        if node.op_type == "QLinearConv":
            name = node.name.split("/")[-2]
            given_scale, _, steps, scale, zero, _, _, bias = map(stored.get, node.input[1:])
            convolution = model.get_submodule(name)
            convolution.weight.copy_(
                (steps - zero[:, None, None, None]) * scale[:, None, None, None]
            )
            convolution.bias = nn.Parameter(bias * given_scale * scale)
    for name, module in list(model.named_modules()):
        if isinstance(module, nn.BatchNorm2d):
            model.set_submodule(name, nn.Identity())


def _tensors_of(graph: onnx.GraphProto) -> dict[str, torch.Tensor]:
    return {
        tensor.name: torch.tensor(onnx.numpy_helper.to_array(tensor), dtype=torch.float32)
        for tensor in graph.initializer
    }
