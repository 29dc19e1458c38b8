from hashlib import sha256
from itertools import product
from random import Random

import pytest

import queens
from queens import engines, kernels, oeis
from queens.engines.base import Work
from queens.engines.cuda import on_cards
from queens.kernels.control import Stop, Stopped
from queens.puzzle import Puzzle
from queens.run.coverage import Coverage
from queens.run.record import Record
from queens.run.records import Records

WAYS = [("half", "split"), ("half", "backtrack"), ("quarter", "backtrack")]


def engine_of(n, turn, method="auto"):
    return engines.choose(Puzzle(n, turn=turn), method)


def kept_by(turn, solution):
    last, squares = len(solution) - 1, set(enumerate(solution))
    if turn == "half":
        return squares == {(last - row, last - column) for row, column in squares}
    return squares == {(column, last - row) for row, column in squares}


def dark_lines(solution):
    """The sets A and B."""
    n = len(solution)
    dark = [(row, c) for row, c in enumerate(solution[: n // 2]) if (row + c) % 2 == 0]
    return sum(1 << row for row, _ in dark), sum(1 << min(c, n - 1 - c) for _, c in dark)


def random_range(size, rng):
    return range(*sorted(rng.sample(range(size + 1), 2)))


@pytest.mark.parametrize(("turn", "method"), WAYS)
def test_counts_match_a_filter_of_all_solutions(kernel, turn, method):
    for n in range(11):
        kept = sum(kept_by(turn, solution) for solution in queens.iter_solutions(n))
        assert queens.count_symmetric(n, turn, method=method) == kept


@pytest.mark.parametrize(
    ("turn", "method", "sizes"),
    [
        ("half", "split", range(1, 26)),
        ("half", "backtrack", range(1, 20)),
        ("quarter", "auto", range(44)),
        pytest.param("half", "split", range(26, 33), marks=pytest.mark.slow),
        pytest.param("half", "backtrack", range(20, 25), marks=pytest.mark.slow),
        pytest.param("quarter", "auto", range(44, 56), marks=pytest.mark.slow),
    ],
)
def test_published_counts(kernel, turn, method, sizes):
    published = oeis.terms({"half": "A032522", "quarter": "A033148"}[turn])
    for n in sizes:
        assert queens.count_symmetric(n, turn, method=method, threads=2) == published[n]


@pytest.mark.parametrize("n", [12, 13, 14, 15])
def test_a_half_turn_sum_means_what_the_format_says_in_any_tile(kernel, n):
    rng, engine = Random(n), engine_of(n, "half")
    cells = list(map(dark_lines, queens.iter_solutions(n, symmetry="half")))
    for part, _ in product(range(engine.parts), range(40)):
        rows, columns = random_range(engine.sets, rng), random_range(engine.sets, rng)
        flip = (1 << (n // 2)) - 1 if part else 0
        pairs = [(a, b ^ flip) for a, b in cells if a in rows and b ^ flip in columns]
        expected = sum((b < a) + (b <= a) for a, b in pairs)
        counter = kernels.half_turn.HalfTurnCounter(n, rng.randrange(8), rng.randrange(8), Stop())
        assert counter.count(rows, columns, part == 1) == expected
        assert engine.worker(Stop()).compute(Work(part, rows, columns)) == engine.parts * expected


@pytest.mark.parametrize(("n", "a", "b"), [(43, 0x8D9F0, 0x66630), (44, 0x12F80E, 0x3DE50)])
def test_tiles_of_any_shape_agree_on_the_largest_boards(kernel, n, a, b):
    box = range(a, a + 2), range(b, b + 16), False
    one, other = (
        kernels.half_turn.HalfTurnCounter(n, *shape, Stop()).count(*box)
        for shape in ((0, 2), (1, 4))
    )
    assert one == other > 0


@pytest.mark.parametrize(
    ("turn", "method", "n"),
    [
        *(("half", "split", n) for n in (0, 9, 26, 31, 38)),
        *(("half", "backtrack", n) for n in (0, 9, 23, 44)),
        *(("quarter", "backtrack", n) for n in (1, 12, 37, 61, 64)),
    ],
)
def test_spot_checks_agree_with_the_kernel(kernel, turn, method, n):
    rng, engine = Random(n), engine_of(n, turn, method)
    worker, nonzero = engine.worker(Stop()), 0
    for _ in range(300):
        piece, plain = engine.spot_check(whole := rng.choice(engine.whole()), rng)
        assert whole.overlap(piece) == piece
        assert worker.compute(piece) == plain
        if (nonzero := nonzero + bool(plain)) == 2:
            break
    assert nonzero


@pytest.mark.parametrize(("turn", "method"), WAYS)
@pytest.mark.parametrize(("n", "shards"), [(0, 2), (1, 2), (3, 2), (6, 3), (12, 50), (17, 3)])
def test_the_shares_cover_the_work_once_and_add_up(turn, method, n, shards):
    engine = engine_of(n, turn, method)
    compute = engine.worker(Stop()).compute
    works = [work for index in range(1, shards + 1) for work in engine.shard(index, shards)]
    records = [Record(work, compute(work), "portable") for work in works]
    coverage = Coverage(Records(engine.whole(), records))
    assert (coverage.kept_count, coverage.is_complete) == (len(works), True)
    assert coverage.total == queens.count_symmetric(n, turn)


@pytest.mark.parametrize(
    ("turn", "method", "small", "large", "digest"),
    [
        ("half", "split", (20, 21), (36, 43, 44), "590cdaef370b8c5e"),
        ("half", "backtrack", (16, 17), (43, 44), "69aff652b9a7f65c"),
        ("quarter", "backtrack", (36, 37), (61, 64), "c9f62e452b069717"),
    ],
)
def test_format_2_fixes_the_shares_and_their_sums(turn, method, small, large, digest):
    """Shards run by different releases must fit together."""
    lines = [str(work) for n in large for work in engine_of(n, turn, method).shard(17, 20)]
    for engine in (engine_of(n, turn, method) for n in small):
        compute = engine.worker(Stop()).compute
        lines += [f"{work} {compute(work)}" for work in engine.shard(2, 3)]
    assert sha256("\n".join(lines).encode()).hexdigest()[:16] == digest


@pytest.mark.parametrize(("turn", "method"), WAYS)
def test_a_stopped_worker_gives_no_sum(turn, method):
    engine, stop = engine_of(44, turn, method), Stop()
    stop.set()
    with pytest.raises(Stopped):
        engine.worker(stop).compute(engine.whole()[0])


@pytest.mark.parametrize(
    ("n", "turn", "options", "message"),
    [
        (45, "half", {}, "from 0 to 44"),
        (28, "half", {"threads": 2, "memory": "6M"}, "at least 10M"),
        (65, "quarter", {}, "from 0 to 64"),
        (12, "quarter", {"method": "split"}, "split method cannot"),
    ],
)
def test_what_is_not_built_is_refused(n, turn, options, message):
    with pytest.raises(ValueError, match=message):
        queens.count_symmetric(n, turn, **options)


@pytest.mark.parametrize("turn", ["half", "quarter"])
def test_a_card_is_refused(turn):
    with pytest.raises(ValueError, match=f"a GPU cannot count n = 20 with {turn}-turn symmetry"):
        on_cards(Puzzle(20, turn=turn), "auto", [], None)
