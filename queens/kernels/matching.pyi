from typing import Self, final

from queens.kernels.control import Watch
from queens.kernels.remainder import Remainder

@final
class Matching:
    def __new__(cls, rest: Remainder, watch: Watch) -> Self: ...
    def always_exists(self) -> bool: ...
