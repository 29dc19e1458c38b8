"""Builds each ext/NAME.pyx as queens.kernels.NAME. The rest is in pyproject.toml.

A module whose first line is, say, `# builds: avx2 portable` is translated once and compiled for
each of those instruction sets, as queens.kernels.NAME_avx2 and so on.
"""

import os
import re
import sysconfig
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

SOURCES = Path("ext")
MODULES = sorted(SOURCES.glob("*.pyx"))
GENERATED = Path("build/cython")
PLATFORM = sysconfig.get_platform()
CORES = min(os.cpu_count() or 1, 16)

AVX2 = ["-mavx2", "-mbmi", "-mbmi2", "-mpopcnt"]
AVX512 = [
    *AVX2,
    *(f"-mavx512{part}" for part in ("f", "bw", "dq", "vl", "vbmi", "vbmi2", "bitalg", "vnni")),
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
    "-Wno-unused-function",
    "-DCYTHON_INLINE=inline __attribute__((always_inline))",
]
# Cython's short cuts for Python objects are a fifth of the compiler's work, and in no hot loop.
COMMON += [
    f"-DCYTHON_{short_cut}=0"
    for short_cut in (
        "COMPRESS_STRINGS",
        "FAST_THREAD_STATE",
        "UNPACK_METHODS",
        "USE_PYLIST_INTERNALS",
        "USE_PYLONG_INTERNALS",
        "USE_UNICODE_INTERNALS",
        "VECTORCALL",
    )
]
# Python's own flags ask for debug information and warnings, which take a third and a tenth of the
# time. CFLAGS may ask too.
for kind, off in ("-g", "-g0"), ("-W", "-Wno-all"):
    if not any(flag.startswith(kind) for flag in os.environ.get("CFLAGS", "").split()):
        COMMON.append(off)

# Where Cython starts a function that parses arguments, makes an object or starts the module.
GLUE = re.compile(r"^static (?!CYTHON_INLINE)(?=[\w *]*\b(__pyx_(pw|tp|pymod)|__Pyx)_\w*\()", re.M)
PREAMBLE = """\
#define PyInit_{module} PyInit_{build}
#ifdef __clang__
#define QUEENS_GLUE
#else
#define QUEENS_GLUE __attribute__((optimize("Og")))
#endif
"""

DIRECTIVES = {
    "language_level": 3,
    "cdivision": True,
    "freethreading_compatible": True,
    # These would add code to every module, for features that no kernel uses.
    "auto_pickle": False,
    "autotestdict": False,
    "binding": False,
    "optimize.unpack_method_calls": False,
}


def extensions_of(source: Path) -> list[Extension]:
    """Returns the extensions that are compiled from one module's translation into C."""
    first_line = source.read_text(encoding="utf-8").partition("\n")[0]
    if first_line.startswith("# builds:"):
        named = {f"{source.stem}_{name}": BUILDS[name] for name in BUILDS if name in first_line}
    else:
        named = {source.stem: []}
    if PLATFORM.endswith("universal2"):  # x86 flags go to the x86 half alone
        for name, flags in named.items():
            named[name] = [word for flag in flags for word in ("-Xarch_x86_64", flag)]
    return [
        Extension(
            f"queens.kernels.{name}",
            [str(source)],
            include_dirs=[str(SOURCES)],
            extra_compile_args=COMMON + flags,
        )
        for name, flags in named.items()
    ]


def translate(sources: list[Path]) -> dict[Path, Extension]:
    """Runs Cython on the modules that changed. Returns each one's C file and headers."""
    from Cython.Build import cythonize

    # Cython looks for the declarations of queens.kernels.NAME in queens/kernels/NAME.pxd.
    package = GENERATED / "include/queens/kernels"
    if not package.is_symlink():
        package.parent.mkdir(parents=True, exist_ok=True)
        package.symlink_to(os.path.relpath(SOURCES, package.parent))
    translated = cythonize(
        [Extension(f"queens.kernels.{source.stem}", [str(source)]) for source in sources],
        build_dir=str(GENERATED),
        include_path=[str(package.parent.parent), str(SOURCES)],
        compiler_directives=DIRECTIVES,
        nthreads=CORES,
    )
    return dict(zip(sources, translated, strict=True))


def source_of(build: str, code: Path) -> Path:
    """Writes one build's copy of a module's C, unless it is up to date, and returns its path.

    The copy has the build's own entry point. It also spares GCC the optimizing of Cython's glue,
    which would be a sixth of its work.
    """
    source = code.with_name(f"{build}.built.c")
    text = GLUE.sub("static QUEENS_GLUE ", code.read_text(encoding="utf-8"))
    text = PREAMBLE.format(module=code.stem, build=build) + text
    if not source.exists() or source.read_text(encoding="utf-8") != text:
        source.write_text(text, encoding="utf-8")
    return source


class BuildKernels(build_ext):
    def build_extensions(self) -> None:
        translations = translate(MODULES)
        for extension in self.extensions:
            translation = translations[Path(extension.sources[0])]
            source = source_of(extension.name.rpartition(".")[2], Path(translation.sources[0]))
            extension.sources, extension.depends = [str(source)], [*translation.depends, __file__]
        # The largest go first, so that the cores finish together.
        self.extensions.sort(key=lambda extension: -os.path.getsize(extension.sources[0]))
        super().build_extensions()


if __name__ == "__main__":  # Cython's worker processes may import this file
    setup(
        ext_modules=[extension for source in MODULES for extension in extensions_of(source)],
        cmdclass={"build_ext": BuildKernels},
        options={"build_ext": {"parallel": CORES}},
    )
