from typing import Self, final

from queens.kernels.control import Stop

@final
class Tile:
    def __new__(cls, room: int, traced: bool) -> Self: ...
    @property
    def room(self) -> int: ...
    @property
    def members(self) -> int: ...

@final
class TileCounter:
    def __new__(cls, stop: Stop) -> Self: ...
    def load(
        self,
        tile: Tile,
        open_rows: tuple[int, ...],
        lines: tuple[tuple[int, ...], ...],
        c: bytes,
        u: bytes,
        v: bytes,
        cell_size: int,
        counted_caution: float,
        summed_caution: float,
    ) -> bool: ...
    def add(self, tile: Tile, total: int, a: bytes, weight: int, tallied: bool) -> int: ...
    def share(self, tile: Tile, a: bytes, weight: int, tallied: bool) -> tuple[int, list[int]]: ...
