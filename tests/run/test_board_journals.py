"""Journals of boards, which have format 2."""

import shutil
import time
from pathlib import Path

import pytest

import queens
from queens import Board
from queens.errors import JournalError
from queens.run.journal_format import puzzle_of

SAMPLES = sorted((Path(__file__).parents[1] / "fixtures" / "boards").iterdir())


@pytest.fixture
def path(tmp_path):
    return tmp_path / "board.journal"


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.stem)
def test_a_stored_part_of_a_shard_resumes_and_fits_the_others(cli, sample, path):
    board, method = Board.from_puzzle(puzzle_of(sample)), sample.stem.split("-")[-1]
    listed = sum(1 for _ in queens.iter_completions(board))
    shards = [path.with_name(str(index)) for index in (1, 2, 3)]
    for copy in path, shards[0]:
        shutil.copy(sample, copy)
    assert queens.count_completions(board, checkpoint=path) == listed
    assert path.read_bytes().startswith(sample.read_bytes())
    for index, shard in enumerate(shards, 1):
        queens.count_completions(board, method=method, shard=(index, 3), checkpoint=shard)
    merged = cli("merge", *shards)
    assert (merged.out, merged.err) == (f"{listed}\n", "")
    assert cli("audit", *shards, "--sample", 3, "--error", 0.2, "--seed", 1).status == 0


def test_another_board_s_journal_is_refused_and_left_untouched(cli, path):
    queens.count_completions(Board(10, [(2, 4)]), checkpoint=path)
    before = path.read_bytes()
    for board in Board(10, [(2, 5)]), Board(10, blocked=[(2, 4)]), Board(10):
        with pytest.raises(JournalError, match="another count"):
            queens.count_completions(board, checkpoint=path)
    queens.count_completions(Board(10, [(2, 5)]), checkpoint=(other := path.with_name("other")))
    assert cli("merge", path, other).status == cli("merge", other, "-o", path).status == 2
    assert path.read_bytes() == before


def test_a_board_with_a_long_text_resumes(path):
    board = Board(12, blocked=[(row, (5 * row + k) % 12) for row in range(12) for k in range(5)])
    assert len({queens.count_completions(board, checkpoint=path) for _ in range(2)}) == 1
    assert len(path.read_text().splitlines()[0]) > 250


def test_a_killed_count_of_a_board_resumes(cli, python, path):
    command = "solve", 18, "--queens", "c5", "--count"
    process = python("-m", "queens", *command, "--threads", 4, "--checkpoint", path)
    while process.poll() is None and (not path.exists() or path.read_text().count("\n") < 3):
        time.sleep(0.002)
    process.kill()
    process.wait()
    before = path.read_text().rpartition("\n")[0]
    assert cli(*command, "--checkpoint", path).out == cli(*command).out == cli("merge", path).out
    assert path.read_text().startswith(before)


def test_a_board_s_count_resumes_unasked_and_an_unread_answer_is_kept(cli, python, state_folder):
    command = "solve", 18, "--queens", "c5", "--count"
    assert cli(*command, "--timeout", 0.001).status == 3
    assert cli("solve", 18, "--queens", "c6", "--count").err == ""
    unread = python("-m", "queens", *command)
    unread.stdout.close()
    assert (unread.wait(timeout=60), "the work is kept" in unread.stderr.read()) == (0, True)
    resumed = cli(*command)
    assert ("resuming" in resumed.err, list(state_folder.rglob("*.journal"))) == (True, [])
    assert resumed.out == cli(*command).out
