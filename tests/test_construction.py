import numpy as np
import pytest

from queens import construct, is_solution


def test_every_residue():
    for n in [0, 1, *range(4, 400), *range(10**5, 10**5 + 6)]:
        solution = construct(n)
        assert (len(solution), solution.dtype, is_solution(solution)) == (n, np.int64, True)


@pytest.mark.parametrize("n", [2, 3])
def test_sizes_with_no_solution(n):
    with pytest.raises(ValueError, match="no solution"):
        construct(n)


def test_the_lattice_is_given_exactly_where_it_is_a_solution():
    step, n, given = 1, 1, []
    while n < 10**6:
        lattice = np.arange(n) * step % n
        if is_solution(lattice):
            assert (construct(n, method="fibonacci") == lattice).all()
            given.append(n)
        else:
            with pytest.raises(ValueError, match="nearest"):
                construct(n, method="fibonacci")
        step, n = n, step + n
    assert given[:8] == [1, 5, 13, 89, 233, 1597, 4181, 28657]


def test_refusals():
    with pytest.raises(ValueError, match="89 and 233"):
        construct(100, method="fibonacci")
    with pytest.raises(ValueError, match="method"):
        construct(8, method="search")
    with pytest.raises(ValueError, match="100000000"):
        construct(10**9)
