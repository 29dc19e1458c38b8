from itertools import combinations, count

import plainly
import pytest

from queens import domination, oeis


@pytest.mark.parametrize("independent", [False, True])
@pytest.mark.parametrize("n", range(7))
def test_as_by_brute_force(kernel, n, independent):
    for k in count():
        sets = [
            queens
            for queens in combinations(plainly.squares(n), k)
            if (not independent or plainly.peaceful(queens)) and plainly.covered(n, queens) == n * n
        ]
        if sets:
            break
    best = domination.minimum(n, independent=independent)
    assert (best.size, best.proved, best.placement in sets) == (k, True, True)
    assert domination.count(n, independent=independent) == len(sets)


@pytest.mark.parametrize(
    ("independent", "sizes", "counts"),
    [(False, "A075458", "A002564"), (True, "A075324", "A002568")],
)
@pytest.mark.parametrize(
    "n", [*range(7, 14), *(pytest.param(n, marks=pytest.mark.slow) for n in (14, 15))]
)
def test_published_values(monkeypatch, n, independent, sizes, counts):
    monkeypatch.setattr(domination, "MOVES", 0)  # so that the exact search must find it
    best = domination.minimum(n, independent=independent)
    assert (best.size, plainly.covered(n, best.placement)) == (oeis.terms(sizes)[n], n * n)
    assert plainly.peaceful(best.placement) or not independent
    assert domination.count(n, independent=independent) == oeis.terms(counts)[n]


def test_timeouts():
    best = domination.minimum(28, timeout=0.1)
    assert (best.proved, plainly.covered(28, best.placement)) == (False, 28 * 28)
    assert best.at_least <= oeis.terms("A075458")[28] <= best.size
    with pytest.raises(TimeoutError):
        domination.count(28, timeout=0.05)


def test_refusals():
    with pytest.raises(ValueError, match="from 0 to 32"):
        domination.minimum(33)
