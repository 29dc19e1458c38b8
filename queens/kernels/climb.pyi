from collections.abc import Sequence
from typing import Self, final

from queens.kernels.control import Watch

@final
class Climb:
    def __new__(
        cls, n: int, squares: Sequence[tuple[int, int]], non_attacking: bool, watch: Watch
    ) -> Self: ...
    @property
    def most(self) -> int: ...
    @property
    def best(self) -> list[tuple[int, int]]: ...
    def run(self, moves: int) -> None: ...
