from collections.abc import Sequence
from typing import Self, final

from queens.kernels.control import Watch

@final
class Annealer:
    def __new__(
        cls,
        n: int,
        squares: Sequence[tuple[int, int]],
        corner: tuple[int, int] | None,
        energies: Sequence[int],
        seed: int,
        watch: Watch,
    ) -> Self: ...
    def run(self, steps: int, temperature: float) -> list[tuple[int, int]] | None: ...
