import json
import resource
import shlex
import signal
import subprocess
import sys
import time
from random import Random

import pytest

from queens import oeis
from queens.cli import autosave

Q = oeis.terms("A000170")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "my count's.journal"


def wait_for_lines(process, path, lines):
    while process.poll() is None and (not path.exists() or path.read_text().count("\n") < lines):
        time.sleep(0.002)


def resume(err):
    """Runs the command that the last line offers."""
    command = shlex.split(err.splitlines()[-1].split("run: ")[1])
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_kills_at_random_moments_lose_no_record(python, path):
    rng, before = Random(1), ""
    for _ in range(4):
        process = python(
            "-m", "queens.count", 19, "--threads", rng.randint(4, 9), "--checkpoint", path
        )
        wait_for_lines(process, path, before.count("\n") + rng.randint(1, 3))
        time.sleep(rng.random() / 50)
        process.kill()
        process.wait()
        assert path.read_text().startswith(before)
        before = path.read_text().rpartition("\n")[0]
    process = python("-m", "queens.count", 19, "--checkpoint", path)
    assert process.communicate(timeout=120) == (f"{Q[19]}\n", "")


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_a_signal_saves_and_prints_the_command_that_resumes(python, path, number, status):
    process = python("-m", "queens.count", 19, "--threads", 1, "--checkpoint", path)
    wait_for_lines(process, path, 2)
    process.send_signal(number)
    out, err = process.communicate(timeout=30)
    assert (process.returncode, out) == (status, "")
    assert resume(err) == f"{Q[19]}\n"


def test_a_full_disk_stops_the_run_and_keeps_what_was_written(python, path):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))

    arguments = "-B", "-m", "queens.count", 18, "--threads", 3, "--checkpoint", path
    process = python(*arguments, preexec_fn=limit_file_size)
    out, err = process.communicate(timeout=60)
    assert (process.returncode, out, "File too large" in err) == (3, "", True)
    written = path.read_text().rpartition("\n")[0]
    assert resume(err) == f"{Q[18]}\n"
    assert path.read_text().startswith(written)


def test_a_timeout_saves_unasked_and_the_next_run_only_points_to_it(cli, state_folder):
    stopped = cli("count", 18, "--timeout", 0.001, "--threads", 1)
    assert (stopped.status, stopped.out) == (3, "")
    (journal,) = state_folder.rglob("*.journal")
    saved = journal.read_text()

    again = cli("count", 18)
    assert (again.out, journal.read_text()) == (f"{Q[18]}\n", saved)
    assert f"--checkpoint {shlex.quote(str(journal))}" in again.err

    assert resume(stopped.err) == f"{Q[18]}\n"
    assert cli("count", 18).err == ""


def test_a_long_count_saves_its_work_so_far_and_cleans_up(cli, monkeypatch, state_folder):
    append, discard, final = autosave.Autosave.append, autosave.Autosave.discard, []

    def prove_long(self, record):
        append(self, record)
        if len(self._unsaved) == 3:
            self._save_at = 0

    def merge_first(self):
        final.append(
            subprocess.run(
                [sys.executable, "-m", "queens", "merge", self.journal.name],
                capture_output=True,
                text=True,
                check=False,
            ).stdout
        )
        discard(self)

    monkeypatch.setattr(autosave.Autosave, "append", prove_long)
    monkeypatch.setattr(autosave.Autosave, "discard", merge_first)
    result = cli("count", 17, "--threads", 2)
    assert [result.out] == final == [f"{Q[17]}\n"]
    assert f"being saved in {state_folder}" in result.err
    assert list(state_folder.rglob("*.journal")) == []


def test_a_short_count_writes_nothing(cli, state_folder):
    assert cli("count", 17).out == f"{Q[17]}\n"
    assert list(state_folder.iterdir()) == []


def test_without_a_state_folder_the_journal_goes_in_the_working_one(cli, monkeypatch, tmp_path):
    (blocked := tmp_path / "file").touch()
    monkeypatch.setenv("HOME", str(blocked))
    monkeypatch.setenv("XDG_STATE_HOME", str(blocked))
    monkeypatch.chdir(tmp_path)
    result = cli("count", 22, "--timeout", 0.01, "--json")
    (journal,) = tmp_path.glob("*.journal")
    assert (result.status, result.out, str(journal) in result.err) == (3, "", True)


def test_a_shard_prints_no_number_and_resumes(cli, path):
    arguments = "count", 17, "--shard", "2/3", "--checkpoint", path
    assert (cli(*arguments).status, cli(*arguments).out) == (0, "")
    lines = path.read_text().splitlines(keepends=True)
    path.write_text("".join(lines[: len(lines) // 2]))
    assert "count" not in json.loads(cli(*arguments, "--json").out)
    assert sorted(path.read_text().splitlines(keepends=True)) == sorted(lines)
