from hashlib import sha256

import pytest

from queens import engines
from queens.puzzle import Puzzle
from queens.run.coverage import Coverage
from queens.run.record import Record
from queens.run.records import Records


def shares(engine, shards):
    return [engine.shard(index, shards) for index in range(1, shards + 1)]


@pytest.mark.parametrize(
    ("method", "n", "shards"),
    [
        *((method, n, 3) for method in ("split", "backtrack") for n in (0, 1, 2, 3, 4, 9, 16)),
        ("split", 8, 40),
        ("split", 23, 7),
        ("split", 32, 2),
        ("backtrack", 32, 2),
    ],
)
def test_the_shares_cover_the_work_once(method, n, shards):
    engine = engines.choose(Puzzle(n), method)
    works = [work for share in shares(engine, shards) for work in share]
    coverage = Coverage(Records(engine.whole(), [Record(work, 0, "portable") for work in works]))
    assert (coverage.kept_count, coverage.is_complete) == (len(works), True)


@pytest.mark.parametrize(
    ("method", "digest"), [("split", "269cedcb4d9897a3"), ("backtrack", "851d84d9fc18708f")]
)
def test_format_1_fixes_the_shares(method, digest):
    """Shards run by different releases must fit together."""
    works = [w for n in (20, 22, 27) for w in engines.choose(Puzzle(n), method).shard(17, 100)]
    assert sha256("\n".join(map(str, works)).encode()).hexdigest()[:16] == digest


def test_a_hundred_shares_of_n_22_are_even_by_the_model():
    engine = engines.choose(Puzzle(22))
    seconds = [sum(map(engine.seconds, share)) for share in shares(engine, 100)]
    assert [100 * share / sum(seconds) for share in seconds] == pytest.approx([1] * 100, abs=0.1)
