"""Counts and enumerates n-queens solutions.

>>> import queens
>>> queens.count(8)
92
"""

from importlib import import_module

from queens.count import count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from queens import cover, domination, draw, figures, oeis, pieces
    from queens.board import Board
    from queens.burnside import count_fundamental, count_symmetric
    from queens.completion.every import count_completions, iter_completions
    from queens.completion.one import complete
    from queens.completion.usage import square_counts
    from queens.construction import construct
    from queens.enumeration.arrays import fundamental_solutions, solutions
    from queens.enumeration.iterators import iter_batches, iter_solutions
    from queens.enumeration.profile import search_profile
    from queens.estimation import estimate
    from queens.formats.reading import read_board, read_boards
    from queens.formats.writing import write_board
    from queens.sampling.approximation import approximate
    from queens.sampling.uniform import sample
    from queens.sampling.unique import puzzles
    from queens.symmetry import canonical, is_solution, orbit

__version__ = "0.3.0"
__all__ = [
    "Board",
    "approximate",
    "canonical",
    "complete",
    "construct",
    "count",
    "count_completions",
    "count_fundamental",
    "count_symmetric",
    "cover",
    "domination",
    "draw",
    "estimate",
    "figures",
    "fundamental_solutions",
    "is_solution",
    "iter_batches",
    "iter_completions",
    "iter_solutions",
    "oeis",
    "orbit",
    "pieces",
    "puzzles",
    "read_board",
    "read_boards",
    "sample",
    "search_profile",
    "solutions",
    "square_counts",
    "write_board",
]

# Everything but `count` loads on first use: importing NumPy takes longer than counting n = 16.
_HOMES = {
    "Board": "board",
    "approximate": "sampling.approximation",
    "canonical": "symmetry",
    "complete": "completion.one",
    "construct": "construction",
    "count_completions": "completion.every",
    "count_fundamental": "burnside",
    "count_symmetric": "burnside",
    "estimate": "estimation",
    "fundamental_solutions": "enumeration.arrays",
    "is_solution": "symmetry",
    "iter_batches": "enumeration.iterators",
    "iter_completions": "completion.every",
    "iter_solutions": "enumeration.iterators",
    "orbit": "symmetry",
    "puzzles": "sampling.unique",
    "read_board": "formats.reading",
    "read_boards": "formats.reading",
    "sample": "sampling.uniform",
    "search_profile": "enumeration.profile",
    "solutions": "enumeration.arrays",
    "square_counts": "completion.usage",
    "write_board": "formats.writing",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = import_module(f"{__name__}.{_HOMES.get(name, name)}")
        globals()[name] = getattr(module, name) if name in _HOMES else module
        return globals()[name]


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
