from typing import Self, final

from queens.kernels.control import Watch

@final
class DominationSearch:
    def __new__(cls, n: int, k: int, independent: bool, watch: Watch) -> Self: ...
    @property
    def example(self) -> list[tuple[int, int]]: ...
    def run(self, size: int, first_only: bool, share: float) -> int: ...
