from collections import Counter
from itertools import combinations, product
from random import Random

import plainly
import pytest

from bench.related_baselines import count_figures
from queens import Board, figures, oeis
from queens.figures import finding
from queens.figures.exhaustive import start_search
from queens.figures.generating import fit
from queens.watching import watch

OCTAGON = [(0, 1), (0, 2), (1, 0), (1, 3), (2, 0), (2, 3), (3, 1), (3, 2)]


def line_counts(squares):
    return set(
        Counter(line for r, c in squares for line in enumerate((r, c, r + c, r - c))).values()
    )


def is_of_type(squares, n, k, w):
    return len({*squares} & {*plainly.squares(n)}) == k * w and line_counts(squares) == {w}


def by_brute_force(n, k, w):
    for rows in combinations(range(n), k):
        for choice in product(combinations(range(n), w), repeat=k):
            squares = tuple(
                (row, c) for row, columns in zip(rows, choice, strict=True) for c in columns
            )
            if line_counts(squares) == {w}:
                yield squares


@pytest.mark.parametrize(
    "case", [(3, 1, 1), (5, 2, 1), (6, 4, 1), (4, 3, 2), (5, 4, 2), (4, 4, 3), (2, 3, 1), (3, 1, 2)]
)
def test_as_by_brute_force(kernel, case):
    expected = sorted(by_brute_force(*case))
    assert sorted(figures.iter_figures(*case)) == expected
    assert figures.count(*case) == len(expected)
    for method in "auto", "solver":
        found = figures.find(*case, method=method)
        assert found in expected if expected else found is None


@pytest.mark.parametrize("case", [(8, 8, 1), (9, 7, 1), (9, 8, 2), (10, 10, 2), (12, 11, 3)])
def test_the_half_turn_search_misses_nothing(case):
    def is_turned(figure):
        rows, columns = (min(lines) + max(lines) for lines in zip(*figure, strict=True))
        return {(rows - row, columns - column) for row, column in figure} == {*figure}

    by_extent = start_search(*case, watch(None), turned=True).count(case[0])
    total = sum(
        count * (case[0] - a + 1) * (case[0] - b + 1)
        for (a, b, symmetry), count in by_extent.items()
        if symmetry == 0
    )
    assert total == sum(map(is_turned, figures.iter_figures(*case))) > 0


def test_known_counts():
    assert [figures.count(n, n, 2) for n in range(4, 9)] == [1, 0, 2, 0, 30]
    assert figures.count(12, 12, 4) == 1


@pytest.mark.parametrize(
    "case", [(6, 5, 2), (7, 6, 2), (8, 8, 2), pytest.param((11, 10, 3), marks=pytest.mark.slow)]
)
def test_the_search_agrees_with_a_solver(case):
    assert figures.count(*case) == count_figures(*case)


def test_the_authors_guesses():
    def classes(n, k, w):
        found = list(figures.iter_figures(n, k, w))
        assert all(is_of_type(figure, n, k, w) for figure in found)
        return len(set(found)), len({min(plainly.turned(n, figure)) for figure in found})

    assert classes(11, 10, 3) == (8, 1)
    assert not any(figures.count(10, k, 3) for k in range(1, 11))
    assert classes(12, 10, 3) == (128, 20)


@pytest.mark.parametrize(
    "case", [(4, 4, 2), (11, 11, 3), (9, 6, 2), (8, 8, 1), (5, 1, 1), (3, 2, 1)]
)
def test_annealing(case):
    for seed in range(3):
        found = figures.find(*case, method="anneal", seed=seed)
        assert is_of_type(found, *case)
        assert found == figures.find(*case, method="anneal", seed=seed)


@pytest.mark.parametrize(
    "case", [(17, 17, 5), (20, 20, 6), (25, 25, 7), (28, 28, 8), (40, 10, 3), (60, 50, 1)]
)
def test_auto(case):
    assert is_of_type(figures.find(*case), *case)


def test_the_solver_with_a_half_turn():
    assert is_of_type(figures.find(20, 20, 6, method="solver"), 20, 20, 6)


def test_without_the_solver(monkeypatch):
    monkeypatch.setattr(finding, "find_spec", lambda _: None)
    assert figures.find(10, 10, 3) is None
    with pytest.raises(ValueError, match=r"\[solver\]"):
        figures.find(4, 4, 2, method="solver")


@pytest.mark.parametrize(
    "call",
    [
        lambda: figures.find(10, 10, 3, method="anneal", timeout=0.1),
        lambda: figures.find(40, 9, 3, timeout=0.1),
        lambda: figures.find(60, 60, 19, method="solver", timeout=0.3),
        lambda: figures.count(25, 20, 3, timeout=0.05),
        lambda: list(figures.iter_figures(20, 20, 2, timeout=0.05)),
        lambda: figures.series(9, 1, 30, timeout=0.05),
    ],
)
def test_undecided_is_never_none(call):
    with pytest.raises(TimeoutError):
        call()


def test_width():
    rng = Random(0)
    for _ in range(300):
        squares = rng.sample(plainly.squares(4), rng.randint(1, 8))
        counts = line_counts(squares)
        assert figures.width(squares) == (min(counts) if len(counts) == 1 else None)
    assert (figures.width(Board(4, OCTAGON)), figures.width([])) == (2, 0)
    assert figures.width([(row - 2, column - 9) for row, column in OCTAGON]) == 2
    assert figures.width([(0, 0), (2, 4)], directions=[(-1, -2)]) == 2


def test_composing_multiplies_widths():
    three, queens = figures.find(11, 10, 3), figures.find(5, 5, 1)
    for (f, first), (g, second) in product([(OCTAGON, 2), (three, 3), (queens, 1)], repeat=2):
        assert line_counts(figures.compose(f, g)) == {first * second}
    block = plainly.squares(2)
    assert (
        figures.width(figures.compose(block, block, ["rows", "columns"]), ["rows", "columns"]) == 4
    )
    with pytest.raises(ValueError, match="g is no figure"):
        figures.compose(OCTAGON, block)


def test_series():
    assert figures.series(3, 1, 32) == list(oeis.terms("A047659").values())
    assert figures.series(6, 2, 10) == [len(list(figures.iter_figures(n, 6, 2))) for n in range(10)]


@pytest.mark.parametrize(("k", "w"), [(2, 1), (3, 1), (4, 2)])
def test_the_fitted_function_expands_to_the_series(k, w):
    fitted, expanded = figures.fit_series(k, w), []
    for n in range(33):
        own = fitted.numerator[n] if n < len(fitted.numerator) else 0
        earlier = zip(fitted.denominator[1:], reversed(expanded), strict=False)
        expanded.append(own - sum(factor * term for factor, term in earlier))
    assert expanded == figures.series(k, w, 33)
    assert "fitted" in str(fitted)


def test_a_fit_that_later_terms_contradict_is_dropped():
    squares = [n * n for n in range(30)]
    assert str(fit(squares)).startswith("(x + x^2) / (1 - x)^3")
    assert fit([*squares, 0]) is None


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: figures.find(8, 0, 1), "k must be at least 1"),
        (lambda: figures.find(8, 8, 2, method="luck"), "method"),
        (lambda: figures.count(33, 4, 2), "from 0 to 32"),
        (lambda: figures.series(4, 2, 34), "from 1 to 33"),
        (lambda: figures.width(OCTAGON, directions=[(0, 0)]), "not both 0"),
        (lambda: figures.width(OCTAGON, directions=["files"]), "rows, columns"),
    ],
)
def test_refusals(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize(
    ("n", "k", "w"),
    [(n, k, 1) for n in range(7) for k in range(1, n + 2)]
    + [(n, k, 2) for n in range(4, 10) for k in range(4, n + 1)]
    + [(11, 10, 3)],
)
def test_figures_up_to_symmetry(n, k, w):
    classes = {min(plainly.turned(n, figure)) for figure in figures.iter_figures(n, k, w)}
    assert figures.count(n, k, w, fundamental=True) == len(classes)
    if len(classes) < 100:
        assert sorted(figures.iter_figures(n, k, w, fundamental=True)) == sorted(classes)
