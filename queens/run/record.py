"""A finished piece of work."""

from __future__ import annotations

import queens

TYPE_CHECKING = False
if TYPE_CHECKING:
    from queens.engines.base import Work


class Record:
    """The work's exact sum, what computed it, and for which shard, if for any."""

    __slots__ = ("device", "kernel", "release", "shard", "total", "work")

    def __init__(
        self,
        work: Work,
        total: int,
        kernel: str,
        device: str = "cpu",
        release: str | None = None,
        shard: tuple[int, int] | None = None,
    ) -> None:
        self.work = work
        self.total = total
        self.kernel = kernel
        self.device = device
        self.release = release or queens.__version__
        self.shard = shard
