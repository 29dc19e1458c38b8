"""An exit status is true whatever happens to the streams, in every command."""

import os
import pty
import subprocess
import sys
from importlib import import_module

import pytest

import queens
from queens.cli import COMMANDS, main, progress
from queens.errors import DisagreementError, InternalError

# For each command, arguments and the status that they give.
VERDICTS = {
    "audit": {"whole": 0, "missing": 2},
    "bench": {"--duration 0.001": 0},
    "check": {"good": 0, "bad": 1},
    "construct": {"8": 0, "3": 2},
    "convert": {"good --to json": 0, "missing --to json": 2},
    "count": {"8": 0, "4-6": 0, "99": 2, "25 --timeout 0.01": 3},
    "cover": {"4 2": 0},
    "dominate": {"4": 0},
    "figure": {"4 4 1 --all": 0, "3 3 1": 1, "3 3 1 --all": 1},
    "info": {"": 0},
    "list": {"6": 0},
    "merge": {"whole": 0, "empty": 3},
    "pieces": {"rook 3": 0},
    "play": {"-o -": 0},
    "puzzles": {"8 -k 2": 0, "3": 1},
    "sample": {"8": 0, "20 -k 3": 0, "3": 1, "10001": 2},
    "show": {"4": 0, "3": 1},
    "solve": {"8": 0, "3": 1, "3 --all": 1, "3 --count": 1},
    "stats": {"4": 0},
    "verify": {"1": 0},
}


@pytest.fixture
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "good").write_text("2 4 1 3")
    (tmp_path / "bad").write_text("1 2 3 4")
    queens.count(6, checkpoint="whole")
    (tmp_path / "empty").write_text((tmp_path / "whole").read_text().splitlines()[0] + "\n")


def pipe_without_reader():
    reading, writing = os.pipe()
    os.close(reading)
    return open(writing, "w")


def shell(line):
    script = f'queens() {{ "{sys.executable}" -m queens "$@"; }}; {line}'
    return subprocess.run(["sh", "-c", script], capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize("command", COMMANDS)
def test_the_verdict_survives_closed_pipes(inputs, monkeypatch, command):
    for arguments, status in VERDICTS[command].items():
        for more in [], ["--json"]:
            with pipe_without_reader() as out, pipe_without_reader() as err:
                monkeypatch.setattr(sys, "stdout", out)
                monkeypatch.setattr(sys, "stderr", err)
                assert main([command, *arguments.split(), *more]) == status, arguments


@pytest.mark.parametrize(
    ("line", "status", "remark"),
    [
        ("queens count 8 >&-", 0, "the answer was not printed"),
        ("queens count 99 2>&-", 2, ""),
        ("queens count 99 2>/dev/full", 2, ""),
        ("queens count 8-32 >&-", 0, ""),
        ("queens check bad <&- >&- 2>&-", 1, ""),
        ("queens check - <&-", 2, "standard input"),
        ("queens list 30 >&-", 0, ""),
    ],
)
def test_the_verdict_survives_missing_streams(inputs, line, status, remark):
    result = shell(line)
    assert (result.returncode, result.stdout) == (status, "")
    assert remark in result.stderr
    assert result.stderr.count("\n") == bool(remark)


@pytest.mark.parametrize("listing", ["solve 30 --all", "figure 14 14 1 --all --json", "count 8-32"])
def test_a_listing_stops_quietly_when_its_reader_leaves(monkeypatch, capfd, listing):
    with pipe_without_reader() as out:
        monkeypatch.setattr(sys, "stdout", out)
        assert (main([*listing.split(), "--timeout", "20"]), capfd.readouterr().err) == (0, "")


@pytest.mark.parametrize(
    ("error", "status"),
    [
        (DisagreementError("why"), 1),
        (BrokenPipeError(32, "why"), 3),  # a socket's, say
        (InternalError("why"), 70),
        (ZeroDivisionError("why"), 70),
        (OverflowError("why"), 70),
        (KeyError("why"), 70),
        (ImportError("why"), 70),
    ],
)
def test_only_a_disagreement_exits_1(cli, monkeypatch, error, status):
    def fail(_):
        raise error

    monkeypatch.setattr(import_module("queens.cli.commands.info"), "run", fail)
    result = cli("info")
    assert (result.status, "why" in result.err) == (status, True)
    assert ("Traceback" in result.err) == (status == 70)


def test_the_progress_bar_can_be_turned_off(python):
    ours, theirs = pty.openpty()
    script = f"import {progress.__name__} as p; p.BAR_AFTER = 0; p.Meter('')(0.5)"
    process = python("-c", script, stderr=theirs, env=os.environ | {"TQDM_DISABLE": "1"})
    assert process.wait(timeout=60) == 0
    os.close(ours)
    os.close(theirs)
