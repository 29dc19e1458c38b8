"""What people use without this package: a recursion in Python or C, or a constraint solver."""

import io
import os
import subprocess
import time
from functools import cache
from pathlib import Path

from queens import Board, write_board

SOURCE = Path(__file__).with_name("textbook.c")


def python_count(n: int) -> int:
    def completions(untaken: int, rising: int, falling: int, choices: int) -> int:
        total = 0 if untaken else 1
        while choices:
            queen = choices & -choices
            choices ^= queen
            rest, up, down = untaken ^ queen, (rising | queen) << 1, (falling | queen) >> 1
            total += completions(rest, up, down, rest & ~(up | down))
        return total

    columns, middle = (1 << n) - 1, 1 << n // 2
    return 2 * completions(columns, 0, 0, middle - 1) + completions(columns, 0, 0, middle * (n % 2))


def python_solutions(n: int) -> list[tuple[int, ...]]:
    found = []

    def extend(placed: tuple[int, ...], untaken: int, rising: int, falling: int) -> None:
        if not untaken:
            found.append(placed)
        choices = untaken & ~(rising | falling)
        while choices:
            queen = choices & -choices
            choices ^= queen
            longer = (*placed, queen.bit_length() - 1)
            extend(longer, untaken ^ queen, (rising | queen) << 1, (falling | queen) >> 1)

    extend((), (1 << n) - 1, 0, 0)
    return found


def ortools_solutions(n: int) -> list[tuple[int, ...]]:
    """With OR-Tools' original constraint solver, which lists these faster than its CP-SAT."""
    from ortools.constraint_solver.pywrapcp import Solver

    solver, found = Solver("queens"), []
    columns = [solver.IntVar(0, n - 1) for _ in range(n)]
    for slope in (-1, 0, 1):
        lines = [column + slope * row for row, column in enumerate(columns)]
        solver.Add(solver.AllDifferent(lines, False))
    solver.NewSearch(solver.Phase(columns, solver.CHOOSE_MIN_SIZE, solver.ASSIGN_MIN_VALUE))
    while solver.NextSolution():
        found.append(tuple(column.Value() for column in columns))
    solver.EndSearch()
    return found


def cadical_completes(board: Board) -> tuple[bool, float]:
    """On `write_board`'s CNF. The seconds are the solver's alone, without reading the clauses."""
    from pysat.formula import CNF
    from pysat.solvers import Cadical195

    write_board(board, formula := io.StringIO(), "cnf")
    clauses = CNF(from_string=formula.getvalue()).clauses
    with Cadical195(bootstrap_with=clauses) as solver:
        start = time.perf_counter()
        return solver.solve(), time.perf_counter() - start


def c_count(n: int) -> tuple[int, float]:
    """The count, and its seconds without the process's start."""
    count, seconds = subprocess.check_output([compiled(SOURCE), str(n)], text=True).split()
    return int(count), float(seconds)


def from_folder(name: str) -> Path | None:
    """The program compiled from this C file in the folder that QUEENS_BASELINES names, if any."""
    source = Path(os.environ.get("QUEENS_BASELINES", ""), name)
    return compiled(source) if source.exists() else None


@cache
def compiled(source: Path) -> Path:
    """The program built from a C file, which may include those in QUEENS_BASELINES."""
    program = SOURCE.parents[1] / "build" / source.stem
    program.parent.mkdir(exist_ok=True)
    flags = "-O3", "-march=native", "-I", os.environ.get("QUEENS_BASELINES") or "."
    subprocess.check_call([os.environ.get("CC", "cc"), *flags, source, "-o", program])
    return program
