from typing import Self

import numpy as np
from numpy.typing import NDArray
from typing_extensions import disjoint_base

from queens.kernels.control import Watch
from queens.kernels.remainder import Remainder

@disjoint_base
class ExactSearch:
    def __new__(cls, rest: Remainder, watch: Watch) -> Self: ...
    @property
    def finished(self) -> bool: ...
    @property
    def done(self) -> float: ...
    def count(self, effort: int) -> int: ...
    def fill(self, effort: int, solutions: NDArray[np.int64]) -> int: ...
