from random import Random

import plainly
import pytest

from queens.engines.backtrack import Backtrack
from queens.engines.base import Work
from queens.engines.prefixes import children
from queens.kernels.control import Stop
from queens.puzzle import Puzzle


def number(solution):
    return sum(column * len(solution) ** place for place, column in enumerate(reversed(solution)))


@pytest.mark.parametrize("n", range(1, 10))
def test_any_range_counts_the_classes_whose_least_member_it_holds(kernel, n):
    rng, engine = Random(n), Backtrack(Puzzle(n))
    worker = engine.worker(Stop())
    sizes = {number(s): len(set(plainly.images(s))) for s in plainly.fundamental_solutions(n)}
    ends = [0, n**n, *sizes, *(least + 1 for least in sizes), *rng.choices(range(n**n), k=9)]
    for _ in range(30):
        span = range(*sorted(rng.choices(ends, k=2)))
        assert worker.compute(Work(0, span)) == sum(sizes[x] for x in sizes if x in span), span


@pytest.mark.parametrize("n", [17, 24, 31, 32])
def test_deep_prefixes_of_wide_boards_match_a_plain_search(kernel, n):
    def completions(prefix):
        if len(prefix) == n:
            return [tuple(prefix)]
        return [solution for child in children(n, prefix) for solution in completions(child)]

    rng, engine = Random(n), Backtrack(Puzzle(n))
    worker, found = engine.worker(Stop()), 0
    while found < 3:
        prefix = bytes([rng.randrange(3)])
        while len(prefix) < n - 9:
            prefix = rng.choice(children(n, prefix) or [prefix[:1]])
        first = number([*prefix, *[0] * 9])
        least = [s for s in completions(prefix) if s == min(plainly.images(s))]
        expected = sum(len(set(plainly.images(s))) for s in least)
        assert worker.compute(Work(0, range(first, first + n**9))) == expected
        found += len(least)
