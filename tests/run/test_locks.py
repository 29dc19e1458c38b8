"""A file system without flock, as Lustre and NFS can be mounted."""

import errno
import fcntl
import os
import time

import pytest

import queens
from queens.errors import JournalError
from queens.run import locks
from queens.run.journal import Journal


@pytest.fixture(params=[errno.ENOSYS, errno.ENOLCK])
def path(request, tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(request.param, os.strerror(request.param))

    monkeypatch.setattr(fcntl, "flock", refuse)
    return tmp_path / "q"


def test_a_count_runs_and_a_second_one_is_refused(path):
    (link := path.with_name("link")).symlink_to(path)
    with Journal(path) as first:
        first.hold()
        with pytest.raises(JournalError, match="in use"):
            queens.count(8, checkpoint=link)
    assert queens.count(8, checkpoint=path) == 92
    assert sorted(os.listdir(path.parent)) == ["link", "q"]


def test_a_dead_holder_s_lock_is_taken_over(path, python):
    (dead := python("-S", "-c", "")).wait()
    (lock := path.with_name(".q.lock")).write_text(f"{os.uname().nodename} {dead.pid}\n")
    assert queens.count(8, checkpoint=path) == 92
    lock.write_text(f"elsewhere {dead.pid}\n")
    with pytest.raises(JournalError, match="in use"):
        queens.count(8, checkpoint=path)
    os.utime(lock, (long_ago := time.time() - 2 * locks.STALE_AFTER, long_ago))
    assert queens.count(8, checkpoint=path) == 92


def test_a_live_holder_keeps_its_lock_fresh(path, monkeypatch):
    monkeypatch.setattr(locks, "TOUCH_EVERY", 0.001)
    with Journal(path) as journal:
        journal.hold()
        os.utime(lock := path.with_name(".q.lock"), (0, 0))
        deadline = time.monotonic() + 30
        while not lock.stat().st_mtime and time.monotonic() < deadline:
            time.sleep(0.001)
        assert lock.stat().st_mtime


def test_a_file_that_was_replaced_before_it_was_locked_is_refused(tmp_path):
    with open(name := tmp_path / "q", "w") as file:
        name.unlink()
        with pytest.raises(JournalError, match="in use"), locks.locked(file.fileno(), str(name)):
            pass
