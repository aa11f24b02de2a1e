"""Loading the libraries and the latest project while the browser loads its own scripts."""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from importlib import import_module
from types import ModuleType


@cache
def begin() -> Future[ModuleType]:
    loader = ThreadPoolExecutor(1)
    shell = loader.submit(import_module, "lithoapp.ui.shell")
    loader.submit(lambda: import_module("lithoapp.ui.state").read_ahead())
    loader.shutdown(wait=False)
    return shell


@cache
def learning_libraries() -> Future[ModuleType]:
    """The first page needs none of them, so they load while it is being read."""
    loader = ThreadPoolExecutor(1)
    loader.submit(import_module, "imblearn")
    loaded = loader.submit(import_module, "lithoapp.ui.trained")
    loader.shutdown(wait=False)
    return loaded


def main() -> None:
    begin().result().main()


def explain(error: Exception) -> bool:
    return bool(begin().result().explain(error))
