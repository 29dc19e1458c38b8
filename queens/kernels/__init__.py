"""The compiled kernels, and the choice among their builds.

Most are built once, and imported like any module: `from queens.kernels.control import Stop`.
The others are built for several instruction sets, and reached as `kernels.split.TileCounter`,
which is the chosen build's, or as `kernels.built_for(name, kernels.split.TileCounter)`.

Only a build that the processor runs is ever imported: loading another can crash the process.
"""

from __future__ import annotations

import os
import sys
from functools import cache
from importlib import import_module

try:
    from queens.kernels.cpu import cache_bytes, instruction_sets
except ModuleNotFoundError:
    _advice = (
        f"the copy of queens in {os.path.dirname(os.path.dirname(__file__))} is not compiled. "
        "In a clone, run `make` and use .venv/bin/python, or run `pip install -e .`; "
        "to use a copy that you installed, leave the clone's folder first."
    )
    # The command fails here, before its `main`, and a traceback's status of 1 would mean "no".
    _program = os.path.basename("".join(sys.orig_argv[-len(sys.argv) :][:1]))  # or -m's module
    if _program.removeprefix("-m") in ("queens", "queens.count"):
        print(f"queens: {_advice}", file=sys.stderr)
        raise SystemExit(2) from None
    raise ImportError(_advice) from None

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType
    from typing import TypeVar

    from queens.kernels import cover as cover
    from queens.kernels import domination as domination
    from queens.kernels import fewer_queens as fewer_queens
    from queens.kernels import figures as figures
    from queens.kernels import half_turn as half_turn
    from queens.kernels import mask_search as mask_search
    from queens.kernels import population as population
    from queens.kernels import quarter_turn as quarter_turn
    from queens.kernels import search as search
    from queens.kernels import solutions as solutions
    from queens.kernels import split as split
    from queens.kernels import turn_search as turn_search

    Kernel = TypeVar("Kernel", bound=Callable[..., object])

__all__ = ["NAMES", "built_for", "cache_bytes", "chosen", "instruction_sets"]

NAMES = ("avx512", "avx2", "portable")


def chosen() -> str:
    """Returns the instruction set in QUEENS_SIMD, or else the fastest that this processor runs."""
    return _runnable(os.environ.get("QUEENS_SIMD") or instruction_sets()[0])


def built_for(name: str, kernel: Kernel) -> Kernel:
    """Returns the same class or function from the build for the named instruction set."""
    job = kernel.__module__.rpartition(".")[2]
    same: Kernel = getattr(_imported(job, name), kernel.__name__)
    return same


if not TYPE_CHECKING:

    def __getattr__(job):
        if f"{job}_portable" not in _compiled():
            raise AttributeError(f"module {__name__!r} has no attribute {job!r}")
        return _imported(job, chosen())


@cache
def _imported(job: str, name: str) -> ModuleType:
    """A job that gains nothing from an instruction set has no build for it, and takes the next."""
    runnable = NAMES[NAMES.index(_runnable(name)) :]
    best = next(build for build in runnable if f"{job}_{build}" in _compiled())
    return import_module(f"{__name__}.{job}_{best}")


@cache
def _compiled() -> frozenset[str]:
    return frozenset(file.partition(".")[0] for file in os.listdir(os.path.dirname(__file__)))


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
