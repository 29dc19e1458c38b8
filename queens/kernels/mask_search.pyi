from typing import final

from queens.kernels.exact import ExactSearch

@final
class MaskSearch(ExactSearch): ...
