from queens.kernels.portable import *  # noqa: F403
