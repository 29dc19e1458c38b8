from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from queens.kernels.control import Stop
from queens.kernels.remainder import Remainder

@final
class Chain:
    def __new__(cls, rest: Remainder, heat: float, stop: Stop) -> Self: ...
    def draw(
        self, seed: int, stream: int, gap: int, most_passes: int, solutions: NDArray[np.int64]
    ) -> int | None: ...
