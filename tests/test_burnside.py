import pytest

import queens
from queens import oeis
from queens.burnside import classes_by_size


@pytest.mark.parametrize(
    ("sequence", "count", "largest"),
    [
        ("A032522", lambda n: queens.count_symmetric(n, "half"), 20),
        ("A033148", lambda n: queens.count_symmetric(n, "quarter"), 32),
        ("A002562", queens.count_fundamental, 16),
    ],
)
def test_published_values(kernel, sequence, count, largest):
    published = {n: term for n, term in oeis.terms(sequence).items() if n <= largest}
    assert {n: count(n) for n in published} == published


def test_the_empty_board_is_its_own_class():
    assert (queens.count_fundamental(0), queens.count_symmetric(0, "half")) == (1, 1)


def test_count_fundamental_takes_the_options_of_count(tmp_path):
    fractions, journal = [], tmp_path / "journal"
    options = {"method": "backtrack", "threads": 3, "checkpoint": journal, "timeout": 600}
    assert queens.count_fundamental(15, progress=fractions.append, **options) == 285053
    assert (fractions, fractions[-1]) == (sorted(fractions), 1)
    assert "method=backtrack" in journal.read_text()


def test_a_symmetric_count_can_be_stopped():
    calls = []

    def give_up(done):
        calls.append(done)
        if len(calls) > 2:
            raise LookupError

    with pytest.raises(LookupError):
        queens.count_symmetric(32, "half", progress=give_up)


def test_an_unknown_symmetry_is_refused():
    with pytest.raises(ValueError, match='"half" or "quarter"'):
        queens.count_symmetric(8, "mirror")


def test_inconsistent_counts_fail_loudly():
    with pytest.raises(ArithmeticError, match="cannot include"):
        classes_by_size(8, 93, 4, 0)
