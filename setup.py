"""Builds each ext/NAME.pyx as queens.kernels.NAME. The rest is in pyproject.toml.

A module whose first line is, say, `# builds: avx2 portable` is translated once and compiled for
each of those instruction sets, as queens.kernels.NAME_avx2 and so on.
"""

import os
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

SOURCES = Path("ext")
GENERATED = Path("build/cython")
PLATFORM = sysconfig.get_platform()
CORES = min(os.cpu_count() or 1, 16)

AVX2 = ["-mavx2", "-mbmi", "-mbmi2", "-mpopcnt"]
AVX512 = [
    *AVX2,
    *(f"-mavx512{part}" for part in ("f", "bw", "dq", "vl", "vbmi", "vbmi2", "bitalg")),
]
BUILDS = {"portable": []}
if PLATFORM.endswith(("x86_64", "amd64", "universal2")):
    BUILDS |= {"avx2": [*AVX2, "-DQUEENS_AVX2"], "avx512": [*AVX512, "-DQUEENS_AVX512"]}

# The kernels pass constants to inline functions to get one loop for each case.
COMMON = [
    "-O3",
    "-fno-inline-functions-called-once",
    "-fno-strict-aliasing",
    "-ffp-contract=off",  # so that floats round alike on every instruction set
    "-Wno-sign-compare",
    "-DCYTHON_INLINE=inline __attribute__((always_inline))",
]
# Python's own flags ask for debug information, which takes a third of the time. CFLAGS may too.
if not any(flag.startswith("-g") for flag in os.environ.get("CFLAGS", "").split()):
    COMMON.append("-g0")

DIRECTIVES = {
    "language_level": 3,
    "cdivision": True,
    "freethreading_compatible": True,
    # These three would add code to every module, for features that no kernel uses.
    "auto_pickle": False,
    "autotestdict": False,
    "binding": False,
}


def extension(name: str, source: Path, flags: list[str], depends: list[str]) -> Extension:
    if PLATFORM.endswith("universal2"):  # x86 flags go to the x86 half alone
        flags = [word for flag in flags for word in ("-Xarch_x86_64", flag)]
    return Extension(
        f"queens.kernels.{name}",
        [str(source)],
        include_dirs=[str(SOURCES)],
        depends=depends,
        extra_compile_args=COMMON + flags,
    )


def package_root() -> Path:
    """Returns a folder in which Cython finds ext/NAME.pxd as queens/kernels/NAME.pxd."""
    link = GENERATED / "include/queens/kernels"
    if not link.is_symlink():
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(os.path.relpath(SOURCES, link.parent))
    return link.parent.parent


def builds_of(source: Path, translated: Extension) -> list[Extension]:
    """Returns the extensions to compile from one translated module."""
    name, first_line = source.stem, source.read_text().partition("\n")[0]
    if not first_line.startswith("# builds:"):
        return [translated]
    code, found = Path(translated.sources[0]), []
    for build in BUILDS.keys() & first_line.split():
        # Each build needs an object file and an entry point under its own name.
        renamed = code.with_stem(f"{name}_{build}")
        if not renamed.exists():
            renamed.write_text(
                f'#define PyInit_{name} PyInit_{renamed.stem}\n#include "{code.name}"\n'
            )
        depends = [str(code), *translated.depends]
        found.append(extension(renamed.stem, renamed, BUILDS[build], depends))
    return found


def extensions() -> list[Extension]:
    sources = sorted(SOURCES.glob("*.pyx"))
    translated = cythonize(
        [extension(source.stem, source, [], []) for source in sources],
        build_dir=str(GENERATED),
        include_path=[str(package_root()), str(SOURCES)],
        compiler_directives=DIRECTIVES,
        nthreads=CORES,
    )
    # The largest go first, so that the cores finish together.
    pairs = sorted(
        zip(sources, translated, strict=True), key=lambda pair: -os.path.getsize(pair[1].sources[0])
    )
    return [build for pair in pairs for build in builds_of(*pair)]


if __name__ == "__main__":  # Cython's worker processes may import this file
    setup(ext_modules=extensions(), options={"build_ext": {"parallel": CORES}})
