"""Teaching the shipped locator a few characters anew, while it keeps its other answers."""

import copy

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from zero_vision.engines.screen.recognition.strip import COLUMNS_PER_FRAME

from ..optimise import Network
from .crops import Batch
from .network import Locator, Recogniser, peaks_at

_STEPS = 64  # From zero to a row's largest weight, once it is exported.
_HOLD = 8  # How much an old answer counts, beside a label.


class Mender(Network):
    learning_rate = 1e-4

    def __init__(self, shipped: Recogniser, characters: str) -> None:
        super().__init__()
        self.locator: Locator = copy.deepcopy(shipped.locator)
        mended = Recogniser()
        mended.locator, mended.classifier = self.locator, shipped.classifier
        self._both = shipped.requires_grad_(False), mended  # In a tuple, they are not trained.
        self._codes = torch.tensor(list(map(ord, characters)))

    def _matrices(self) -> dict[str, torch.Tensor]:
        layers = self.locator.named_modules()
        return {f"{name}.weight": m.weight for name, m in layers if isinstance(m, nn.Linear)}

    def worth(self, batch: Batch) -> np.ndarray:
        """For each column. Doubtful lines move most easily, and some have already got worse."""
        before, now = (recogniser.errors(batch) for recogniser in self._both)
        worth, labels = before / 3 + 4 * (now - before - 0.02).clip(0), batch.labels
        places = labels.middles[np.isin(labels.codes, self._codes)].astype(int)
        worth[places.clip(0, len(worth) - 1)] = 10
        return worth

    def losses(self, batch: Batch) -> dict[str, torch.Tensor]:
        (shipped, _), strip = self._both, torch.from_numpy(batch.strip)[None]
        middles, widths, classes, traits, _, codes = map(torch.from_numpy, batch.labels)
        rounded = {name: _as_exported(weight) for name, weight in self._matrices().items()}
        logits, features = torch.func.functional_call(self.locator, rounded, strip)
        old_logits, old_features = shipped.locator(strip)

        is_named = functional.pad(torch.isin(codes.long(), self._codes), (1, 1))
        is_new = is_named[:-2] | is_named[1:-1] | is_named[2:]  # With its neighbours.
        columns = torch.arange(len(logits)) + 0.5
        offsets = (columns[:, None] - middles[is_new]).abs()
        is_taught = (offsets < widths[is_new] / 2 + 0.5).any(1)
        peaks = peaks_at(middles.float(), widths.float(), len(logits))
        wanted = torch.where(is_taught, peaks, old_logits.sigmoid())
        placing = _divergence(logits, wanted) * torch.where(is_taught, 1, _HOLD)

        places = middles + (0.08 * widths + 0.4) * torch.randn(len(middles)).clamp(-2, 2)
        unlabelled = (old_logits.sigmoid() > 0.05) & ~is_taught & (peaks < 1e-3)
        frames = (torch.cat([places, columns[unlabelled]]) / COLUMNS_PER_FRAME).long()
        frames = frames.clamp(0, len(features) - 1)
        named, described = shipped.classifier(features[frames])
        old_named, old_described = shipped.classifier(old_features[frames])
        names, looks, (new,) = old_named.softmax(1), old_described.sigmoid(), is_new.nonzero().T
        names[new] = functional.one_hot(classes[new], names.shape[1]).float()
        looks[new, 0] = torch.where(traits[new, 0] < 0, looks[new, 0], traits[new, 0].float())
        naming = functional.kl_div(named.log_softmax(1), names, reduction="none").sum(1)
        naming = 4 * torch.log1p(naming.clamp(min=0) / 4) + _divergence(described, looks).sum(1)
        shares = torch.full((len(frames),), float(_HOLD)).index_fill(0, new, 1)
        count = len(middles) + 1
        return {"class": (naming * shares).sum() / count, "place": placing.sum() / count}


def _as_exported(weight: torch.Tensor) -> torch.Tensor:
    """Rounded, though its slope is that of the exact one. Export would undo smaller changes."""
    step = weight.detach().abs().amax(1, keepdim=True) / _STEPS
    return weight + ((weight / step).round() * step - weight).detach()


def _divergence(logits: torch.Tensor, wanted: torch.Tensor) -> torch.Tensor:
    least = functional.binary_cross_entropy(wanted, wanted, reduction="none")
    return functional.binary_cross_entropy_with_logits(logits, wanted, reduction="none") - least
