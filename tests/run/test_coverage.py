from itertools import product
from random import Random

import pytest

from queens.engines.base import Work
from queens.run.coverage import common, cover
from queens.run.record import Record

WHOLE = [Work(part, range(6), range(5), range(4)) for part in (1, 2)]


def points(works):
    return sorted((work.part, *point) for work in works for point in product(*work.ranges))


def record(work):
    return Record(work, sum(hash(point) % 1000 for point in points([work])), "portable")


def random_work(rng):
    whole = rng.choice(WHOLE)
    return Work(
        whole.part, *(range(*sorted(rng.sample(range(len(s) + 1), 2))) for s in whole.ranges)
    )


@pytest.mark.parametrize("seed", range(60))
def test_kept_and_missing_work_cover_every_point_once(seed):
    rng = Random(seed)
    records = [record(random_work(rng)) for _ in range(rng.randrange(25))]
    coverage = cover(WHOLE, records)
    assert points([*(kept.work for kept in coverage.kept), *coverage.missing]) == points(WHOLE)

    greedy = []
    for candidate in records:
        if not set(points([candidate.work])) & set(points(greedy)):
            greedy.append(candidate.work)
    assert [kept.work for kept in coverage.kept] == greedy

    resumed = cover(WHOLE, [*records, *map(record, coverage.missing)])
    assert (resumed.missing, resumed.total) == ([], sum(record(work).total for work in WHOLE))


def test_common_work():
    rng = Random(1)
    for _ in range(50):
        first, second = [random_work(rng)], [random_work(rng)]
        assert points(common(first, second)) == sorted(set(points(first)) & set(points(second)))


def test_records_of_the_same_work_must_agree():
    with pytest.raises(ArithmeticError, match=r"disagree: 1 .* and 2"):
        cover(WHOLE, [Record(WHOLE[0], total, "avx2") for total in (1, 1, 2)])
