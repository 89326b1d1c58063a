"""The training loop, which resumes from its checkpoint."""

import logging
import os
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import torch
from torch import nn
from torch.utils.data import DataLoader

from polyseme.files import replacing
from training.batches import Batch

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
FAST_BF16 = DEVICE.type == "cuda" or bool(torch.cpu.get_capabilities().get("avx512_bf16"))
_WORKERS = min(os.process_cpu_count() or 1, 10) if DEVICE.type == "cuda" else 0
_HEAD_RATE = 5e-4
_SPARSE_RATE = 6e-3
_STEPS_A_REPORT = 100
_SECONDS_A_CHECKPOINT = 300

log = logging.getLogger(__name__)
torch.backends.cuda.enable_cudnn_sdp(False)  # It would plan anew for each shape of batch.


def fit(
    network: nn.Module, batch: Callable[[int], Batch], steps: int, rate: float, checkpoint: Path
) -> None:
    """A short warm-up and linear decay. The network gives its loss on each step's batch."""
    optimisers = list(_optimisers(network, rate))
    parts: list[nn.Module | torch.optim.Optimizer] = [network, *optimisers]
    done = 0
    if checkpoint.exists():
        done, *states = torch.load(checkpoint, DEVICE)
        for part, state in zip(parts, states, strict=False):
            part.load_state_dict(state)
    network.train()
    to_do: Any = range(done, steps)
    # Forked, so that the workers share the texts.
    workers = {"num_workers": _WORKERS, "multiprocessing_context": "fork"} if _WORKERS else {}
    batches = DataLoader(to_do, batch_size=None, collate_fn=batch, **workers)  # type: ignore[arg-type]
    losses, saved = [], time.monotonic()
    for step, given in enumerate(batches, done + 1):
        torch.manual_seed(step)
        share = min(step / (0.05 * steps), (steps + 1 - step) / (0.95 * steps), 1)
        with torch.autocast(DEVICE.type, torch.bfloat16, enabled=FAST_BF16):
            loss = network(given)
        loss.backward()
        nn.utils.clip_grad_norm_(optimisers[0].param_groups[0]["params"], 1.0)
        for optimiser in optimisers:
            for group in optimiser.param_groups:
                group["lr"] = group["peak"] * share
            optimiser.step()
            optimiser.zero_grad()
        losses.append(loss.detach())
        if step % _STEPS_A_REPORT == 0:
            log.info("step %d of %d: loss %.3f", step, steps, torch.stack(losses).mean())
            losses.clear()
        if step == steps or time.monotonic() - saved > _SECONDS_A_CHECKPOINT:
            needed = [network] if step == steps else parts
            with replacing(checkpoint) as file:
                torch.save([step, *(part.state_dict() for part in needed)], file)
            saved = time.monotonic()
    network.eval()


def _optimisers(network: nn.Module, rate: float) -> Iterator[torch.optim.Optimizer]:
    body, head, sparse = [], [], []
    for name, module in network.named_modules():
        learnt = list(module.parameters(recurse=False))
        if getattr(module, "sparse", False):
            sparse += learnt
        elif "transformer" in name:
            body += learnt
        else:
            head += learnt
    groups = [{"params": body, "peak": rate}, {"params": head, "peak": _HEAD_RATE}]
    yield torch.optim.AdamW(groups, betas=(0.9, 0.98), eps=1e-6, fused=True)
    if sparse:
        yield torch.optim.SparseAdam([{"params": sparse, "peak": _SPARSE_RATE}])
