import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import queens
from queens import kernels

needs_emulator = pytest.mark.skipif(
    platform.machine() != "x86_64" or not shutil.which("qemu-x86_64") or "LD_PRELOAD" in os.environ,
    reason="needs qemu-user on x86-64, and no sanitizer",
)


def emulated(processor, *arguments, simd=""):
    command = ["qemu-x86_64", "-cpu", processor, sys.executable, "-m", "queens", *arguments]
    environment = os.environ | {"QUEENS_SIMD": simd}
    return subprocess.run(command, capture_output=True, text=True, env=environment, check=False)


@needs_emulator
@pytest.mark.parametrize(("processor", "name"), [("Nehalem", "portable"), ("Haswell", "avx2")])
def test_an_older_processor_gets_its_own_kernel_and_refuses_a_newer(processor, name):
    result = emulated(processor, "count", "14", "--json")
    assert f'"kernel": "{name}", "count": "365596"' in result.stdout
    refused = emulated(processor, "count", "14", simd="avx512")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "avx512, which this processor lacks" in refused.stderr


def test_an_unknown_kernel_is_refused(monkeypatch):
    monkeypatch.setenv("QUEENS_SIMD", "sse9")
    with pytest.raises(ValueError, match="QUEENS_SIMD must be one of"):
        queens.count(8)


def test_an_uncompiled_clone_says_what_to_run(python, tmp_path):
    source = Path(queens.__file__).parent
    shutil.copytree(source, tmp_path / "queens", ignore=shutil.ignore_patterns("*.so"))
    for command in ["queens.count", 8], ["queens", "count", 8]:
        _, err = (process := python("-S", "-m", *command, cwd=tmp_path)).communicate(timeout=60)
        assert "is not compiled" in err
        assert "run `make`" in err
        assert (process.returncode, err.count("\n")) == (2, 1)
    _, err = python("-S", "-c", "import queens", "queens", cwd=tmp_path).communicate(timeout=60)
    assert "ImportError: the copy of queens" in err


def test_each_instruction_set_has_its_own_build(monkeypatch):
    names = kernels.instruction_sets()
    counters = [kernels.built_for(name, kernels.split.TileCounter) for name in names]
    assert len(set(counters)) == len(names)
    for name, counter in zip(names, counters, strict=True):
        monkeypatch.setenv("QUEENS_SIMD", name)
        assert kernels.split.__name__ == f"queens.kernels.split_{name}"
        assert kernels.split.TileCounter is counter


def test_a_module_without_a_build_for_an_instruction_set_takes_the_next(kernel):
    check = kernels.built_for(kernel, kernels.solutions.check_solutions)
    assert check is kernels.solutions.check_solutions
    assert kernels.solutions.__name__.endswith("portable" if kernel == "portable" else "avx2")
