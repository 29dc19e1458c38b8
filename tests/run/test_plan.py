from itertools import islice
from random import Random

import pytest

from queens import engines
from queens.puzzle import Puzzle
from queens.run.plan import LONGEST_UNIT, draw, plan, weigh


@pytest.mark.parametrize(("method", "n"), [("split", 20), ("split", 23), ("backtrack", 19)])
@pytest.mark.parametrize("cores", [1, 7])
def test_units_make_up_the_whole(method, n, cores):
    engine = engines.choose(Puzzle(n), method)
    units = list(plan(engine, weigh(engine, engine.whole()), cores))
    assert len(units) > 8 * cores
    assert sum(unit.work.size for unit in units) == sum(work.size for work in engine.whole())
    assert sum(unit.share for unit in units) == pytest.approx(1)


@pytest.mark.parametrize("method", ["split", "backtrack"])
@pytest.mark.parametrize("n", [25, 31, 32])
def test_large_boards_are_planned_lazily_in_short_units(method, n):
    engine, rng = engines.choose(Puzzle(n), method), Random(n)
    pieces = weigh(engine, engine.whole())
    units = list(islice(plan(engine, pieces, 64), 20))
    units += [draw(engine, [piece], rng) for piece in pieces if piece.seconds]
    assert len(units) > 20
    assert max(unit.seconds for unit in units) <= LONGEST_UNIT
