from typing import final

import numpy as np
from numpy.typing import NDArray

@final
class Buffer: ...

@final
class Arena: ...

@final
class Rows: ...

def blank_rows(count: int, width: int) -> memoryview: ...
def copy_rows(to: NDArray[np.int8] | memoryview, source: NDArray[np.int8] | memoryview) -> int: ...

__pyx_capi__: dict[str, object]
