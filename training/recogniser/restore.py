"""The recogniser, read back from its ONNX files so that it can be trained further."""

from collections.abc import Iterator
from pathlib import Path

import onnx
import torch

from .network import Recogniser

# The exporter numbers some matrices in place of naming them, so they go by the node that uses them.
_MATRIX_OF_NODE = {
    "/locator/project/MatMul_quant": "locator.project.weight",
    "/widen/MatMul_quant": "classifier.widen.weight",
    "/last_traits/MatMul_quant": "classifier.last_traits.weight",
}


def restore(model: Recogniser, folder: Path) -> None:
    state = {
        name: values
        for file in ("locator.onnx", "classifier.onnx")
        for name, values in _parameters_of(onnx.load(folder / file).graph)
    }
    # The file holds each class's sum of its parts. Any parts with those sums will do.
    parts = torch.linalg.pinv(model.classifier.membership) @ state.pop("weights")
    model.load_state_dict(state | {"classifier.last_parts": parts})


def _parameters_of(graph: onnx.GraphProto) -> Iterator[tuple[str, torch.Tensor]]:
    stored = {
        tensor.name: torch.tensor(onnx.numpy_helper.to_array(tensor), dtype=torch.float32)
        for tensor in graph.initializer
    }
    for node in graph.node:
        if node.op_type == "MatMulInteger":
            name = node.input[1].removesuffix("_quantized")
            steps, zero, scale = (
                stored.pop(f"{name}_{part}") for part in ("quantized", "zero_point", "scale")
            )
            name = _MATRIX_OF_NODE.get(node.name, name.removesuffix("_Transposed"))
            yield name, ((steps - zero) * scale).T
    yield from stored.items()
