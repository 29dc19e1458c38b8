import json
import os
import pty
import select
import signal
import termios
import time

import pytest

import queens
from queens.run import estimate


@pytest.mark.parametrize("start", [["-m", "queens.count"], ["-m", "queens", "count"]])
def test_the_count_is_all_that_is_printed(python, start):
    process = python("-W", "error", *start, 14)
    assert (process.communicate(timeout=60), process.returncode) == (("365596\n", ""), 0)


def test_a_range_is_a_b_file(cli):
    assert cli("count", "7-9").out == "7 40\n8 92\n9 352\n"
    assert cli("count", "8-8", "--fundamental").out == "8 12\n"


def test_json_has_counts_as_strings(cli):
    answer = json.loads(cli("count", 8, "--json", "--method", "split", "--threads", 2).out)
    assert (answer["n"], answer["count"], answer["method"]) == (8, "92", "split")
    for text, counts in ("7-9", ["40", "92", "352"]), ("4-4", ["2"]):
        assert [one["count"] for one in json.loads(cli("count", text, "--json").out)] == counts


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("count -1", "not -1"),
        ("count 33", "not 33"),
        (f"count {2**64 + 8}", "from 0 to 32"),
        ("count 8.5", "must be an integer"),
        ("count True", "must be an integer"),
        ("count 9-8", "backwards"),
        ("count 8-40", "not 40"),
        ("count", "required"),
        ("count 8 --threads 0", "threads must be at least 1"),
        ("count 8 --method quick", "invalid choice"),
        ("count 8 --timeout soon", "such as 90"),
        ("count 8 --shard 0/4 --checkpoint x", "1 <= I <= K"),
        ("count 8 --shard 1/4", "needs --checkpoint"),
        ("count 8-9 --checkpoint x", "not a range"),
        ("count 8 --checkpoint .", "not a regular file"),
        ("count 8 --checkpoint missing/x", "No such file"),
        ("count 8 --estimate --timeout 5", "cannot be used with"),
        ("list 8 --limit -1", "at least 0"),
        ("list 30 --format npy", "give --limit"),
        ("verify 28", "ends at n = 27"),
        ("merge missing", "No such file"),
        ("recount 8", "invalid choice"),
    ],
)
def test_bad_input_is_one_line_and_status_2(cli, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    result = cli(*arguments.split())
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert cause in result.err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("method", ["split", "backtrack"])
def test_a_long_run_says_so_and_ctrl_c_ends_it_without_a_traceback(python, method):
    process = python("-m", "queens.count", 32, "--method", method)
    assert "over an hour" in process.stderr.readline()
    time.sleep(0.3)
    process.send_signal(signal.SIGINT)
    out, err = process.communicate(timeout=30)
    assert (process.returncode, out) == (130, "")
    assert "Traceback" not in err


def test_a_terminal_gets_a_progress_bar_and_a_pipe_does_not(python):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    arguments = "-m", "queens.count", 23, "--threads", 1, "--timeout", 1.6
    piped, shown = python(*arguments), b""
    python(*arguments, stderr=theirs)
    while b"left" not in shown and select.select([ours], [], [], 30)[0]:
        shown += os.read(ours, 1000)
    assert b"%|" in shown
    assert "%|" not in piped.communicate(timeout=30)[1]
    os.close(ours)
    os.close(theirs)


def test_an_estimate_is_marked_as_one(cli, monkeypatch):
    monkeypatch.setattr(estimate, "MOST_SAMPLES", 16)
    text = cli("count", 16, "--estimate").out
    assert ("estimated count" in text, "estimated run time" in text) == (True, True)
    answer = json.loads(cli("count", 16, "--estimate", "--json").out)
    assert "count" not in answer
    assert int(answer["estimated_count"]) == pytest.approx(14772512, rel=0.5)


def test_info(cli, kernel):
    assert f"version: {queens.__version__}\nkernel: {kernel}\nthreads: " in cli("info").out
    assert json.loads(cli("info", "--json").out)["kernel"] == kernel
