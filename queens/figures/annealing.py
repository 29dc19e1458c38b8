"""Looks for a figure by simulated annealing, as Hernandez and Robert did."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING

from queens.kernels.anneal import Annealer
from queens.squares import Placement

if TYPE_CHECKING:
    from queens.kernels.control import Watch

TEMPERATURES = 3.0, 2.8, 2.6, 2.5, 2.4, 2.3, 2.2  # doubled under a half turn, as the energy is
STEPS_PER_PAIR = 20  # of squares, at each temperature


def anneal_once(n: int, k: int, w: int, rng: Random, limit: Watch) -> Placement | None:
    """One cooling, on rows and columns chosen at random. Some coolings impose a half turn."""
    turned = rng.random() < 0.3
    (rows, height), (columns, breadth) = (_lines(n, k, turned, rng) for _ in range(2))
    offsets = [offset for offset in range(-(w // 2), w // 2 + 1) if offset or w % 2]
    start = [(rows[i], columns[(i + offset) % k]) for i in range(k) for offset in offsets]
    size, corner = max(height, breadth), (height - 1, breadth - 1) if turned else None
    energies = [_energy(count, w) for count in range(size + 1)]
    annealer = Annealer(size, start, corner, energies, rng.getrandbits(64), limit)
    for temperature in TEMPERATURES:
        scaled = temperature * (1 + turned)
        if figure := annealer.run(STEPS_PER_PAIR * len(start) ** 2, scaled):
            return tuple(figure)
    return None


def _energy(count: int, w: int) -> int:
    """The cost of a diagonal with this many squares.

    A lone square costs most, and one too many costs little, which gathers them on few diagonals.
    """
    if count in (0, w):
        return 0
    return 2 + 2 * (w - count) if count < w else 4 * (count - w) - 3


def _lines(n: int, k: int, turned: bool, rng: Random) -> tuple[list[int], int]:
    """Some k lines, and the span that they are drawn from. Most figures skip few lines."""
    span = k
    while span < n and rng.random() < 0.6:
        span += 1
    if not turned:
        return sorted(rng.sample(range(span), k)), span
    span -= k % 2 and span % 2 == 0  # an odd number needs a middle line
    half = sorted(rng.sample(range(span // 2), k // 2))
    return [*half, *[span // 2] * (k % 2), *(span - 1 - line for line in reversed(half))], span
