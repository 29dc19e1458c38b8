import numpy as np
from numpy.typing import NDArray

def split_numbers(
    text: bytes, numbers: NDArray[np.int32], rows: NDArray[np.int64]
) -> tuple[int, int]: ...
def spell_numbers(array: NDArray[np.int64], separator: bytes) -> bytes: ...
