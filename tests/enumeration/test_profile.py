import pytest

import queens
from queens import oeis


@pytest.mark.parametrize("n", range(1, 16))
def test_the_profile_matches_the_published_tree_sizes(kernel, n):
    profile = queens.search_profile(n)
    assert 1 + sum(profile) == oeis.terms("A319283")[n]
    assert (len(profile), profile[0], profile[-1]) == (n, n, oeis.terms("A000170")[n])


def test_the_empty_board_places_no_queen():
    assert queens.search_profile(0) == []
