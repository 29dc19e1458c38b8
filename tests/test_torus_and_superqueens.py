"""The torus and superqueens, beside their definitions."""

from functools import cache
from hashlib import sha256
from random import Random

import numpy as np
import plainly
import pytest

import queens
from queens import engines, kernels, oeis
from queens.board import Board
from queens.engines.base import Work
from queens.kernels.control import Stop
from queens.puzzle import Puzzle
from queens.variants import added_pairs

both = pytest.mark.parametrize("variant", ["torus", "superqueens"])


@cache
def sifted(n, variant):
    """The plain puzzle's solutions that the variant's definition allows."""
    rows = queens.solutions(n).astype(int)
    if variant == "torus":
        lines = (np.sort((rows + sign * np.arange(n)) % max(n, 1)) for sign in (1, -1))
        return rows[np.all([(line == np.arange(n)).all(axis=1) for line in lines], axis=0)]
    moves = [abs(rows[:, down:] - rows[:, :-down]) == 3 - down for down in (1, 2)]
    return rows[~np.hstack(moves).any(axis=1)]


def number(solution):
    return sum(column * len(solution) ** place for place, column in enumerate(reversed(solution)))


@both
def test_listings_are_the_plain_ones_sifted(kernel, variant):
    for n in range(15):
        expected = sifted(n, variant)
        least = expected[(queens.canonical(expected) == expected).all(axis=1)]
        assert np.array_equal(queens.solutions(n, variant=variant), expected), n
        assert np.array_equal(queens.fundamental_solutions(n, variant=variant), least), n
        assert list(queens.iter_solutions(n, variant=variant)) == list(map(tuple, expected)), n
        assert queens.count(n, variant=variant) == len(expected)
        assert queens.count_fundamental(n, variant=variant) == len(least)


@both
def test_a_wide_listing_is_whole_and_in_order_on_threads(kernel, variant):
    rows = np.concatenate(
        list(queens.iter_batches(17, variant=variant, fundamental=True, threads=3))
    )
    assert len(rows) == queens.count_fundamental(17, variant=variant)
    assert queens.is_solution(rows, variant=variant).all()
    assert np.array_equal(queens.canonical(rows), rows)
    keys = (rows + 1).view("S17")[:, 0]
    assert (keys[:-1] < keys[1:]).all()


@pytest.mark.parametrize(
    ("variant", "n"),
    [
        *(("torus", n) for n in (17, 19)),
        *(("superqueens", n) for n in (15, 16)),
        pytest.param("torus", 23, marks=pytest.mark.slow),
        pytest.param("superqueens", 19, marks=pytest.mark.slow),
    ],
)
def test_counts_are_the_published_ones(kernel, variant, n):
    assert queens.count(n, variant=variant) == oeis.terms(oeis.COUNTS[variant])[n]


@pytest.mark.parametrize("n", range(1, 17))
def test_a_search_bears_out_polyas_theorem(n):
    search, total = kernels.search.Search(n, False, True, "torus"), 0
    search.start(b"\0")
    while not search.finished:
        total += search.count()
    assert (total > 0) == (n % 6 in (1, 5))


@pytest.mark.parametrize("n", [27, 30, 32])
def test_a_torus_without_solutions_is_answered_without_a_search(n):
    assert queens.count(n, variant="torus") == queens.count_fundamental(n, variant="torus") == 0
    assert queens.solutions(n, variant="torus").shape == (0, n)
    assert list(queens.iter_solutions(n, variant="torus")) == []


@pytest.mark.parametrize("n", [5, 7, 11, 13])
def test_any_range_of_the_torus_counts_the_classes_whose_least_member_it_holds(kernel, n):
    rng, worker = Random(n), engines.choose(Puzzle(n, variant="torus")).worker(Stop())
    left, sizes = {tuple(s) for s in sifted(n, "torus").tolist() if s[0] == 0}, {}
    while left:
        images = plainly.torus_images(min(left))
        sizes[number(min(images))] = n * len(images)
        left -= images
    ends = [0, n**n, *sizes, *(least + 1 for least in sizes)]
    ends += [rng.randrange(n ** (n - 1)) for _ in range(5)]
    for _ in range(30):
        span = range(*sorted(rng.choices(ends, k=2)))
        assert worker.compute(Work(0, span)) == sum(sizes[x] for x in sizes if x in span), span


@cache
def pieces(n, variant):
    """Deep prefixes with their plain sums: of a random solution, and of its least image."""
    engine, rng = engines.choose(Puzzle(n, variant=variant)), Random(n)
    start, solutions, classes = (
        engine.work_below(b"\0\2\5" if variant == "torus" else b"\1"),
        [],
        {},
    )
    while not solutions:
        solutions = plainly.extensions(n, engine.spot_prefix(start, rng), variant)

    def class_of(solution):
        if solution not in classes:
            images = (plainly.torus_images if variant == "torus" else plainly.images)(solution)
            size = len(set(images)) * (n if variant == "torus" else 1)
            classes.update(dict.fromkeys(images, (min(images), size)))
        return classes[solution]

    def total(prefix):
        below = plainly.extensions(n, prefix, variant)
        return sum(class_of(s)[1] for s in below if s == class_of(s)[0])

    return [(bytes(s[:-9]), total(s[:-9])) for s in (solutions[0], class_of(solutions[0])[0])]


@pytest.mark.parametrize(
    ("variant", "n"), [("torus", 29), ("torus", 31), ("superqueens", 29), ("superqueens", 31)]
)
def test_small_pieces_of_the_largest_boards_match_a_plain_search(kernel, variant, n):
    engine = engines.choose(Puzzle(n, variant=variant))
    assert pieces(n, variant)[1][1] > 0
    for prefix, total in pieces(n, variant):
        assert engine.worker(Stop()).compute(engine.work_below(prefix)) == total


@pytest.mark.parametrize("start", [b"\0\2\4", b"\0\2\5", b"\0\2\6", b"\0\3\1"])
def test_the_bans_lose_no_class(start):
    """Beside every solution below the prefix, found with no ban and weighed in Python."""
    engine = engines.choose(Puzzle(17, variant="torus"))
    search, rows = kernels.search.Search(17, False, True, "torus"), np.empty((999, 17), np.int8)
    search.start(start)
    found = [bytes(row) for row in rows[: search.fill(rows)]]
    assert search.finished
    expected = sum(engine.class_size(solution) for solution in found)
    assert engine.worker(Stop()).compute(engine.work_below(start)) == expected


@pytest.mark.parametrize(
    ("variant", "sizes", "digest"),
    [
        ("torus", (23, 25, 31), "a2dd08a3135342a8"),
        ("superqueens", (20, 22, 27), "b35689bba994c618"),
    ],
)
def test_format_2_fixes_the_shares_and_the_sums(variant, sizes, digest):
    shares = [engines.choose(Puzzle(n, variant=variant)).shard(17, 100) for n in sizes]
    worker = (engine := engines.choose(Puzzle(17, variant=variant))).worker(Stop())
    lines = [str(work) for share in shares for work in share]
    lines += [f"{work} {worker.compute(work)}" for work in engine.shard(1, 2)]
    assert sha256("\n".join(lines).encode()).hexdigest()[:16] == digest


@both
@pytest.mark.parametrize("n", [0, 1, 5, 6, 13])
def test_the_shares_add_up(variant, n):
    engine = engines.choose(Puzzle(n, variant=variant))
    works = sorted((w for i in (1, 2, 3) for w in engine.shard(i, 3)), key=lambda w: w.ranges[0][0])
    edges = [0, *(work.ranges[0].stop for work in works)]
    assert edges == [*(work.ranges[0].start for work in works), n**n]
    assert sum(map(engine.worker(Stop()).compute, works)) == len(sifted(n, variant))


@both
def test_checking_agrees_with_the_definition(kernel, variant):
    for n in 0, 1, 4, 5, 10, 11:
        rows = queens.solutions(n)
        assert np.array_equal(rows[queens.is_solution(rows, variant=variant)], sifted(n, variant))
    for n in *range(28, 38), 65:
        lines = [np.arange(n) * step % n for step in range(n)]
        for solution in [*lines, queens.construct(n), queens.construct(n)[::-1]]:
            expected = plainly.suits_variant(solution.tolist(), variant)
            assert queens.is_solution(solution, variant=variant) == expected
            assert queens.is_solution(solution + 1, variant=variant, base=1) == expected


@pytest.mark.parametrize("n", [1, 5, 13, 89, 233, 1597, 4181, 28657])
def test_the_fibonacci_lattices_are_solutions_on_the_torus(n):
    assert queens.is_solution(queens.construct(n, "fibonacci"), variant="torus")


@both
def test_a_partial_board_has_added_pairs_just_when_the_variant_adds_an_attack(variant):
    rng = Random(1)
    for _ in range(300):
        n = rng.randrange(1, 12)
        squares = {(rng.randrange(n), rng.randrange(n)) for _ in range(rng.randrange(5))}
        expected = {
            (a, b)
            for a in squares
            for b in squares
            if a < b
            and plainly.attack_each_other(a, b, n, variant)
            and not plainly.attack_each_other(a, b, n, "plain")
        }
        found = set(added_pairs(board := Board(n, queens=squares), variant, 99))
        assert found <= expected
        assert found == expected or not board.is_valid()


@pytest.mark.parametrize("name", ["method", "symmetry", "listing", "unknown"])
@both
def test_what_is_not_built_is_refused(variant, name):
    call, cause = {
        "method": (lambda: queens.count(13, variant=variant, method="split"), variant),
        "symmetry": (lambda: queens.count_symmetric(13, "half", variant=variant), variant),
        "listing": (lambda: queens.solutions(13, variant=variant, symmetry="half"), variant),
        "unknown": (lambda: queens.is_solution([0], variant=variant.upper()), "must be one of"),
    }[name]
    with pytest.raises(ValueError, match=cause):
        call()


def test_a_card_refuses_a_variant(pretend_cupy):
    pretend_cupy()
    with pytest.raises(ValueError, match="torus"):
        queens.count(13, variant="torus", device="cuda")


@pytest.mark.parametrize(("variant", "start"), [("torus", b"\0\2\4"), ("superqueens", b"\1")])
def test_spot_checks_meet_solutions_and_agree(variant, start):
    engine, rng = engines.choose(Puzzle(17, variant=variant)), Random(0)
    for _ in range(300):
        piece, total = engine.spot_check(engine.work_below(start), rng)
        assert engine.worker(Stop()).compute(piece) == total
        if total:
            return
    pytest.fail("every piece was empty")
