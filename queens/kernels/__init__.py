"""Chooses among the builds of the compiled kernels.

Only a build that the processor runs is ever imported: loading another can crash the process.
"""

from __future__ import annotations

import os
from functools import cache
from importlib import import_module

try:
    from queens.kernels.cpu import cache_bytes, instruction_sets
except ModuleNotFoundError:
    raise ImportError(
        f"the copy of queens in {os.path.dirname(os.path.dirname(__file__))} is not compiled. "
        "In a clone, run `make` and use .venv/bin/python, or run `pip install -e .`; "
        "to use a copy that you installed, leave the clone's folder first."
    ) from None

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from queens.kernels import portable

    class Kernels(Protocol):
        """What every build holds."""

        Search: type[portable.Search]
        Stop: type[portable.Stop]
        TileCounter: type[portable.TileCounter]


__all__ = ["NAMES", "cache_bytes", "chosen", "instruction_sets", "load"]

NAMES = ("avx512", "avx2", "portable")


def chosen() -> str:
    """The name in QUEENS_SIMD, or else the fastest that this processor runs."""
    return _runnable(os.environ.get("QUEENS_SIMD") or instruction_sets()[0])


@cache
def load(name: str) -> Kernels:
    module: Kernels = import_module(f"{__name__}.{_runnable(name)}")
    return module


@cache
def _runnable(name: str) -> str:
    if name not in NAMES:
        raise ValueError(f"QUEENS_SIMD must be one of {', '.join(NAMES)}, not {name!r}")
    if name not in instruction_sets():
        raise ValueError(
            f"QUEENS_SIMD asks for {name}, which this processor lacks; "
            f"it runs {', '.join(instruction_sets())}"
        )
    return name
