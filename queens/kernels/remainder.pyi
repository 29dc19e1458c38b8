from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from queens.kernels.control import Watch

@final
class Remainder:
    def __new__(
        cls, n: int, closed: NDArray[np.int64], blocked: NDArray[np.int64], watch: Watch
    ) -> Self: ...
    @property
    def n(self) -> int: ...
    @property
    def size(self) -> int: ...
