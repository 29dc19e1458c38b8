"""Counts of boards and of squares, as multiples of the time of the empty board's count."""

from random import Random

import queens
from bench.timing import Table, spelled, timed
from queens import Board

SIZES = range(18, 23)


def random_boards(n: int, seed: int) -> dict[str, Board]:
    rng = Random(f"{n} {seed}")
    solution = list(enumerate(queens.sample(n, 1, seed=rng.randrange(1 << 32))[0].tolist()))
    squares = [(row, column) for row in range(n) for column in range(n)]
    return {
        "one given queen": Board(n, rng.sample(solution, 1)),
        "two given queens": Board(n, rng.sample(solution, 2)),
        "one blocked square": Board(n, blocked=rng.sample(squares, 1)),
        "a banned diagonal": Board(n, banned_sums=[sum(rng.choice(squares))]),
        "a tenth blocked": Board(n, blocked=rng.sample(squares, n * n // 10)),
    }


def boards() -> Table:
    yield ["n", "`count`", *random_boards(8, 0), "`square_counts`"]
    for n in SIZES:
        plain, _ = timed(queens.count, n, threads=1)
        times = [
            timed(queens.count_completions, b, threads=1) for b in random_boards(n, 0).values()
        ]
        times.append(timed(queens.square_counts, n, threads=1))
        yield [n, spelled(plain), *(f"{seconds / plain:.2g}" for seconds, _ in times)]


TABLES = {"boards": boards}
