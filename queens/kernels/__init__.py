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

__all__ = ["NAMES", "cache_bytes", "chosen", "instruction_sets", "load"]

NAMES = ("avx512", "avx2", "portable")


def chosen() -> str:
    """The name in QUEENS_SIMD, or else the fastest that this processor runs."""
    return _runnable(os.environ.get("QUEENS_SIMD") or instruction_sets()[0])


if TYPE_CHECKING:
    from queens.kernels import portable

    class Kernels:
        """What every build holds."""

        Search, Speller = portable.Search, portable.Speller
        Stop, TileCounter = portable.Stop, portable.TileCounter
        CountSearch, MaskSearch = portable.CountSearch, portable.MaskSearch
        Matching, Puzzle, Repair = portable.Matching, portable.Puzzle, portable.Repair
        Annealer, Climb, CoverSearch = portable.Annealer, portable.Climb, portable.CoverSearch
        DominationSearch, FigureSearch = portable.DominationSearch, portable.FigureSearch
        Frontier, Watch = portable.Frontier, portable.Watch
        count_below_queen = staticmethod(portable.count_below_queen)
        read_numbers = staticmethod(portable.read_numbers)
        spell_numbers = staticmethod(portable.spell_numbers)
        check_solutions = staticmethod(portable.check_solutions)
        count_symmetric = staticmethod(portable.count_symmetric)
        make_least = staticmethod(portable.make_least)
        mirror_to_end = staticmethod(portable.mirror_to_end)


def load(name: str | None = None) -> Kernels:
    """A build by its name, or the chosen one."""
    return _imported(name or chosen())  # type: ignore[return-value]


@cache
def _imported(name: str) -> object:
    return import_module(f"{__name__}.{_runnable(name)}")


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
