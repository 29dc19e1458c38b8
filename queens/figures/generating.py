"""The generating series of W(n, k, w) in n, and a rational function fitted to it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import zip_longest
from typing import SupportsIndex

from queens import arguments, pieces
from queens.figures.exhaustive import LARGEST_SEARCHED, checked_width, counts_up_to
from queens.pieces.counting import LARGEST_FOR_QUEENS
from queens.watching import Progress, reporter, watch

TERMS = LARGEST_SEARCHED + 1
HELD_BACK = 8


@dataclass(frozen=True)
class FittedSeries:
    """A rational function that gives the terms, unproved. Coefficients run from x^0 up."""

    numerator: list[int]
    denominator: list[int]
    fitted_on: int  # terms
    confirmed_on: int  # further ones

    def __str__(self) -> str:
        return (
            f"({_polynomial(self.numerator)}) / {_factored(self.denominator)}, "
            f"fitted to {self.fitted_on} terms and confirmed on {self.confirmed_on} more"
        )


def series(
    k: SupportsIndex,
    w: SupportsIndex,
    terms: SupportsIndex,
    *,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> list[int]:
    """W(n, k, w) for n = 0 to terms - 1.

    >>> series(4, 2, 8)
    [0, 0, 0, 0, 1, 5, 15, 35]
    """
    return list(iter_series(k, w, terms, timeout=timeout, progress=progress))


def iter_series(
    k: SupportsIndex,
    w: SupportsIndex,
    terms: SupportsIndex = TERMS,
    *,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Iterator[int]:
    """Yields each term of `series` as soon as it is known, so that a timeout loses none."""
    k, w = checked_width(k, w)
    terms = arguments.whole_number(terms, "terms", 1, LARGEST_FOR_QUEENS + 1 if w == 1 else TERMS)
    if w > 1:
        return counts_up_to(terms - 1, k, w, watch(timeout, progress))
    report = reporter(timeout, progress)

    def queens_on(n: int) -> int:
        done = (n / terms) ** (2 * k)  # the work grows about as the count does
        report(done)
        return pieces.count("queen", n, k, progress=lambda _: report(done))

    return map(queens_on, range(terms))


def fit_series(
    k: SupportsIndex,
    w: SupportsIndex,
    terms: SupportsIndex = TERMS,
    *,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> FittedSeries | None:
    """The simplest rational function that gives all but the last eight terms, if it gives them.

    >>> print(fit_series(4, 2))
    (x^4) / (1 - x)^5, fitted to 25 terms and confirmed on 8 more
    """
    return fit(series(k, w, terms, timeout=timeout, progress=progress))


def fit(counts: list[int]) -> FittedSeries | None:
    known = counts[:-HELD_BACK]
    recurrence, order = _shortest_recurrence(known)
    product = [
        sum(factor * counts[n - i] for i, factor in enumerate(recurrence[: n + 1]))
        for n in range(len(counts))
    ]
    if not any(known) or 2 * order > len(known) or any(product[order:]):
        return None
    numerator, denominator = (_trimmed([int(c) for c in part]) for part in (product, recurrence))
    return FittedSeries(numerator, denominator, len(known), HELD_BACK)


def _shortest_recurrence(counts: list[int]) -> tuple[list[Fraction], int]:
    """Berlekamp and Massey's algorithm: the denominator, and the term from which it holds."""
    current, previous = [Fraction(1)], [Fraction(1)]
    order, previous_error = 0, Fraction(1)
    for n in range(len(counts)):
        previous = [Fraction(0), *previous]
        if error := sum(factor * counts[n - i] for i, factor in enumerate(current[: n + 1])):
            pairs = zip_longest(current, previous, fillvalue=Fraction(0))
            corrected = [own - error / previous_error * other for own, other in pairs]
            if 2 * order <= n:
                previous, previous_error, order = current, Fraction(error), n + 1 - order
            current = corrected
    return current, order


def _trimmed(coefficients: list[int]) -> list[int]:
    while coefficients and not coefficients[-1]:
        coefficients.pop()
    return coefficients


def _polynomial(coefficients: list[int]) -> str:
    terms = []
    for power, factor in enumerate(coefficients):
        if factor:
            variable = "" if power == 0 else "x" if power == 1 else f"x^{power}"
            size = "" if abs(factor) == 1 and variable else abs(factor)
            terms.append(f"{'-' if factor < 0 else '+'} {size}{variable}")
    return " ".join(terms).removeprefix("+ ")


def _factored(coefficients: list[int]) -> str:
    """A polynomial as text, with the powers of 1 - x and 1 + x taken out."""
    factors = []
    for root in 1, -1:
        power = 0
        while sum(factor * root**i for i, factor in enumerate(coefficients)) == 0:
            quotient = [0]
            for factor in coefficients[:-1]:
                quotient.append(factor + root * quotient[-1])
            coefficients, power = quotient[1:], power + 1
        if power:
            factors.append(f"({_polynomial([1, -root])})" + (f"^{power}" if power > 1 else ""))
    if len(coefficients) > 1 or not factors:
        factors.append(f"({_polynomial(coefficients)})")
    return factors[0] if len(factors) == 1 else f"({' '.join(factors)})"
