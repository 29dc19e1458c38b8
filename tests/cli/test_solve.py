import json

import numpy as np
import pytest

from queens import Board, count_completions, is_solution


@pytest.fixture
def instances(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "easy").write_text("n = 4\nb4")
    (tmp_path / "hopeless").write_text("n = 4\na1")
    (tmp_path / "bad").write_text("n = 4\nj9")
    (tmp_path / "two").write_text('{"n": 4, "queens": ["c4"]}\n{"n": 3}')


def test_blocked_squares(cli):
    assert cli("solve", 4, "--blocked", "b4").out == "3 1 4 2\n"
    assert cli("solve", 4, "--blocked", "(1,2) (1,3)").status == 1
    counted = cli("solve", 8, "--queens", "b4", "--blocked", "d5,a1", "--count")
    assert int(counted.out) == count_completions(Board(8, ["b4"], ["d5", "a1"]))


def test_a_limit(cli, tmp_path):
    every = cli("solve", 8, "--all").out.splitlines()
    for limit in 1, 5, 92, 100:
        assert cli("solve", 8, "--all", "--limit", limit).out.splitlines() == every[:limit]
    assert cli("solve", 60, "--all", "--limit", 3, "-o", tmp_path / "a.npy").status == 0
    assert is_solution(np.load(tmp_path / "a.npy")).tolist() == [True] * 3
    assert [cli("solve", 8, *more, "--limit", 0).status for more in ([], ["--all"])] == [2, 2]
    assert "--all" in cli("solve", 8, "--limit", 1).err


def test_options_that_would_do_nothing_are_refused(cli, tmp_path):
    assert cli("solve", 8, "--threads", 0).status == 2
    shard = "--count", "--shard", "1/2", "--checkpoint", tmp_path / "journal"
    assert "nothing for -o" in cli("solve", 8, *shard, "-o", tmp_path / "count").err


def test_the_journals_of_boards_with_one_title_are_told_apart(cli, tmp_path):
    def count(square, journal):
        return cli("solve", 8, "--queens", square, "--count", "--checkpoint", tmp_path / journal)

    assert (count("a1", "one").status, count("a2", "two").status) == (0, 0)
    for refusal in count("a2", "one"), cli("merge", tmp_path / "one", tmp_path / "two"):
        assert refusal.status == 2
        assert "in different places" in refusal.err


def test_a_line_for_each_instance(cli, instances):
    result = cli("solve", "easy", "bad", "absent", "hopeless", "two", 1)
    names, answers, seconds = zip(*(s.split("\t") for s in result.out.splitlines()), strict=True)
    assert names == ("easy", "bad", "absent", "hopeless", "two:1", "two:2", "1")
    assert answers == (
        "2 4 1 3",
        "error: line 2: the square j9 is off the 4 x 4 board",
        "error: No such file or directory",
        "impossible",
        "3 1 4 2",
        "impossible",
        "1",
    )
    assert all(0 <= float(time) < 60 for time in seconds)


def test_the_status_of_a_batch(cli, instances):
    batches = "easy 8", "easy hopeless", "hopeless bad easy", "easy --batch", "easy 8 --all"
    assert [cli("solve", *batch.split()).status for batch in batches] == [0, 1, 2, 0, 2]


def test_a_batch_s_json_lines_go_only_to_a_file_named_so(cli, tmp_path):
    assert cli("solve", 4, 5, "-o", tmp_path / "a.json").status == 2
    assert cli("solve", 4, 5, "--json", "-o", path := tmp_path / "a.jsonl").status == 0
    assert [json.loads(line)["n"] for line in path.read_text().splitlines()] == [4, 5]


def test_each_instance_has_the_whole_timeout(cli, instances):
    more = "--count", "--timeout", 0.2, "--threads", 1, "--json"
    result = cli("solve", 50, "easy", "hopeless", *more)
    outcomes = [json.loads(line) for line in result.out.splitlines()]
    assert [(outcome["name"], outcome["answer"], outcome.get("count")) for outcome in outcomes] == [
        ("50", "undecided", None),
        ("easy", "solved", "1"),
        ("hopeless", "impossible", "0"),
    ]
    assert result.status == 3
