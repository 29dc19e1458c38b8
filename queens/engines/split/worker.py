"""Sums the colour split's work, tile by tile."""

from __future__ import annotations

import time
from abc import abstractmethod

from queens import kernels
from queens.engines.base import Work, Worker
from queens.engines.split.cpu_shape import CpuShape
from queens.engines.split.rules import A, B, C, D
from queens.engines.split.tiles import replaced

TYPE_CHECKING = False
if TYPE_CHECKING:
    from random import Random

    from queens.engines.split import Split
    from queens.engines.split.pool import Entry
    from queens.engines.split.tiles import Tile, Tiling
    from queens.kernels.control import Stop

SAMPLED_SECONDS = 0.05
REUSE = 8  # a guess at how many units follow on a tile, if its A's are cut


class SplitWorker(Worker):
    """What the CPU and a card do alike. Each loads a tile and adds up its A's in its own way."""

    def __init__(self, engine: Split) -> None:
        self._engine = engine

    @abstractmethod
    def load(self, tiling: Tiling, tile: Tile) -> bool:
        """Prepares a tile in place of the last. Returns False if it does not fit."""

    @abstractmethod
    def add(self, total: int, tiling: Tiling, a_ranks: list[int]) -> int | None:
        """Returns `total` plus the loaded tile's sum over these A's; None if they do not fit."""

    @abstractmethod
    def unload(self) -> None:
        """Lets go of the loaded tile."""

    def compute(self, work: Work, total: int = 0) -> int:
        tiling = self._engine.tilings[work.part]
        try:
            for tile in tiling.tiles(work):
                total = self._sum_tile(total, tiling, tile)
        finally:
            self.unload()
        return total * tiling.rules.layout.multiple

    def sample(self, work: Work, rng: Random) -> tuple[float, float]:
        """Runs a few A's of one tile. The whole unit loads a tile once, however many A's it has."""
        tiling = self._engine.tilings[work.part]
        if not (tiles := list(tiling.tiles(work))):
            return 0.0, 0.0
        tile = rng.choice(tiles)
        share = min(1, SAMPLED_SECONDS * len(tiles) / self._engine.seconds(work))
        a_ranks = rng.sample(tile[A], max(1, round(share * len(tile[A]))))
        start = time.perf_counter()
        try:
            is_loaded, loaded = self.load(tiling, tile), time.perf_counter()
            total = self.add(0, tiling, a_ranks) if is_loaded else None
            if total is None:
                total = self._sum_halves(0, tiling, replaced(tile, A, a_ranks))
        finally:
            self.unload()
        repeats = len(tile[A]) / len(a_ranks)
        seconds = loaded - start + (time.perf_counter() - loaded) * repeats
        return total * tiling.rules.layout.multiple * repeats * len(tiles), seconds * len(tiles)

    def _sum_tile(self, total: int, tiling: Tiling, tile: Tile) -> int:
        added = self.add(total, tiling, tile[A]) if self.load(tiling, tile) else None
        return self._sum_halves(total, tiling, tile) if added is None else added

    def _sum_halves(self, total: int, tiling: Tiling, tile: Tile) -> int:
        """For a tile that does not fit: lists can outgrow the model, and memory can shrink."""
        axis = max((C, B, D), key=lambda axis: len(tile[axis]))
        axis = axis if len(tile[axis]) > 1 else A
        if not (half := len(tile[axis]) // 2):
            raise MemoryError(f"the lists of one tuple do not fit on {self.device}")
        for ranks in tile[axis][:half], tile[axis][half:]:
            total = self._sum_tile(total, tiling, replaced(tile, axis, ranks))
        return total


class CpuWorker(SplitWorker):
    def __init__(self, engine: Split, stop: Stop) -> None:
        super().__init__(engine)
        self._stop = stop
        self._counter = kernels.built_for(engine.kernel, kernels.split.TileCounter)(stop)
        self._tile_kind = kernels.built_for(engine.kernel, kernels.split.Tile)
        self._entry: Entry | None = None

    def load(self, tiling: Tiling, tile: Tile) -> bool:
        self.unload()
        engine, sets, shape = self._engine, tiling.packed(tile), tiling.shape
        assert isinstance(shape, CpuShape)
        c, a, u, v = (len(tile[axis]) for axis in (C, A, shape.u_axis, shape.v_axis))
        uses = min(REUSE * a, len(tiling.rules.families[A].ranks))
        cautions = shape.cautions(uses, u, v)
        board = tiling.rules.layout.open_rows, tiling.lines
        self._entry = engine.pool.acquire(
            (tiling, sets),
            shape.room(c, u, v),
            shape.budget.members,
            lambda room: self._tile_kind(room, engine.is_traced),
            lambda empty: self._counter.load(empty, *board, *sets, shape.cell_size, *cautions),
            self._stop,
        )
        return bool(self._entry.fits)

    def add(self, total: int, tiling: Tiling, a_ranks: list[int]) -> int:
        assert self._entry
        sets, weight = tiling.packed_a(a_ranks), tiling.rules.weight
        return self._counter.add(self._entry.tile, total, sets, weight, tiling.shape.tallied)

    def unload(self) -> None:
        if self._entry:
            self._engine.pool.release(self._entry)
            self._entry = None
