from itertools import combinations, product
from random import Random

import pytest

from queens.engines.base import Work
from queens.errors import DisagreementError
from queens.run import cells, piles
from queens.run.cells import box_of
from queens.run.coverage import Coverage
from queens.run.record import Record
from queens.run.records import Origin, Records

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


def cover(records):
    return Coverage(Records(WHOLE, records))


def merged(*journals, wrong=None):
    """The coverage of these lists of work, where each point costs a second."""
    records = Records(WHOLE)
    for number, works in enumerate(journals):
        records.origins.append(Origin("portable", "cpu", "0", None, number))
        for work in works:
            records.add(work.part, box_of(work), record(work).total + (work is wrong), number)
    return Coverage(records, lambda work: work.size)


def tiling(work, rng, depth):
    axes = [axis for axis, span in enumerate(work.ranges) if len(span) > 1]
    if not (depth and axes):
        return [work]
    halves = work.cut(axis := rng.choice(axes), rng.choice(work.ranges[axis][1:]))
    return [piece for half in halves for piece in tiling(half, rng, depth - 1)]


@pytest.fixture(params=["in memory", "on disk"])
def storage(request, monkeypatch):
    if request.param == "on disk":
        monkeypatch.setattr(cells, "MOST_IN_MEMORY", 3)
        monkeypatch.setattr(piles, "LARGEST_BATCH", 2)
        monkeypatch.setattr(piles, "SPILL_PAST", 100)


def test_kept_and_missing_work_cover_every_point_once(storage):
    for rng in map(Random, range(40)):
        records = [record(random_work(rng)) for _ in range(rng.randrange(25))]
        coverage = cover(records := records + records[:2])
        kept = [kept.work for kept in coverage.kept()]
        assert points([*kept, *coverage.missing()]) == points(WHOLE)

        greedy = []
        for candidate in records:
            if not set(points([candidate.work])) & set(points(greedy)):
                greedy.append(candidate.work)
        assert kept == sorted(greedy, key=lambda work: work.part)
        assert coverage.overlapping == len({record.work for record in records}) - len(kept)

        resumed = cover([*records, *map(record, coverage.missing())])
        assert resumed.is_complete
        assert resumed.total == sum(record(work).total for work in WHOLE)


def test_what_is_missing_of_some_pieces(storage):
    for rng in map(Random, range(30)):
        pieces, done = tiling(WHOLE[0], rng, 3)[::2], tiling(WHOLE[0], rng, 4)[::3]
        left = cover(map(record, done)).missing_of(pieces)
        assert points(left) == sorted(set(points(pieces)) - set(points(done)))
        assert all(piece in left for piece in pieces if not any(map(piece.overlap, done)))


def test_records_of_the_same_work_must_agree():
    with pytest.raises(ArithmeticError, match=r"disagree: 1 .* and 2"):
        cover([Record(WHOLE[0], total, "avx2") for total in (1, 1, 2)])


def test_two_tilings_of_the_same_work_must_agree():
    rows, columns = (WHOLE[0].along(2, range(1)).cut(axis, 2) for axis in (0, 1))
    assert merged(rows, columns).overlapping == 2
    assert merged(rows, columns[:1], wrong=columns[0]).overlapping == 1
    with pytest.raises(DisagreementError, match="two sets of records"):
        merged(rows, columns, wrong=columns[0])


def test_two_tilings_are_mixed_in_the_best_way():
    for rng in map(Random, range(100)):
        ours, theirs = ([w for w in tiling(WHOLE[0], rng, d) if rng.random() < 0.7] for d in (3, 4))
        best = max(
            sum(w.size for w in [*some, *(t for t in theirs if not any(map(t.overlap, some)))])
            for size in range(len(ours) + 1)
            for some in combinations(ours, size)
        )
        kept = [kept.work for kept in merged(ours, theirs).kept()]
        assert len(set(points(kept))) == len(points(kept)) == best


def test_a_third_tiling_never_makes_it_worse():
    def covered(journals):
        return sum(kept.work.size for kept in merged(*journals).kept())

    for rng in map(Random, range(60)):
        runs = [[w for w in tiling(WHOLE[0], rng, d) if rng.random() < 0.75] for d in (3, 4, 5)]
        assert covered(runs) >= max(map(covered, combinations(runs, 2)))


def test_no_other_journals_spoil_a_complete_set_of_shards(storage):
    for rng in map(Random, range(40)):
        runs = [[w for whole in WHOLE for w in tiling(whole, rng, depth)] for depth in (5, 2, 4, 5)]
        others = [runs[1][:-1], runs[2][::3], runs[2][1::3], runs[3][::2]]
        rng.shuffle(journals := [runs[0][shard::4] for shard in range(4)] + others)
        coverage = merged(*journals)
        assert coverage.is_complete
        assert coverage.total == sum(record(work).total for work in WHOLE)


def test_a_sample_is_of_kept_records_and_repeats_none():
    works = tiling(WHOLE[0], Random(1), 4)
    coverage = cover(map(record, [*works, *works, WHOLE[0]]))
    samples = [[r.work for r in coverage.sample(3, Random(seed))] for seed in range(50)]
    assert {len(set(sample)) for sample in samples} == {3}
    assert {sample[0] for sample in samples} <= {w for s in samples for w in s} == set(works)
