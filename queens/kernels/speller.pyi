from typing import Self, final

import numpy as np
from numpy.typing import NDArray

LARGEST: int

@final
class Speller:
    def __new__(
        cls, n: int, base: int, opening: bytes, separator: bytes, closing: bytes
    ) -> Self: ...
    def spell(self, array: NDArray[np.int8] | memoryview, text: bytearray) -> int: ...
