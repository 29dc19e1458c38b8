import os
import shutil
import signal
import subprocess
import sys
from types import SimpleNamespace

import pytest
import stand_in

from queens import kernels
from queens.cli import main
from queens.engines.cuda import card

# A shell starts background jobs with Ctrl-C ignored, and the tests that send it would hang.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(params=kernels.instruction_sets())
def kernel(request, monkeypatch):
    """Runs the test on every kernel that this processor has."""
    monkeypatch.setenv("QUEENS_SIMD", request.param)
    return request.param


@pytest.fixture(autouse=True)
def state_folder(tmp_path_factory, monkeypatch):
    """Keeps automatic journals out of the real one."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("XDG_STATE_HOME", str(home))
    return home


@pytest.fixture
def cli(capfd):
    """Runs the command in this process."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        out, err = capfd.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run


@pytest.fixture
def python():
    """Starts an interpreter with these arguments, and kills it when the test ends."""
    started = []

    def start(*arguments, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        started.append(subprocess.Popen([sys.executable, *map(str, arguments)], **pipes | options))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


@pytest.fixture(scope="session")
def host_kernels(tmp_path_factory):
    if not shutil.which(os.environ.get("CXX", "c++")):
        pytest.skip("running the CUDA kernels on the CPU needs a C++ compiler")
    return stand_in.compile_kernels(tmp_path_factory.mktemp("cuda"))


@pytest.fixture
def pretend_cupy(host_kernels, monkeypatch):
    """Puts a stand-in, made with these options, in CuPy's place."""

    def install(**options):
        card._card.cache_clear()
        monkeypatch.setattr(card, "_started_in", None)
        monkeypatch.setitem(sys.modules, "cupy", stand_in.make_cupy(host_kernels, **options))
        return sys.modules["cupy"]

    yield install
    card._card.cache_clear()
