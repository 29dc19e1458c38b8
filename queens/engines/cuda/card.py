"""All that touches CuPy: finding the cards, and compiling and launching kernels on one."""

from __future__ import annotations

import os
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, cached_property
from importlib import import_module
from typing import Any

import numpy as np

from queens.engines.cuda import layout
from queens.errors import CardError

MEMORY_SHARE = 0.75  # of what is free; the rest is for the sorts, and for other programs
NO_DRIVER, NO_CARD, NOT_INITIALIZED = (34, 35), 100, 3  # CUDA's codes
INSTALL = "in the clone, run `pip install '.[cuda]'` for CUDA 12, or `'.[cuda13]'` for CUDA 13"
AFTER_FORK = (
    "CUDA does not work in a process that was forked after its first use: "
    "start workers with multiprocessing's 'spawn' method, or fork before using a card"
)

_started_in: int | None = None  # the process that first used CUDA


class Card:
    """One NVIDIA card. `arrays` is the module whose arrays live on it."""

    def __init__(self, cupy: Any, number: int) -> None:
        self.arrays, self._device, self._lock = cupy, cupy.cuda.Device(number), threading.Lock()
        self.name = f"cuda:{number}"
        with self.in_use():
            model = cupy.cuda.runtime.getDeviceProperties(number)["name"].decode()
            self.name = "-".join(model.split())  # one word of a journal
            attributes = self._device.attributes
        self.processors: int = attributes["MultiProcessorCount"]
        self.cache_bytes: int = attributes["L2CacheSize"]
        self.shared_bytes: int = attributes["MaxSharedMemoryPerBlockOptin"]

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Makes the card current, for this thread alone. CUDA's errors become CardError."""
        _refuse_after_fork()
        cuda = self.arrays.cuda
        try:
            with self._lock, self._device:
                yield
        except (cuda.runtime.CUDARuntimeError, cuda.driver.CUDADriverError) as error:
            raise CardError(f"CUDA failed on {self.name}: {error}") from None

    def free_bytes(self) -> int:
        with self.in_use():
            cached = self.arrays.get_default_memory_pool().free_bytes()
            return int(MEMORY_SHARE * (self._device.mem_info[0] + cached))

    def prepare(self) -> None:
        """Compiles the kernels, or loads them from CuPy's cache."""
        with self.in_use():
            _ = self._kernels

    def launch(self, kernel: str, blocks: int, shared_bytes: int, *arguments: Any) -> None:
        """Runs a kernel to its end. Every number that a kernel takes is an int."""
        typed = tuple(np.int32(item) if isinstance(item, int) else item for item in arguments)
        self._kernels[kernel]((blocks,), (layout.THREADS,), typed, shared_mem=shared_bytes)
        self.arrays.cuda.get_current_stream().synchronize()

    @cached_property
    def _kernels(self) -> dict[str, Any]:
        module = self.arrays.RawModule(code=layout.source(), options=("--std=c++17",))
        try:
            kernels = {name: module.get_function(name) for name in layout.KERNELS}
        except Exception as error:  # CuPy has no one class for a compiler that is missing
            cause = (str(error).strip() or repr(error)).splitlines()[0]
            raise ValueError(f"CuPy could not compile the kernels ({cause}); {INSTALL}") from None
        for kernel in kernels.values():
            kernel.max_dynamic_shared_size_bytes = self.shared_bytes
        return kernels


def card_number(device: str) -> int | None:
    """Returns the number in a device's name, or None if it names all the cards."""
    if not (match := re.fullmatch(r"cuda(?::(\d{1,4}))?", device)):
        raise ValueError(f"device must be cpu, cuda or a card such as cuda:1, not {device!r}")
    return None if match[1] is None else int(match[1])


def find_cards(device: str) -> list[Card]:
    """Returns the cards that a device names, or says in a ValueError what is missing."""
    global _started_in
    wanted = card_number(device)
    _refuse_after_fork()
    try:
        cupy = import_module("cupy")
    except ImportError:
        raise ValueError(f"counting on a GPU needs CuPy: {INSTALL}") from None
    try:
        count = cupy.cuda.runtime.getDeviceCount()
    except cupy.cuda.runtime.CUDARuntimeError as error:
        if error.status in NO_DRIVER:
            raise ValueError(
                "NVIDIA's driver is missing, or too old for CuPy: install one for CUDA 12 or later"
            ) from None
        if error.status == NOT_INITIALIZED:  # as when another library used CUDA before a fork
            raise ValueError(f"CUDA could not start ({error}). {AFTER_FORK}") from None
        if error.status != NO_CARD:
            raise ValueError(f"NVIDIA's driver does not work: {error}") from None
        count = 0
    if not count:
        raise ValueError("no NVIDIA card is visible: check nvidia-smi and CUDA_VISIBLE_DEVICES")
    _started_in = os.getpid()
    if wanted is not None and wanted >= count:
        raise ValueError(f"there is no card {device}: the last visible one is cuda:{count - 1}")
    return [_card(number) for number in (range(count) if wanted is None else [wanted])]


def _refuse_after_fork() -> None:
    if _started_in not in (None, os.getpid()):
        raise ValueError(AFTER_FORK)


@cache
def _card(number: int) -> Card:
    return Card(import_module("cupy"), number)
