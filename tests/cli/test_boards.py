import json
from random import Random

import plainly
import pytest

from queens import Board, read_boards

FORMATS = ["plain", "csv", "jsonl", "json", "npy"]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "boards"


@pytest.mark.parametrize("base", [0, 1])
@pytest.mark.parametrize("notation", FORMATS)
def test_check_reads_whatever_is_printed(cli, file, notation, base):
    rng = Random(notation)
    small, large = rng.randint(4, 8), rng.randint(33, 70000)
    every = [Board.from_solution(s) for s in plainly.solutions(small)]
    for command, expected in [
        (["list", small], every),
        (["list", 1], [Board(1, [(0, 0)])]),
        (["solve", small, "--all"], every),
        (["solve", large], 1),
        (["solve", small], 1),
        (["construct", large], 1),
        (["construct", 13, "--method", "fibonacci"], 1),
    ]:
        assert cli(*command, "--format", notation, "--base", base, "-o", file).status == 0
        boards = read_boards(file)
        assert len(boards) == 1 if expected == 1 else sorted(boards, key=repr) == expected
        assert cli("check", file).status == 0


@pytest.mark.parametrize("notation", FORMATS)
@pytest.mark.parametrize("command", ["list", "solve", "construct"])
def test_the_board_of_size_zero(cli, file, command, notation):
    cli(command, 0, "--format", notation, "-o", file)
    assert cli("check", file, "--size", 0).status == 0


def test_all_completions_of_a_large_board(cli, file):
    solution = cli("solve", 40).out.split()
    given = " ".join(f"({row},{column})" for row, column in enumerate(solution[:24], 1))
    count = int(cli("solve", 40, "--queens", given, "--count").out)
    for notation in FORMATS:
        cli("solve", 40, "--queens", given, "--all", "--format", notation, "-o", file)
        assert json.loads(cli("check", file, "--json").out)["boards"] == count > 0


def test_a_pipe(python):
    listing = python("-m", "queens", "list", 8)
    check = python("-m", "queens", "check", "-", stdin=listing.stdout)
    assert (check.communicate()[0], check.returncode) == ("all 92 boards are solutions\n", 0)


def test_check_names_the_faults(cli, file):
    file.write_text('{"n": 4, "queens": ["a4", "c2", "d2"], "blocked": ["d2"], "banned_sums": [0]}')
    result = cli("check", file)
    assert (result.status, result.out.splitlines()) == (
        1,
        [
            "not a solution",
            "c2 (row 3, column 3) attacks d2 (row 3, column 4) along a row",
            "a4 (row 1, column 1) attacks c2 (row 3, column 3) along a diagonal",
            "a4 (row 1, column 1) is on a banned diagonal",
            "d2 (row 3, column 4) is on a blocked square",
            "2 queens are missing, in rows 2, 4",
        ],
    )
    assert json.loads(cli("check", file, "--json", "--base", 0).out)["faults"] == [
        {
            "board": 1,
            "attacking_pairs": [[[2, 2], [2, 3]], [[0, 0], [2, 2]]],
            "misplaced": [[0, 0], [2, 3]],
            "empty_rows": [1, 3],
        }
    ]


def test_check_names_only_the_first_few(cli, file):
    file.write_text("2 4 1 3\n" + (" ".join(map(str, range(1, 1001))) + "\n") * 50)
    lines = cli("check", file).out.splitlines()
    assert (lines[0], lines[1][:8], len(lines)) == (
        "50 of 51 boards are not solutions",
        "board 2:",
        31,
    )


def test_partial(cli, file):
    file.write_text("b4 d5")
    assert [cli("check", file, "--size", 8, *more).status for more in ([], ["--partial"])] == [1, 0]
    assert cli("check", file).status == 2


def test_solve_and_its_statuses(cli, file):
    assert cli("solve", 8, "--queens", "b4,d5", "--count").out == "2\n"
    assert len(cli("solve", 8, "--queens", "b4,d5", "--all").out.splitlines()) == 2
    file.write_text("n = 4\nb4")
    assert cli("solve", file).out == "2 4 1 3\n"
    assert json.loads(cli("solve", file, "--json", "--base", 0).out)["solution"] == [1, 3, 0, 2]
    clash = cli("solve", file, "--queens", "b1")
    assert (clash.status, clash.out, "along a column" in clash.err) == (1, "", True)
    assert [cli("solve", 3, *more).status for more in ([], ["--all"], ["--count"])] == [1, 1, 1]
    assert json.loads(cli("solve", 3, "--json").out)["solution"] is None
    assert cli("solve", 50, "--count", "--timeout", 0.05).status == 3


def test_an_impossible_board_leaves_an_older_file_alone(cli, file):
    file.write_text("kept")
    assert [cli("solve", 3, "-o", file, *more).status for more in ([], ["--all"])] == [1, 1]
    assert file.read_text() == "kept"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["construct", 3], "no solution"),
        (["construct", 8, "--method", "fibonacci"], "5 and 13"),
        (["solve", 10**9], "100000000"),
        (["solve", 8, "--queens", "j9"], "j9 is off"),
        (["solve", 8, "--all", "--count"], "not allowed"),
        (["check", "absent.txt"], "absent.txt: No such file"),
    ],
)
def test_refusals(cli, arguments, cause):
    result = cli(*arguments)
    assert (result.status, result.out, cause in result.err) == (2, "", True)
