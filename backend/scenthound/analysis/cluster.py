"""An executor on a Dask cluster that is already running. None is ever started from here."""

import warnings
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Any

from scenthound.analysis.search import ENGINE_VERSION
from scenthound.errors import InputError

WAIT_SECONDS = 10


def _engine() -> int:
    return ENGINE_VERSION


def _kept(shared: Any) -> Any:
    return shared


@contextmanager
def cluster_executor(address: str, shared: Any) -> Iterator[tuple[Executor, Any]]:
    """The executor, and what to pass to its jobs in place of `shared`."""
    with _connect(address) as client:
        _check_workers(client, address)
        # As a task, not scattered: the scheduler keeps it, so it outlives every worker.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            remote = client.submit(_kept, shared, pure=False)
        executor = client.get_executor(pure=False)
        try:
            yield executor, remote
        finally:
            executor.shutdown(wait=False)


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("A scheduler needs Dask: pip install 'scenthound[cluster]'.") from None
    try:
        return Client(address, timeout=WAIT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, TypeError) as error:
        raise InputError(f"No Dask scheduler answers at “{address}”: {error}") from None


def _check_workers(client: Any, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=WAIT_SECONDS)
    except TimeoutError:
        raise InputError(f"The Dask scheduler at “{address}” has no workers.") from None
    for worker, engine in client.run(_engine, on_error="return").items():
        if engine != ENGINE_VERSION:
            raise InputError(
                f"The worker at {worker} needs this release of Scenthound, whose engine is "
                f"version {ENGINE_VERSION}. It reports: {engine}"
            )
