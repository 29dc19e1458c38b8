"""Chooses among overlapping records, so that another journal never makes a merge worse.

Taking records greedily fails: one that straddles two shards' pieces displaces both, and leaves
holes. The best choice is a heaviest independent set, which is hard in general. But records come
in tilings, such as one run's or those of all K shards, and the best mixture of two tilings is a
minimum cut. So the choice is mixed with each tiling in turn, until none improves it. That is the
best there is for two tilings, and for more it is at least as good as each alone. Mixtures of two
are tried as tilings too, so a third never spoils them.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, permutations

from queens.engines.base import Work
from queens.errors import DisagreementError
from queens.run.cells import cells, work_of
from queens.run.piles import Box, Row
from queens.run.records import ORIGIN, TOTAL, Records

Rivals = set[int]  # places in `Overlaps.rows`
MOST_PAIRED = 5  # tilings


def check_agreement(records: Records, part: int, first: Row, second: Row) -> None:
    """Raises DisagreementError unless two rows of the same work have the same sum."""
    if first[TOTAL] != second[TOTAL]:
        one, other = records.record(part, first), records.record(part, second)
        raise DisagreementError(
            f"two records of the work '{one.work}' disagree: {one.total} ({one.kernel}) and "
            f"{other.total} ({other.kernel}); remove both lines to have it computed again"
        )


class Overlaps:
    """One part's overlapping rows, which come in the order in which they were read."""

    def __init__(
        self,
        records: Records,
        part: int,
        rows: list[Row],
        seconds: Callable[[Work], float] | None,
    ) -> None:
        self.rows: list[Row] = []  # without repeats
        self._part, self._poll, self._is_weighed = part, records.poll, seconds is not None
        self._sources: dict[tuple[int, ...], list[int]] = defaultdict(list)
        places: dict[Box, int] = {}
        for row in rows:
            if (place := places.setdefault(row[:TOTAL], len(places))) == len(self.rows):
                self.rows.append(row)
            check_agreement(records, part, self.rows[place], row)
            origin = records.origins[row[ORIGIN]]
            self._sources[origin.journal,].append(place)
            self._sources[origin.journal, origin.section].append(place)
        # Modelled times do not add up, so a row weighs as much as its cells do.
        self._weights = [0] * len(places)
        self._shared: list[dict[int, int]] = [defaultdict(int) for _ in places]
        labelled = [(*box, place) for box, place in places.items()]
        for cell, covering in cells(records.boxes[part], labelled):
            self._poll()
            weight = 1 + int(1e9 * seconds(work_of(part, cell))) if seconds and covering else 1
            for row in covering:
                self._weights[row[-1]] += weight
            for one, other in permutations(covering, 2):
                self._shared[one[-1]][other[-1]] += weight

    def choose(self) -> Rivals:
        """Rows that do not overlap: those that cover most if they are weighed, or the earliest."""
        chosen = self._first_fit(range(len(self.rows)))
        if not self._is_weighed:
            return chosen
        tilings, before = list(self._tilings()), None
        if len(tilings) > 2:
            tilings += [self._mix(*pair) for pair in combinations(tilings[:MOST_PAIRED], 2)]
        while chosen != before:
            before = chosen
            for tiling in tilings:
                chosen = self._mix(chosen, tiling)
        return chosen

    def _mix(self, held: Rivals, offered: Rivals) -> Rivals:
        """The heaviest mixture of two tilings, which must agree where they cover the same."""
        self._compare_sums(held - offered, offered - held)
        return (held & offered) | self._best_of(held - offered, offered - held)

    def _first_fit(self, rivals: Iterable[int]) -> Rivals:
        taken: Rivals = set()
        for rival in rivals:
            if taken.isdisjoint(self._shared[rival]):
                taken.add(rival)
        return taken

    def _layers(self) -> Iterator[frozenset[int]]:
        """What each journal keeps when it is read alone, then what it would of the rest."""
        for rivals in self._sources.values():
            while rivals:
                yield frozenset(layer := self._first_fit(rivals))
                rivals = [rival for rival in rivals if rival not in layer]

    def _tilings(self) -> Iterator[Rivals]:
        """Unions of layers that fit together, as those of K shards do. Each layer is in one."""
        layers = sorted(dict.fromkeys(self._layers()), key=self._weight_of, reverse=True)
        unused = set(layers)
        for seed in layers:
            if seed in unused:
                tiling: Rivals = set()
                displaced: Rivals = set()
                for layer in [seed, *layers]:
                    if displaced.isdisjoint(layer):
                        unused.discard(layer)
                        tiling |= layer
                        displaced.update(*(self._shared[rival] for rival in layer))
                yield tiling

    def _weight_of(self, rivals: Iterable[int]) -> int:
        return sum(self._weights[rival] for rival in rivals)

    def _compare_sums(self, ours: Rivals, theirs: Rivals) -> None:
        """Raises DisagreementError if the two tile some region differently, with unequal sums."""
        unseen = ours | theirs
        while unseen:
            region = [unseen.pop()]
            for rival in region:
                region += (found := unseen.intersection(self._shared[rival]))
                unseen -= found
            one, other = ours.intersection(region), theirs.intersection(region)
            shared = sum(sum(self._shares(rival, other).values()) for rival in one)
            sums = [sum(self.rows[rival][TOTAL] for rival in side) for side in (one, other)]
            if self._weight_of(one) == shared == self._weight_of(other) and sums[0] != sums[1]:
                first = work_of(self._part, self.rows[min(one)][:TOTAL])
                raise DisagreementError(
                    f"two sets of records of the same work, which includes '{first}', disagree: "
                    f"they add up to {sums[0]} and {sums[1]}; `queens audit` can check each run"
                )

    def _shares(self, rival: int, others: Rivals) -> dict[int, int]:
        """The weight that a row has in common with each of the others that it overlaps."""
        return {other: weight for other, weight in self._shared[rival].items() if other in others}

    def _best_of(self, held: Rivals, offered: Rivals) -> Rivals:
        """The heaviest mixture of two tilings with no row in common. A tie goes to the held one.

        Each offered row pours its weight into the held rows that it overlaps, and each of those
        takes its own weight at most. Where weight is left over, the offered rows are the better.
        """
        poured = {rival: self._shares(rival, offered) for rival in held}  # into each, from each
        room = {rival: self._weights[rival] - sum(poured[rival].values()) for rival in held}
        spare = {
            rival: self._weights[rival] - sum(self._shares(rival, held).values())
            for rival in sorted(offered)
        }
        flooded: Rivals = set()
        for source, weight in spare.items():
            while weight and source not in flooded:
                self._poll()
                came_from = {source: source}
                if (end := self._find_room(came_from, poured, room, flooded)) is None:
                    flooded.update(came_from)
                    continue
                path = [end]  # held and offered rows by turns, back to the source
                while path[-1] != source:
                    path.append(came_from[path[-1]])
                undone = list(zip(path[2::2], path[1::2], strict=False))
                amount = min(weight, room[end], *(poured[into][out] for into, out in undone))
                for into, out in undone:
                    poured[into][out] -= amount
                for into, out in zip(path[::2], path[1::2], strict=True):
                    poured[into][out] += amount
                room[end] -= amount
                weight -= amount
        return (offered & flooded) | (held - flooded)

    def _find_room(
        self,
        came_from: dict[int, int],
        poured: dict[int, dict[int, int]],
        room: dict[int, int],
        flooded: Rivals,
    ) -> int | None:
        """The nearest held row with room, by way of full ones whose weight could go elsewhere."""
        queue = list(came_from)
        for offer in queue:
            for rival in self._shared[offer]:
                if rival in room and rival not in came_from and rival not in flooded:
                    came_from[rival] = offer
                    if room[rival]:
                        return rival
                    for other, amount in poured[rival].items():
                        if amount and other not in came_from and other not in flooded:
                            came_from[other] = rival
                            queue.append(other)
        return None
