"""Refuses an array that cannot fit, before any work is done on it."""

from functools import cache

from queens import machine

ALWAYS_FITS = 1 << 24  # bytes


@cache
def expected_rows(n: int, fundamental: bool) -> int:
    """The published count, or past those a low guess. It sizes arrays, and decides no content."""
    from queens import oeis

    terms = oeis.terms("A002562" if fundamental else "A000170")
    known = max(min(n, max(terms)), min(terms))
    return terms[known] * int(10 ** max(0, n - known))


def check_fits(rows: int, n: int) -> None:
    if rows * n > ALWAYS_FITS and rows * n > (usable := machine.usable_memory()):
        raise MemoryError(
            f"{rows:,} solutions of n = {n} take {_bytes(rows * n)}, and this process may use "
            f"{_bytes(usable)}; take them in pieces with queens.iter_batches({n})"
        )


def _bytes(size: int) -> str:
    return f"{size / 1e9:,.0f} GB" if size >= 1e10 else f"{size / 1e6:,.0f} MB"
