"""A stand-in for CuPy whose one or more cards run the real kernels on the CPU (gpu/on_host.h)."""

import ctypes
import os
import subprocess
import threading
from contextlib import nullcontext
from pathlib import Path
from types import ModuleType, SimpleNamespace

import numpy as np

from queens.engines.cuda import layout

# What the package may use of NumPy's interface. CuPy has the same.
SHARED_WITH_NUMPY = "argsort", "asarray", "full", "zeros", "int32", "int64", "uint32", "uint64"
UNASKED_SHARED_BYTES = 48 << 10
_one_launch_at_a_time = threading.Lock()


class CUDARuntimeError(RuntimeError):
    def __init__(self, status):
        super().__init__(f"CUDA error {status}")
        self.status = status


def compile_kernels(folder):
    source, library = folder / "kernels.cpp", folder / "kernels.so"
    entries = "".join(f"ENTRY({name})\n" for name in layout.KERNELS)
    source.write_text(f'#include "on_host.h"\n{layout.source()}\n{entries}')
    flags = ["-std=c++17", "-O2", "-U_FORTIFY_SOURCE", "-fno-strict-aliasing", "-shared", "-fPIC"]
    if "asan" in os.environ.get("LD_PRELOAD", ""):
        flags += [
            "-fsanitize=address,undefined",
            "-fno-sanitize-recover=all",
            "--param=asan-stack=0",
        ]
    include = Path(__file__).with_name("gpu")
    subprocess.check_call(
        [os.environ.get("CXX", "c++"), *flags, "-I", include, source, "-o", library]
    )
    return library


class Kernel:
    max_dynamic_shared_size_bytes = UNASKED_SHARED_BYTES

    def __init__(self, cupy, library, name):
        self._cupy, self._name, self._launch = cupy, name, library[f"launch_{name}"]
        self._launch.restype = ctypes.c_char_p

    def __call__(self, grid, block, arguments, *, shared_mem):
        assert grid[0] > 0
        assert shared_mem <= self.max_dynamic_shared_size_bytes
        values, sizes = np.zeros(len(arguments), np.int64), np.zeros(len(arguments), np.int32)
        for at, item in enumerate(arguments):
            if isinstance(item, np.ndarray):
                assert item.flags.c_contiguous
                values[at], sizes[at] = item.ctypes.data, -item.itemsize
            else:
                values[at], sizes[at] = item, item.itemsize
        with _one_launch_at_a_time:
            fault = self._launch(
                *grid, *block, shared_mem, len(arguments), values.ctypes, sizes.ctypes
            )
        assert not fault, f"{self._name}: {fault}"
        self._cupy.launches.append((self._name, grid[0]))
        self._cupy.after_launch(self._name, arguments)


def make_cupy(library, cards=1, memory=8 << 30, shared_bytes=227 << 10):
    cupy, loaded = ModuleType("cupy"), ctypes.CDLL(str(library))

    class Device(nullcontext):
        mem_info = memory, memory

        def __init__(self, number):
            super().__init__()
            self.attributes = {
                "MultiProcessorCount": 2,
                "L2CacheSize": 50 << 20,
                "MaxSharedMemoryPerBlockOptin": shared_bytes,
            }

    vars(cupy).update({name: getattr(np, name) for name in SHARED_WITH_NUMPY})
    cupy.empty = lambda length, dtype: np.full(length, 0x5A5A5A5A, dtype)  # a card's is not cleared
    cupy.launches, cupy.after_launch = [], lambda *_: None
    cupy.RawModule = lambda **_: SimpleNamespace(
        get_function=lambda name: Kernel(cupy, loaded, name)
    )
    cupy.get_default_memory_pool = lambda: SimpleNamespace(free_bytes=lambda: 0)
    cupy.cuda = SimpleNamespace(
        Device=Device,
        get_current_stream=lambda: SimpleNamespace(synchronize=lambda: None),
        driver=SimpleNamespace(CUDADriverError=CUDARuntimeError),
        runtime=SimpleNamespace(
            CUDARuntimeError=CUDARuntimeError,
            getDeviceCount=lambda: cards,
            getDeviceProperties=lambda number: {"name": b"Stand In %d" % number},
        ),
    )
    return cupy
