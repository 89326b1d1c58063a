"""Runs a task on batches on a Dask cluster."""

import os
from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError
from functools import partial
from typing import Any

from polyseme.bulk.workers import AHEAD, Task, in_order
from polyseme.errors import MissingExtraError, PolysemeError

_CONNECT_SECONDS, _WORKER_SECONDS = 15, 120


def run_on_dask(task: Task, batches: Iterable[Any], address: str) -> Iterator[Any]:
    """The task's result for each batch, in order. Dask gives a lost worker's batches to others."""
    try:
        import dask
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise MissingExtraError("--scheduler", "dask") from error

    dask.config.set({"distributed.admin.large-graph-warning-threshold": "2GB"})
    try:
        client: Any = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise PolysemeError(f"no Dask scheduler answers at {address}; check the address") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError as error:
            raise PolysemeError(
                f"the scheduler has no workers; run: dask worker {address}"
            ) from error
        # Sent once, and as a computation, which unlike scattered data survives its worker.
        shared = client.submit(partial(_identity, task), key=f"polyseme-{os.urandom(8).hex()}")
        try:
            yield from in_order(
                # In a partial, Dask does not search the batch for keys.
                lambda batch: client.submit(partial(_apply, batch), shared, pure=False),
                batches,
                lambda: AHEAD * max(client.scheduler_info(0)["total_threads"], 1),
            )
        except (KilledWorker, CancelledError) as error:
            raise PolysemeError(f"the cluster gave up ({error}); see its logs") from error


def _identity(task: Task) -> Task:
    return task


def _apply(batch: Any, task: Task) -> Any:
    return task(batch)
