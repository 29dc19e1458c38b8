"""The counting methods. Each describes its work, guesses its cost, and computes any piece."""

from __future__ import annotations

from queens.engines.backtrack import Backtrack
from queens.engines.base import Engine
from queens.engines.split import Split

ENGINES: dict[str, type[Engine]] = {"split": Split, "backtrack": Backtrack}
METHODS = ("auto", *ENGINES)
SPLIT_FROM = 14  # below this, making the lists costs more than the whole search


def method_name(method: str) -> str:
    if method not in METHODS:
        raise ValueError(f"method must be one of {', '.join(METHODS)}, not {method!r}")
    return method


def method_on(device: str, method: str) -> str:
    """A card has only the one, whatever the board's size."""
    if not isinstance(device, str):
        raise TypeError(f'device must be a name such as "cuda", not {device!r}')
    if device != "cpu" and method_name(method) == "backtrack":
        raise ValueError("a GPU counts by the split method only")
    return method if device == "cpu" else "split"


def choose(n: int, method: str = "auto", kernel: str | None = None) -> Engine:
    if method_name(method) == "auto":
        method = "split" if n >= SPLIT_FROM else "backtrack"
    return ENGINES[method](n, kernel)
