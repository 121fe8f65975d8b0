"""Carries a run's parts to an executor and back. Scheduling and retries are the executor's."""

from __future__ import annotations

import sys
from concurrent.futures import Executor, Future
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, Protocol

from . import _native
from ._watching import Observer

# The library counts its own stretches of work from 1.
WAITING = -1
TICK_SECONDS = 0.2


class VersionError(RuntimeError):
    """A worker has another version or build of the package, and so might give other rows."""


class Client(Protocol):
    """A `dask.distributed.Client`."""

    def get_executor(self, **kwargs: Any) -> Any: ...


def _own_version() -> str:
    return f"{sys.modules['gobang_scn'].__version__} (build {_native.BUILD})"


def work(version: str, request: bytes | None) -> bytes:
    """A worker's task. Every version must keep this name and signature, to be able to refuse."""
    if version != _own_version():
        raise VersionError(
            f"a worker has gobang_scn {_own_version()}, and the caller has {version}; "
            "install the same wheel on every machine"
        )
    return b"" if request is None else _native.answer(request, Observer(quiet=True))


def _as_executor(executor: Executor | Client) -> Executor:
    if hasattr(executor, "get_executor"):
        # A pure task's failure would be remembered, and returned to the next attempt.
        dask_executor: Executor = executor.get_executor(pure=False)
        return dask_executor
    if not hasattr(executor, "submit"):
        raise TypeError(
            "executor is a Dask client or a concurrent.futures executor, "
            f"and not {type(executor).__name__}"
        )
    return executor


def spread(
    executor: Executor | Client,
    inputs: _native._Inputs,
    settings: _native._Settings,
    folder: Path,
    is_temporary: bool,
    observer: Observer,
) -> _native.Saved:
    executor = _as_executor(executor)
    # A pool that forks does so now, and so inherits no lock on the folder.
    greeting = executor.submit(work, _own_version(), None)
    cluster, requests, plies, done = _native.Cluster.begin(
        inputs, settings, folder, is_temporary, observer
    )
    total = done + plies
    pending: set[Future[bytes]] = set()
    finished: SimpleQueue[Future[bytes]] = SimpleQueue()

    def follow(future: Future[bytes]) -> None:
        pending.add(future)
        future.add_done_callback(finished.put)

    try:
        follow(greeting)
        for request in requests:
            follow(executor.submit(work, _own_version(), request))
        while pending:
            observer.show(WAITING, done, total, "plies")
            try:
                future = finished.get(timeout=TICK_SECONDS)
            except Empty:
                continue
            if answer := future.result():
                done += cluster.keep(answer)
            pending.remove(future)
        return cluster.finish(observer)
    except BaseException:
        _withdraw(pending, cluster)
        raise
    finally:
        # A traceback keeps the object alive, and with it the folder's lock.
        cluster.close()


def _withdraw(pending: set[Future[bytes]], cluster: _native.Cluster) -> None:
    """Cancels the tasks that have not begun, and keeps the answers that have come."""
    for future in pending:
        future.cancel()
    for future in pending:
        has_succeeded = future.done() and not future.cancelled() and not future.exception()
        if has_succeeded and (answer := future.result()):
            cluster.keep(answer)
