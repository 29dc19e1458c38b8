from itertools import combinations
from random import Random

import plainly
import pytest

import queens
from queens import Board, cover
from queens.cover.optimum import loss_centred_on, search
from queens.watching import watch


def about_the_corner(placement):
    rows, columns = zip(*placement, strict=True)
    return tuple((row - min(rows), column - min(columns)) for row, column in placement)


@pytest.mark.parametrize("non_attacking", [False, True])
@pytest.mark.parametrize(
    ("n", "q"), [(1, 1), (2, 1), (3, 2), (4, 2), (4, 4), (5, 3), (6, 3), (7, 3), (10, 2)]
)
def test_every_optimum_as_by_brute_force(kernel, n, q, non_attacking):
    scores = {
        placement: plainly.covered(n, placement)
        for placement in combinations(plainly.squares(n), q)
        if not non_attacking or plainly.peaceful(placement)
    }
    most = max(scores.values())
    expected = [placement for placement, score in scores.items() if score == most]
    best = cover.maximum(n, q, non_attacking=non_attacking)
    assert (best.covered, best.proved, best.placements) == (most, True, expected)
    assert best.ways == len(expected)
    assert best.classes == sorted({min(plainly.turned(n, placement)) for placement in expected})


@pytest.mark.parametrize(
    ("q", "losses", "optima"),
    [
        (2, [14, 14], [16, 16]),
        (3, [35, 34], [32, 8]),
        (4, [60, 60], [8, 10]),
        (5, [92, 93], [10, 40]),
        (6, [140, 140], [32, 32]),
        (8, [252, 252], [48, 48]),
    ],
)
def test_large_boards(q, losses, optima):
    found = [cover.maximum(n, q) for n in (37, 38)]
    assert ([best.loss for best in found], [len(best.placements) for best in found]) == (
        losses,
        optima,
    )


@pytest.mark.parametrize(("n", "q"), [(45, 3), (70, 4), (131, 5), (200, 3)])
def test_the_bound_gives_what_a_search_of_the_whole_board_does(kernel, n, q):
    settled, searched = cover.maximum(n, q), search(n, q, False, watch(None))
    assert settled.proved
    assert (settled.covered, settled.placements) == (searched.covered, searched.placements)


def test_six_queens_do_best_in_a_six_by_seven_pattern():
    for n in 39, 40:
        shapes = {
            tuple(sorted(map(max, zip(*about_the_corner(p), strict=True))))
            for p in cover.maximum(n, 6).placements
        }
        assert shapes == {(5, 6)}


def test_three_of_the_twelve_solutions_are_optimal():
    for n in 39, 40:
        shapes = {about_the_corner(placement) for placement in cover.maximum(n, 8).placements}
        classical = [
            s for s in queens.fundamental_solutions(8).tolist() if tuple(enumerate(s)) in shapes
        ]
        assert len(classical) == 3


@pytest.mark.parametrize("seed", range(40))
def test_the_parts_of_the_loss(seed):
    rng = Random(seed)
    n = rng.randint(2, 12)
    placement = rng.sample(plainly.squares(n), rng.randint(0, n))
    parts, reaches = (
        cover.loss(Board(n, placement)),
        [plainly.reach(n, queen) for queen in placement],
    )
    assert parts.total == len(placement) * (4 * n - 3) - plainly.covered(n, placement)
    assert parts.decentralization == sum(4 * n - 3 - len(reach) for reach in reaches)
    assert parts.balance == sum(len(first & second) for first, second in combinations(reaches, 2))
    assert parts.total == parts.internal + parts.decentralization
    assert parts.internal == parts.balance + parts.concentration


@pytest.mark.parametrize(("q", "expected"), [(2, (9, 10)), (3, (8, 12)), (4, (10, 15))])
def test_thresholds(q, expected):
    found = cover.thresholds(q)
    assert (found.non_attacking, found.stabilizing) == expected
    assert (found.searched_to, found.proved) == (40, True)


def test_thresholds_say_how_far_they_hold():
    assert (cover.thresholds(6).proved, cover.thresholds(6, up_to=40).proved) == (True, False)
    assert cover.thresholds(4, up_to=15).stabilizing is None


def test_too_many_placements_are_not_passed_off_as_all():
    best = cover.maximum(8, 9)
    assert (best.proved, best.covered, plainly.covered(8, best.placement)) == (True, 64, 64)
    with pytest.raises(MemoryError, match="too many to list"):
        len(best.placements)


@pytest.mark.parametrize("n", [40, 1001])
def test_a_timeout_gives_the_best_so_far(n):
    best = cover.maximum(n, 16, non_attacking=True, timeout=0.1)
    board = Board(n, best.placement)
    assert (best.proved, len(board.queens), board.is_valid()) == (False, 16, True)
    assert cover.loss(board).covered == best.covered
    with pytest.raises(TimeoutError):
        cover.thresholds(12, timeout=0.05)


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        ((2, 5), {}, "holds 4 queens"),
        ((3, 3), {"non_attacking": True}, "holds 2 queens without attacking"),
        ((8, 0), {}, "q must be from 1"),
        ((0, 1), {}, "n must be from 1"),
    ],
)
def test_refusals(arguments, options, cause):
    with pytest.raises(ValueError, match=cause):
        cover.maximum(*arguments, **options)


@pytest.mark.parametrize("seed", range(20))
def test_the_loss_at_the_centre_of_a_larger_board(seed):
    rng = Random(seed)
    size, margin = rng.randint(2, 7), rng.randint(0, 25)
    placement, n = rng.sample(plainly.squares(size), rng.randint(1, 4)), size + 2 * margin
    covered = plainly.covered(n, [(row + margin, column + margin) for row, column in placement])
    assert loss_centred_on(n, placement, size) == len(placement) * (4 * n - 3) - covered


@pytest.mark.parametrize("timeout", [1e-9, 0.01])
def test_an_unproved_cover_of_a_huge_board_is_exact(timeout):
    best = cover.maximum(5001, 30, timeout=timeout)
    assert cover.loss(Board(5001, best.placement)).covered == best.covered
    assert best.placement in best.placements
