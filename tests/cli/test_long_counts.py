import json
import resource
import shlex
import signal
import subprocess
import sys
import time
from random import Random

import pytest

import queens
from queens import oeis
from queens.cli import autosave, keeping
from queens.run.journal import Journal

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


def journals(state_folder):
    return sorted(state_folder.rglob("*.journal"))


@pytest.fixture
def stop(cli):
    """Runs a command that its time limit stops, and gives the words of the one that resumes."""

    def run(*arguments):
        stopped = cli(*arguments, "--timeout", 0.001, "--threads", 1)
        assert (stopped.status, stopped.out) == (3, "")
        command = shlex.split(stopped.err.splitlines()[-1].split("run: ")[1])
        return command[command.index(arguments[0]) :]

    return run


def test_a_timeout_saves_unasked_and_the_next_run_resumes(cli, stop, state_folder):
    stop("count", 18)
    (journal,) = journals(state_folder)
    saved = journal.read_text()
    stop("count", 18)
    assert journals(state_folder) == [journal]
    assert journal.read_text().startswith(saved)
    assert len(journal.read_text()) > len(saved)

    again = cli("count", 18)
    assert (again.out, journals(state_folder)) == (f"{Q[18]}\n", [])
    assert f"resuming the work that is saved in {journal}" in again.err
    assert cli("count", 18).err == ""


def test_only_the_same_count_is_resumed_or_removed(cli, stop, state_folder):
    stop("count", 17, "--method", "backtrack")
    stop("count", 30, "--symmetry", "half")
    others = journals(state_folder)
    assert (cli("count", 17).err, cli("count", 30, "--symmetry", "quarter").err) == ("", "")
    assert (len(others), journals(state_folder)) == (2, others)
    assert "resuming" in cli("count", 30, "--symmetry", "half", "--timeout", 0.001).err


def test_fresh_starts_over(cli, stop, state_folder):
    stop("count", 18)
    (old,) = journals(state_folder)
    assert stop("count", 18, "--fresh") == ["count", "18", "--timeout", "0.001", "--threads", "1"]
    assert (len(journals(state_folder)), old.exists()) == (1, False)
    fresh = cli("count", 18, "--fresh")
    assert (fresh.out, fresh.err, journals(state_folder)) == (f"{Q[18]}\n", "", [])
    assert cli("count", 18, "--fresh", "--checkpoint", old).status == 2


def test_a_run_leaves_another_s_journal_alone_and_the_best_is_resumed(cli, stop, state_folder):
    stop("count", 18)
    (held,) = journals(state_folder)
    with Journal(held) as other_run:
        other_run.hold()
        saved = held.read_text()
        assert cli("count", 18).out == f"{Q[18]}\n"
        stop("count", 18)
        assert held.read_text() == saved
    (second,) = set(journals(state_folder)) - {held}
    queens.count(18, checkpoint=second)
    assert str(second) in cli("count", 18).err
    assert journals(state_folder) == []


def test_a_range_resumes_without_repeating_its_answers(cli, monkeypatch, state_folder):
    def stop_at_18(self, puzzle, method, *rest):
        if puzzle.n == 18:
            signal.raise_signal(signal.SIGINT)
        return begin(self, puzzle, method, *rest)

    begin = autosave.Autosave.begin
    with monkeypatch.context() as patch:
        patch.setattr(keeping, "WORTH_KEEPING", 0)
        patch.setattr(autosave.Autosave, "begin", stop_at_18)
        stopped = cli("count", "17-18", "--timeout", "1h", "--threads", 1)
    assert stopped.err.endswith(" count 17-18 --timeout 1h --threads 1\n")
    assert cli("merge", journals(state_folder)[0]).out == f"{Q[17]}\n"
    again = cli("count", "17-18")
    assert (again.out, again.err.count("resuming")) == (f"17 {Q[17]}\n18 {Q[18]}\n", 1)
    assert journals(state_folder) == []


def test_an_answer_that_nobody_read_keeps_its_journal(cli, stop, python, state_folder):
    stop("count", 18)
    process = python("-m", "queens.count", 18)
    process.stdout.close()
    assert (process.wait(timeout=60), "the work is kept" in process.stderr.read()) == (0, True)
    assert cli("merge", *journals(state_folder)).out == f"{Q[18]}\n"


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
