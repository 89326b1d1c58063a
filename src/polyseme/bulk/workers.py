"""Runs a task on batches, in this process or on this machine's cores."""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from itertools import chain, count, islice
from typing import Any

from polyseme.errors import PolysemeError

Task = Callable[[Any], Any]

# For fewer batches, the model's own threads finish before new processes would.
_WORTH_A_POOL = 12
# Batches in flight for each worker: enough to keep it busy, and a bound on memory.
AHEAD = 3
_BATCHES_A_TRIM = 8

_task: Task


def run_locally(task: Task, batches: Iterable[Any], jobs: int | None) -> Iterator[Any]:
    """The task's result for each batch, in order, from `jobs` processes or one for each core."""
    batches = iter(batches)
    first = list(islice(batches, 0 if jobs == 1 else _WORTH_A_POOL))
    jobs = 1 if len(first) < _WORTH_A_POOL else jobs or _cores()
    if jobs == 1:
        yield from map(task, chain(first, batches))
    else:
        yield from _run_in_processes(task, chain(first, batches), jobs)


def in_order(
    submit: Callable[[Any], Any], batches: Iterable[Any], ahead: Callable[[], int]
) -> Iterator[Any]:
    """The results of futures in order, with no more than `ahead()` of them in flight."""
    pending: deque[Any] = deque()
    for place, batch in enumerate(batches):
        if place % 64 == 0:  # Workers come and go.
            limit = ahead()
        pending.append(submit(batch))
        while pending and (len(pending) >= limit or pending[0].done()):
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def _run_in_processes(task: Task, batches: Iterable[Any], jobs: int) -> Iterator[Any]:
    """This process is one of the `jobs`, which saves the memory of a whole interpreter."""
    import multiprocessing
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

    for library in ("OMP", "OPENBLAS", "MKL", "RAYON"):
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    pool = ProcessPoolExecutor(jobs - 1, multiprocessing.get_context("spawn"), _start, (task,))
    own = deepcopy(task)  # A copy runs as a worker's does, on one core.
    own_batches = count(1)
    sent: list[Future[Any]] = []

    def submit(batch: Any) -> Future[Any]:
        sent[:] = (future for future in sent if not future.done())
        if len(sent) < AHEAD * (jobs - 1):
            sent.append(_submit(pool, batch))
            return sent[-1]
        done: Future[Any] = Future()
        done.set_result(own(batch))
        if next(own_batches) % _BATCHES_A_TRIM == 0:
            _trim_heap()
        return done

    try:
        yield from in_order(submit, batches, lambda: 2 * AHEAD * jobs)
    except BrokenExecutor as error:
        raise PolysemeError("a worker was killed, perhaps for memory; try fewer --jobs") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _trim_heap() -> None:
    """Results that wait their turn leave holes, which glibc keeps unless it is asked."""
    if sys.platform == "linux":
        import ctypes

        if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
            trim(0)


def _cores() -> int:
    from joblib import cpu_count  # It knows a container's quota.

    return int(cpu_count())


def _submit(pool: Any, batch: Any) -> Any:
    """A submission can start a worker, which must not hear Ctrl-C even while it starts."""
    if not hasattr(signal, "pthread_sigmask"):
        return pool.submit(_work, batch)
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        return pool.submit(_work, batch)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start(task: Task) -> None:
    global _task
    _task = task
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _work(batch: Any) -> Any:
    return _task(batch)
