from typing import Self, final

from queens.kernels.control import Stop

@final
class QuarterTurnCounter:
    def __new__(cls, n: int, stop: Stop) -> Self: ...
    def count(self, prefix: bytes) -> int: ...
