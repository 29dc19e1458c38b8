"""The related problems as plain models for OR-Tools' CP-SAT, on one thread."""

from itertools import product

from ortools.sat.python import cp_model

from queens.figures.solver import Model


class Tally(cp_model.CpSolverSolutionCallback):
    found = 0

    def on_solution_callback(self) -> None:
        self.found += 1


def solved(model: cp_model.CpModel, tally: Tally | None = None) -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.catch_sigint_signal = False  # or Ctrl-C would kill the process ever after
    solver.parameters.enumerate_all_solutions = tally is not None
    if solver.solve(model, tally) not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
        raise RuntimeError("the solver gave up")
    return solver


def count_of(model: cp_model.CpModel) -> int:
    solved(model, tally := Tally())
    return tally.found


def _board(n: int) -> tuple[cp_model.CpModel, dict]:
    model = cp_model.CpModel()
    return model, {square: model.new_bool_var("") for square in product(range(n), repeat=2)}


def _coverers(queens: dict, row: int, column: int) -> list:
    return [
        queen
        for (r, c), queen in queens.items()
        if r == row or c == column or abs(r - row) == abs(c - column)
    ]


def most_covered(n: int, q: int) -> int:
    model, queens = _board(n)
    model.add(sum(queens.values()) == q)
    covered = {square: model.new_bool_var("") for square in queens}
    for square, is_covered in covered.items():
        model.add_bool_or([~is_covered, *_coverers(queens, *square)])
    model.maximize(sum(covered.values()))
    return round(solved(model).objective_value)


def fewest_dominating(n: int) -> int:
    model, queens = _board(n)
    for square in queens:
        model.add_bool_or(_coverers(queens, *square))
    model.minimize(sum(queens.values()))
    return round(solved(model).objective_value)


def count_kings(n: int, k: int) -> int:
    model, kings = _board(n)
    for row, column in product(range(n - 1), repeat=2):
        model.add_at_most_one(kings[row + r, column + c] for r, c in product((0, 1), repeat=2))
    model.add(sum(kings.values()) == k)
    return count_of(model)


def count_figures(n: int, k: int, w: int) -> int:
    return count_of(Model(n, k, w, "none").constraints)
