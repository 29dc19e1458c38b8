from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from queens.kernels.control import Stop, Watch
from queens.kernels.remainder import Remainder

@final
class Guide:
    def __new__(cls, rest: Remainder, blocked: NDArray[np.int64], watch: Watch) -> Self: ...

@final
class Population:
    def __new__(cls, guide: Guide, sizes: dict[int, int], stop: Stop) -> Self: ...
    def run(self, seed: int, stream: int) -> tuple[int, tuple[float, float, float]]: ...
