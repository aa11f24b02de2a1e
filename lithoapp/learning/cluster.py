"""Running a study's tasks on a Dask cluster. The wells are sent there, so it is never a default."""

import ipaddress
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from importlib.metadata import version
from typing import Any
from urllib.parse import urlsplit

from joblib import Parallel, delayed

from lithoapp.errors import LithoError, first_line

_CONNECT_S = 10

# A function, the large value that it shares with other tasks, and its other arguments.
Task = tuple[Callable[..., Any], object, tuple[object, ...]]


def check_address(address: str) -> None:
    """Dask runs whatever a peer sends, and without TLS it does not ask who the peer is."""
    try:
        parts = urlsplit(address)
        host = parts.hostname if parts.port and parts.scheme in ("tcp", "tls") else None
    except ValueError:
        host = None
    # Dask and urlsplit would find different hosts in an address with any more parts.
    if not host or "@" in address or address != f"{parts.scheme}://{parts.netloc}":
        raise LithoError(f"{address} is not a cluster's address, such as tls://scheduler:8786.")
    if parts.scheme != "tls" and not _is_loopback(host):
        raise LithoError(
            f"{address} is on another computer and is not encrypted, so no wells were sent. "
            "Use a tls:// address."
        )


def on_cluster(address: str, tasks: Sequence[Task]) -> Iterator[Any]:
    """Yields each task's outcome as it finishes."""
    with _connected(address) as client:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            # Submitted and not scattered, so that the scheduler can restore what a worker loses.
            sent = {
                shared: client.submit(partial(_same, shared), pure=False)
                for shared in dict.fromkeys(shared for _, shared, _ in tasks)
            }
        parallel = Parallel(
            backend=_backend(client),
            return_as="generator_unordered",
            batch_size=1,
            pre_dispatch="all",
        )
        yield from parallel(delayed(call)(sent[shared], *rest) for call, shared, rest in tasks)


def _backend(client: Any) -> Any:
    from joblib._dask import DaskDistributedBackend

    class Remote(DaskDistributedBackend):
        def effective_n_jobs(self, n_jobs: int) -> int:
            """Told of a single worker, joblib would run the tasks here instead."""
            return max(int(super().effective_n_jobs(n_jobs)), 2)

    return Remote(client=client)


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    check_address(address)
    try:
        from distributed import Client, Security
    except ImportError as error:
        raise LithoError(
            'A cluster needs Dask. In lithoapp\'s folder, run: pip install ".[cluster]"'
        ) from error
    secure = address.startswith("tls:")
    security: Any = Security(require_encryption=secure)
    if secure and not (security.tls_ca_file and security.tls_client_cert):
        raise LithoError(
            "A tls:// cluster needs certificates. docs/sharing.md says how to set them."
        )
    try:
        with Client(address, timeout=_CONNECT_S, security=security, set_as_default=False) as client:
            _check_workers(client)
            yield client
    except LithoError:
        raise
    except Exception as error:  # Dask's failures have no common base.
        raise LithoError(f"The cluster at {address} failed: {first_line(error)}") from error


def _check_workers(client: Any) -> None:
    if not (workers := client.nthreads()):
        raise LithoError("The cluster has no workers. Start some, and try again.")
    for address in workers:
        check_address(address)
    ours = version("lithoapp")
    for address, theirs in client.run(version, "lithoapp", on_error="return").items():
        if theirs != ours:
            raise LithoError(f"The worker at {address} needs lithoapp {ours} installed.")


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _same(value: object) -> object:
    return value
