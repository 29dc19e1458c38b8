from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from queens.kernels.control import Watch
from queens.kernels.remainder import Remainder

@final
class Repair:
    def __new__(cls, rest: Remainder, seed: int, watch: Watch) -> Self: ...
    @property
    def hopeless(self) -> bool: ...
    def run(self, effort: int, setbacks: float, solution: NDArray[np.int64]) -> bool: ...
