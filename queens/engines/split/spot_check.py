"""Recounts one tuple of the colour split by plain depth-first search."""

from __future__ import annotations

from math import prod
from random import Random

from queens.engines.base import Work
from queens.engines.split.rules import C, Rules
from queens.kernels.plain import count_placements

MOST_NODES = 10**8  # about a second; a lopsided tuple on a large board needs more


def check_tuple(rules: Rules, work: Work, rng: Random) -> tuple[Work, int] | None:
    """A random tuple of the work and its sum; None if it has none, or the search is too long."""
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
    layout = rules.layout
    dark = lines[0] | lines[1], lines[2] | lines[3], 0
    light = set(layout.rows) - dark[0], set(layout.columns) - dark[1], 1
    for rows, columns, colour in sorted([dark, light], key=lambda side: len(side[0])):
        allowed = {
            r: sum(1 << c for c in columns if (r + c) % 2 == colour) & layout.open_rows[r]
            for r in rows
        }
        if (placements := count_placements(allowed, MOST_NODES) if total else 0) is None:
            return None
        total *= placements
    return Work(work.part, *(range(rank, rank + 1) for rank in ranks)), total * layout.multiple
