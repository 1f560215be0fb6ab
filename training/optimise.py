"""The loop that trains each network: seeded, and resumed from its last round."""

import time
from collections.abc import Callable, Iterable
from pathlib import Path
from random import Random
from typing import Any

import torch
from torch import distributed, nn

LEARNING_RATE = 3.2e-3


class Network(nn.Module):
    learning_rate = LEARNING_RATE  # At its peak.

    def losses(self, batch: Any) -> dict[str, torch.Tensor]:
        """The named parts of the loss."""
        raise NotImplementedError


def layer(given: int, made: int, stride: int) -> nn.Module:
    convolution = nn.Conv2d(given, made, 3, stride, 1, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(made), nn.ReLU(inplace=True))


def at_half_precision() -> torch.autocast:
    """Where the processor multiplies such numbers itself, which is some three times as fast."""
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())


def fit(
    model: Network,
    checkpoint: Path,
    rounds: int,
    batches_of: Callable[[Random, float], Iterable[Any]],
    seed: int,
) -> None:
    """`batches_of` makes one round's batches, and is told what share of the rounds is done."""
    torch.set_flush_denormal(True)
    parts = [model, *_optimisers(model)]
    done = 0
    if checkpoint.exists():
        done, states = torch.load(checkpoint)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    model.train()
    for number in range(done, rounds):
        started, totals = time.process_time(), {}
        random = Random(f"{seed}/{checkpoint.stem}/{number}" + "+" * rank())
        torch.manual_seed(random.getrandbits(32))
        batches = list(batches_of(random, number / rounds))
        for step, batch in enumerate(batches):
            losses = model.losses(batch)
            model.zero_grad()
            sum(losses.values()).backward()
            nn.utils.clip_grad_norm_(model.parameters(), 2.0)
            rate = model.learning_rate * _share_of_rate(number + step / len(batches), rounds)
            for optimiser in parts[1:]:
                optimiser.param_groups[0]["lr"] = rate
                optimiser.step()
            for name, loss in losses.items():
                totals[name] = totals.get(name, 0) + loss.item() / len(batches)
        _average_over_processes(model)
        if rank():
            continue
        torch.save(
            (number + 1, [part.state_dict() for part in parts]), checkpoint.with_suffix(".new")
        )
        checkpoint.with_suffix(".new").replace(checkpoint)
        report = "  ".join(f"{name} {total:.4f}" for name, total in totals.items())
        took = time.process_time() - started
        print(f"{checkpoint.stem} {number + 1}/{rounds}  {took:.1f} s  {report}", flush=True)
    model.eval()


def rank() -> int:
    """Under `torchrun`, each process has rounds of its own. The first one saves the work."""
    return distributed.get_rank() if distributed.is_initialized() else 0


@torch.no_grad()
def _average_over_processes(model: nn.Module) -> None:
    for parameter in model.parameters() if distributed.is_initialized() else ():
        total = parameter.detach().contiguous()
        distributed.all_reduce(total)
        parameter.copy_(total / distributed.get_world_size())


def _share_of_rate(rounds_done: float, rounds: int) -> float:
    """A short warm-up, a plateau, then a straight fall over the last 70%."""
    return min(rounds_done / 2 + 0.02, 1, (1 - rounds_done / rounds) / 0.7 + 0.005)


class Muon(torch.optim.Optimizer):
    """Momentum with orthogonalised updates. Unlike PyTorch's, it can work in float32."""

    def __init__(self, matrices: list[nn.Parameter], lr: float, weight_decay: float) -> None:
        super().__init__(matrices, {"lr": lr, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        for weight in group["params"]:
            momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
            momentum.lerp_(weight.grad, 0.07)
            with at_half_precision():
                update = _orthogonal(weight.grad.lerp(momentum, 0.93).flatten(1))
            weight.mul_(1 - group["lr"] * group["weight_decay"])
            scale = 0.2 * max(update.shape) ** 0.5  # The size of an AdamW step.
            weight.add_(update.reshape(weight.shape), alpha=-group["lr"] * scale)


def _orthogonal(matrix: torch.Tensor) -> torch.Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):  # Newton-Schulz, with the coefficients that Muon's authors published.
        gram = matrix @ matrix.T
        matrix = torch.addmm(
            matrix, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), matrix, beta=3.4445
        )
    return matrix


def _optimisers(model: nn.Module) -> list[torch.optim.Optimizer]:
    """Muon for the hidden layers' matrices, and AdamW for the rest."""
    matrices, others = [], []
    for name, parameter in model.named_parameters():
        is_hidden = parameter.ndim > 1 and not any(
            part in name for part in ("first", "last", "mix")
        )
        (matrices if is_hidden else others).append(parameter)
    adam = torch.optim.AdamW(
        others, LEARNING_RATE, betas=(0.9, 0.98), weight_decay=0.005, fused=True
    )
    return [Muon(matrices, LEARNING_RATE, weight_decay=0.04), adam]
