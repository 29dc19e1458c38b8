from typing import Self, final

from queens.kernels.control import Stop

@final
class HalfTurnCounter:
    def __new__(cls, n: int, free_rows: int, free_columns: int, stop: Stop) -> Self: ...
    def count(self, rows: range, columns: range, complemented: bool) -> int: ...
