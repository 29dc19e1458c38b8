"""The tables on checking, completing and constructing boards."""

from statistics import median

import queens
from bench import baselines, boards
from bench.timing import Table, best, spelled, timed
from queens import Board

SEEDS = 100
DROPPED_SEEDS = 20


def instances() -> Table:
    yield ["family", "questions", "`complete`", "CaDiCaL", "ratio"]
    for family in ("blocked-asp", "excluded-diagonals") * boards.INSTANCES.exists():
        ours = theirs = questions = 0
        for board, record in boards.published(family):
            seconds, solution = timed(queens.complete, board)
            possible, solver_seconds = baselines.cadical_completes(board)
            if not (solution is not None) == possible == record["sat"]:
                raise SystemExit(f"the answers to {record} differ")
            ours, theirs, questions = ours + seconds, theirs + solver_seconds, questions + 1
        yield [family, questions, spelled(ours), spelled(theirs), f"{theirs / ours:.0f}"]


def partly_given() -> Table:
    yield ["queens given", "median", "slowest"]
    for given in 0, 500, 800, 850, 900, 930, 950, 990:
        made = (boards.part_of_a_solution(1000, given, seed) for seed in range(SEEDS))
        times = [timed(queens.complete, board)[0] for board in made]
        yield [given, spelled(median(times)), spelled(max(times))]


def dropped() -> Table:
    yield ["rows left", "completable", "median", "slowest"]
    for left in 40, 50, 60, 70, 80, 100, 125, 150:
        made = (boards.dropped_at_random(1000, left, seed) for seed in range(DROPPED_SEEDS))
        times, solutions = zip(*(timed(queens.complete, board) for board in made), strict=True)
        possible = sum(solution is not None for solution in solutions)
        yield [left, f"{possible} of {len(times)}", spelled(median(times)), spelled(max(times))]


def single_boards() -> Table:
    large = queens.construct(10**7)
    yield ["call", "time"]
    for name, function, argument in [
        (
            "`complete`, n = 10^6, 1,000 given",
            queens.complete,
            boards.part_of_a_solution(10**6, 1000, 0),
        ),
        ("`count_completions(Board(14))`", queens.count_completions, Board(14)),
        ("the same with a corner blocked", queens.count_completions, Board(14, blocked=[(0, 0)])),
        ("`construct(10**7)`", queens.construct, 10**7),
        (
            "`Board.from_solution(s).is_solved()` on that",
            lambda s: Board.from_solution(s).is_solved(),
            large,
        ),
    ]:
        yield [name, best(function, argument)]


TABLES = {
    "instances": instances,
    "given": partly_given,
    "dropped": dropped,
    "boards": single_boards,
}
