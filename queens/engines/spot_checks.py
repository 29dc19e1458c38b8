"""Recounts tiny pieces of a method's work by plain depth-first search.

Every vector kernel is built from one source, so agreement between them cannot show a mistake
in that source. These searches use none of it.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from math import prod
from random import Random

from queens.engines.backtrack import Backtrack
from queens.engines.base import Engine, Work
from queens.engines.prefixes import children
from queens.engines.split.rules import C, Rules
from queens.kernels.plain import count_placements

MOST_NODES = 10**8  # about a second; a lopsided tuple on a large board needs more
MOST_TRIES = 30
OPEN_ROWS = 9


def spot_checks(engine: Engine, work: Work, rng: Random) -> Iterator[tuple[Work, int]]:
    """Random pieces of `work` with their sums. Most sums are 0, so it tries for one that is not."""
    if isinstance(engine, Backtrack):
        draw = partial(_deep_prefix, engine)
    else:
        draw = partial(_one_tuple, Rules(engine.n, work.part))
    for _ in range(MOST_TRIES):
        if (check := draw(work, rng)) is None:
            return
        yield check
        if check[1]:
            return


def _one_tuple(rules: Rules, work: Work, rng: Random) -> tuple[Work, int] | None:
    if not (c_ranks := rules.kept_c(work.ranges[C])):
        return None
    c = rng.choice(c_ranks)
    others = list(zip(rules.families, work.ranges, strict=True))[1:]
    if not all(family.count(span, c + 1) for family, span in others):
        c = c_ranks[-1]
    if not all(choices := [family.kept(span, c + 1) for family, span in others]):
        return None
    ranks = [c, *map(rng.choice, choices)]
    chosen = list(zip(rules.families, ranks, strict=True))
    ties = sum(family.keys[rank] == c + 1 for family, rank in chosen)
    total = rules.weight * prod(family.multiples[rank] for family, rank in chosen) // ties
    lines = [
        {line for i, line in enumerate(family.lines) if family.sets[rank] >> i & 1}
        for family, rank in chosen
    ]
    board = set(range(rules.n))
    dark = lines[0] | lines[1], lines[2] | lines[3], 0
    light = board - dark[0], board - dark[1], 1
    for rows, columns, colour in sorted([dark, light], key=lambda side: len(side[0])):
        allowed = {r: sum(1 << c for c in columns if (r + c) % 2 == colour) for r in rows}
        if (placements := count_placements(allowed, MOST_NODES) if total else 0) is None:
            return None
        total *= placements
    return Work(work.part, *(range(rank, rank + 1) for rank in ranks)), total


def _deep_prefix(engine: Backtrack, work: Work, rng: Random) -> tuple[Work, int] | None:
    n = engine.n
    if not (prefixes := engine.prefixes(work)):
        return None
    prefix = rng.choice(prefixes)
    while len(prefix) < n - OPEN_ROWS and (longer := children(n, prefix)):
        prefix = rng.choice(longer)
    solutions = [prefix]
    for _ in range(n - len(prefix)):
        solutions = [child for parent in solutions for child in children(n, parent)]
    classes = [(solution, _images(solution)) for solution in solutions]
    first = engine.first_number(prefix)
    piece = Work(0, range(first, first + n ** (n - len(prefix))))
    return piece, sum(len(images) for solution, images in classes if solution == min(images))


def _images(solution: bytes) -> set[bytes]:
    images = set()
    for _ in range(4):
        solution = bytes(map(solution.index, range(len(solution))))[::-1]  # a quarter turn
        images |= {solution, solution[::-1]}
    return images
