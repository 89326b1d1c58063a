"""The training loop, which resumes from its checkpoint."""

import logging
import random
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from torch import nn

from polyseme.files import replacing
from training.lessons import Lesson

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
FAST_BF16 = DEVICE.type == "cuda" or bool(torch.cpu.get_capabilities().get("avx512_bf16"))
_PIECES_A_BATCH = 640
_BATCHES_A_STEP = 2  # A batch holds windows of one length, so a step mixes several.
_HEAD_RATE = 4e-4
_SPARSE_RATE = 6e-3
_STEPS_A_CHECKPOINT = 150

log = logging.getLogger(__name__)


def batches(lessons: Sequence[Lesson], rng: random.Random) -> list[list[int]]:
    """The rows of the lessons, in shuffled batches that need little padding."""
    lengths = [len(lesson.window.pieces) for lesson in lessons]
    rows = sorted(range(len(lessons)), key=lambda row: (lengths[row], rng.random()))
    found = []
    while rows:
        size = _PIECES_A_BATCH // lengths[rows[-1]]
        found.append(rows[-size:])
        del rows[-size:]
    rng.shuffle(found)
    return found


def fit(network: nn.Module, order: list[list[int]], rate: float, checkpoint: Path) -> None:
    """One pass over `order`, with a short warm-up and linear decay. The network gives its loss."""
    steps = [order[at : at + _BATCHES_A_STEP] for at in range(0, len(order), _BATCHES_A_STEP)]
    optimisers = list(_optimisers(network, rate))
    parts: list[nn.Module | torch.optim.Optimizer] = [network, *optimisers]
    done = 0
    if checkpoint.exists():
        done, *states = torch.load(checkpoint, DEVICE)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    network.train()
    losses, started = [], time.monotonic()
    for step in range(done + 1, len(steps) + 1):
        torch.manual_seed(step)
        share = min(step / (0.04 * len(steps)), (len(steps) + 1 - step) / (0.96 * len(steps)), 1)
        with torch.autocast(DEVICE.type, torch.bfloat16, enabled=FAST_BF16):
            loss = network(steps[step - 1])
        loss.backward()
        nn.utils.clip_grad_norm_(optimisers[0].param_groups[0]["params"], 1.0)
        for optimiser in optimisers:
            for group in optimiser.param_groups:
                group["lr"] = group["peak"] * share
            optimiser.step()
            optimiser.zero_grad()
        losses.append(loss.item())
        if step % (_STEPS_A_CHECKPOINT // 3) == 0:
            mean, seconds = sum(losses) / len(losses), time.monotonic() - started
            log.info("step %d of %d: loss %.3f, %.0f s", step, len(steps), mean, seconds)
            losses.clear()
        if step % _STEPS_A_CHECKPOINT == 0 or step == len(steps):
            with replacing(checkpoint) as file:
                torch.save([step, *(part.state_dict() for part in parts)], file)
    network.eval()


def _optimisers(network: nn.Module, rate: float) -> Iterator[torch.optim.Optimizer]:
    body, head, sparse = [], [], []
    for name, module in network.named_modules():
        learnt = [p for p in module.parameters(recurse=False) if p.requires_grad]
        if getattr(module, "sparse", False):
            sparse += learnt
        elif "transformer" in name:
            body += learnt
        else:
            head += learnt
    groups = [{"params": body, "peak": rate}, {"params": head, "peak": _HEAD_RATE}]
    yield torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    if sparse:
        yield torch.optim.SparseAdam([{"params": sparse, "peak": _SPARSE_RATE}])
