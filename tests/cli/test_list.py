import io
import json
import resource
import signal
import time

import numpy as np
import pytest

import queens

READERS = {
    "plain": lambda text: [list(map(int, line.split(" "))) for line in text.splitlines()],
    "csv": lambda text: [list(map(int, line.split(","))) for line in text.splitlines()],
    "jsonl": lambda text: list(map(json.loads, text.splitlines())),
    "json": json.loads,
}


@pytest.mark.parametrize("notation", READERS)
@pytest.mark.parametrize(("n", "limit"), [(1, 9), (2, 9), (8, 99), (13, 20_000), (27, 3)])
def test_text_formats(cli, kernel, notation, n, limit):
    expected = queens.solutions(n, limit=limit)
    for base, option in (1, []), (0, ["--base", 0]):
        text = cli("list", n, "--limit", limit, "--format", notation, *option).out
        assert READERS[notation](text) == (expected + base).tolist()


def test_the_defaults(cli):
    assert cli("list", 8, "--limit", 1).out == "1 5 8 6 3 7 2 4\n"
    assert cli("list", 8, "--fundamental").out.count("\n") == 12
    assert (cli("list", 0).out, json.loads(cli("list", 0, "--json").out)) == ("\n", [[]])


@pytest.mark.parametrize(("n", "limit"), [(0, 5), (3, 5), (8, 0), (8, 500), (14, 10**6), (25, 7)])
def test_npy_holds_the_library_s_array(cli, tmp_path, n, limit):
    assert cli("list", n, "--limit", limit, "-o", tmp_path / "rows.npy").status == 0
    rows = np.load(tmp_path / "rows.npy")
    assert rows.dtype == np.int8
    assert np.array_equal(rows, queens.solutions(n, limit=limit))


def test_npy_streams_through_a_pipe(python):
    process = python("-m", "queens", "list", 9, "--fundamental", "--format", "npy", text=False)
    rows = np.load(io.BytesIO(process.communicate(timeout=60)[0]))
    assert np.array_equal(rows, queens.fundamental_solutions(9))


def test_a_closed_pipe_ends_it_quietly(python):
    process = python("-m", "queens", "list", 20)
    assert process.stdout.readline().startswith("1 3 5 2 4 ")
    process.stdout.close()
    assert (process.stderr.read(), process.wait(timeout=30)) == ("", 0)


@pytest.fixture
def older(tmp_path):
    (path := tmp_path / "rows.txt").write_text("older")
    return path


def test_a_full_disk_is_reported_and_keeps_the_older_file(python, older):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))

    process = python("-B", "-m", "queens", "list", 12, "-o", older, preexec_fn=limit_file_size)
    assert process.communicate(timeout=60) == ("", f"queens: {older}: File too large\n")
    assert (process.returncode, list(older.parent.iterdir())) == (3, [older])
    assert older.read_text() == "older"


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_a_signal_is_reported_and_keeps_the_older_file(python, older, number, status):
    process = python("-m", "queens", "list", 30, "-o", older)
    while process.poll() is None and not any(p.stat().st_size for p in older.parent.glob(".*")):
        time.sleep(0.01)
    process.send_signal(number)
    assert process.communicate(timeout=30)[1].count("\n") == 1
    assert (process.returncode, list(older.parent.iterdir())) == (status, [older])
    assert older.read_text() == "older"


def test_a_whole_file_replaces_the_older_one_through_a_link(cli, older):
    older.chmod(0o640)
    (link := older.with_name("link.csv")).symlink_to(older)
    assert cli("list", 4, "-o", link).status == 0
    assert (older.read_text(), older.stat().st_mode & 0o777) == ("2,4,1,3\n3,1,4,2\n", 0o640)


def test_text_needs_no_numpy(python):
    code = "import sys; from queens.cli import main; main(['list', '8']); print(*sys.modules)"
    *lines, modules = python("-c", code).communicate(timeout=60)[0].splitlines()
    assert len(lines) == 92
    assert "numpy" not in modules.split()
