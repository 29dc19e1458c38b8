"""Builds the kernels in ext/ once for each instruction set. The rest is in pyproject.toml."""

import os
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

AVX2 = ["-mavx2", "-mbmi", "-mbmi2", "-mpopcnt"]
AVX512 = [
    *AVX2,
    *(f"-mavx512{part}" for part in ("f", "bw", "dq", "vl", "vbmi", "vbmi2", "bitalg")),
]
# The kernels pass constants to inline functions to get one loop for each case.
COMMON = [
    "-O3",
    "-fno-inline-functions-called-once",
    "-fno-strict-aliasing",
    "-Wno-sign-compare",
    "-DCYTHON_INLINE=inline __attribute__((always_inline))",
]
INCLUDED = sorted(
    str(path) for path in Path("ext").rglob("*") if path.suffix in {".pxi", ".pxd", ".h"}
)


def module(name: str, flags: list[str]) -> Extension:
    if sysconfig.get_platform().endswith("universal2"):  # x86 flags go to the x86 half alone
        flags = [word for flag in flags for word in ("-Xarch_x86_64", flag)]
    return Extension(
        f"queens.kernels.{name}",
        [f"ext/{name}.pyx"],
        include_dirs=["ext"],
        depends=INCLUDED,
        extra_compile_args=COMMON + flags,
    )


modules = [module("cpu", []), module("plain", []), module("portable", [])]
if sysconfig.get_platform().endswith(("x86_64", "amd64", "universal2")):
    modules += [
        module("avx2", [*AVX2, "-DQUEENS_AVX2"]),
        module("avx512", [*AVX512, "-DQUEENS_AVX512"]),
    ]

setup(
    ext_modules=cythonize(
        modules,
        build_dir="build/cython",
        include_path=["ext"],
        compiler_directives={
            "language_level": 3,
            "cdivision": True,
            "auto_pickle": False,
            "autotestdict": False,
        },
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
