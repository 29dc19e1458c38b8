from random import Random

import plainly
import pytest

from queens import oeis
from queens.engines.base import Work
from queens.engines.split import Split
from queens.kernels.control import Stop
from queens.kernels.plain import count_placements
from queens.puzzle import Puzzle

Q = oeis.terms("A000170")


def worker_of(engine):
    return engine.worker(Stop())


def random_part(rng, n, whole):
    starts = [rng.choice(span) for span in whole.ranges]
    while not plainly.weight(n, whole.part, starts):
        starts = [rng.choice(span) for span in whole.ranges]
    return Work(
        whole.part,
        *(
            span[max(0, start - rng.randrange(2)) : start + 1 + rng.randrange(2)]
            for start, span in zip(starts, whole.ranges, strict=True)
        ),
    )


def single(a, ranks):
    return Work(a, *(range(rank, rank + 1) for rank in ranks))


def depth_first(rows, columns, colour):
    allowed = {r: sum(1 << c for c in columns if (r + c) % 2 == colour) for r in rows}
    return count_placements(allowed, 10**9)


@pytest.mark.parametrize("n", range(4, 15))
def test_units_match_the_plain_identity(kernel, n):
    rng, engine = Random(n), Split(Puzzle(n))
    worker, sums = worker_of(engine), []
    for whole in engine.whole():
        if n < 11 or abs(4 * whole.part - n) <= 3:
            for work in [whole] if n < 11 else [random_part(rng, n, whole) for _ in range(6)]:
                sums.append(plainly.split_sum(n, work.part, work.ranges))
                assert worker.compute(work) == sums[-1], work
    assert any(sums)


@pytest.mark.parametrize("n", [12, 13, 14, 15, 16])
def test_any_tiling_gives_the_same_total(kernel, n):
    rng = Random(n)
    for tallied in (False, True):
        engine = Split(Puzzle(n))
        for tiling in engine.tilings.values():
            shape, c_sets = tiling.shape, rng.randint(1, 40)
            shape.u_sets, shape.v_sets = rng.choices([7, 20, 32, 64, 256], k=2)
            shape.c_sets, shape.tallied = lambda _, c_sets=c_sets: c_sets, tallied
            cautions = rng.choices([0, 1.2, 2], k=2)
            shape.cautions, shape.cell_size = lambda *_, fixed=cautions: fixed, rng.choice([1, 2])
        assert sum(map(worker_of(engine).compute, engine.whole())) == 3 * Q[n]


@pytest.mark.parametrize(("n", "a"), [(22, 6), (24, 6), (24, 7), (26, 8), (28, 9)])
def test_the_sieve_the_cells_and_the_kernel_do_not_change_a_sum(kernel, n, a):
    """These tiles have hundreds of blocks, and counts on both sides of a byte's limit."""
    sets = 8 if n > 26 else 40
    work = Work(a, range(400, 404), range(398, 402), range(404 - sets, 404), range(404 - sets, 404))
    sums = set()
    for tallied, cell_size, caution in (True, 1, 1.3), (False, 1, 0), (True, 2, 0), (False, 2, 2):
        engine = Split(Puzzle(n))
        shape = engine.tilings[a].shape
        shape.tallied, shape.cell_size = tallied, cell_size
        shape.cautions = lambda *_, caution=caution: (caution, caution)
        sums.add(worker_of(engine).compute(work))
    assert len(sums) == 1
    assert min(sums) > 0


def test_a_tile_that_outgrows_its_room_is_halved():
    engine = Split(Puzzle(15))
    for tiling in engine.tilings.values():
        tiling.shape.room = lambda *_: 1500
    assert sum(map(worker_of(engine).compute, engine.whole())) == 3 * Q[15]


# Ranks of (C, A, B, D), chosen so that neither colour's count is 0.
LARGE_TUPLES = [
    (24, 6, (456, 272, 738, 821)),
    (24, 8, (397, 345, 377, 191)),
    (27, 5, (508, 970, 233, 24)),
    (27, 7, (1122, 2494, 2987, 11)),
    (29, 7, (1768, 170, 1846, 73)),
    (29, 9, (1548, 1641, 2842, 405)),
    (32, 8, (3853, 9895, 12771, 11716)),
    (32, 8, (3793, 10319, 11369, 3702)),  # many members fit over 15 probes
    (32, 9, (10984, 238, 1502, 6775)),
    (32, 10, (7460, 5575, 1593, 1140)),
]
PAST_16_BITS = 32, 8, (2615, 2347, 494, 494)


@pytest.mark.parametrize("tallied", [False, True])
@pytest.mark.parametrize(("n", "a", "ranks"), [*LARGE_TUPLES, PAST_16_BITS])
def test_large_tuples_match_a_depth_first_count(kernel, tallied, n, a, ranks):
    dark, light = plainly.colour_counts(n, a, ranks, depth_first)
    assert dark
    assert light > (2**16 if (n, a, ranks) == PAST_16_BITS else 0)
    engine = Split(Puzzle(n))
    engine.tilings[a].shape.tallied = tallied
    expected = 3 * plainly.weight(n, a, ranks) * dark * light
    assert worker_of(engine).compute(single(a, ranks)) == expected


@pytest.mark.parametrize(("n", "a"), [(24, 6), (24, 7), (25, 6), (27, 7), (28, 7)])
def test_large_tiles_with_ties_match_a_depth_first_count(kernel, n, a):
    rng, worker, expected = Random(n), worker_of(Split(Puzzle(n))), 0
    while not expected:
        c = rng.randrange(2, 400)
        ranges = [range(c - 1, c + 1), range(c, c + 2), range(c - 2, c + 1), range(c - 2, c + 1)]
        expected = plainly.split_sum(n, a, ranges, depth_first)
        assert worker.compute(Work(a, *ranges)) == expected


@pytest.mark.parametrize("preloaded", [2**64 - 1, 2**100 + 2**64 - 7])
def test_a_sum_carries_past_64_bits(kernel, preloaded):
    n, a, ranks = LARGE_TUPLES[3]
    worker = worker_of(Split(Puzzle(n)))
    alone = worker.compute(single(a, ranks))
    assert worker.compute(single(a, ranks), preloaded) == preloaded + alone > preloaded + 7


def test_depth_first_count_matches_the_plain_one_and_gives_up_at_its_budget():
    rows, columns = plainly.lines_of(12, 3, (9, 4, 15, 7))
    assert depth_first(rows, columns, 0) == plainly.placements(rows, columns, 0) > 0
    assert count_placements(dict.fromkeys(range(8), 255), 10**6) == 92
    assert count_placements(dict.fromkeys(range(8), 255), 100) is None
