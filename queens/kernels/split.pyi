from typing import Self, final

from queens.kernels.control import Stop

@final
class TileCounter:
    def __new__(cls, stop: Stop) -> Self: ...
    def load(
        self, n: int, lines: tuple[tuple[int, ...], ...], c: bytes, u: bytes, v: bytes
    ) -> None: ...
    def add(self, total: int, a: bytes, weight: int, tallied: bool) -> int: ...
