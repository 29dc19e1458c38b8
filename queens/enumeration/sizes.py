"""Refuses an array that cannot fit, before any work is done on it."""

from functools import cache

from queens import machine


@cache
def expected_rows(n: int, fundamental: bool) -> int:
    """The published count, or past those a low guess. It sizes arrays, and decides no content."""
    from queens import oeis

    terms = oeis.terms("A002562" if fundamental else "A000170")
    known = max(min(n, max(terms)), min(terms))
    return terms[known] * int(10 ** max(0, n - known))


def check_fits(rows: int, n: int) -> None:
    advice = f"; take them in pieces with queens.iter_batches({n})"
    machine.check_fits(rows * n, f"{rows:,} solutions of n = {n}", advice)
