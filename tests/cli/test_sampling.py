import json

import numpy as np
import pytest

import queens
from queens.errors import MixingError
from queens.run import job


@pytest.mark.parametrize("n", [8, 40])
def test_sample_prints_what_the_library_draws(cli, tmp_path, n):
    expected = queens.sample(n, 5, seed=7)
    lines = cli("sample", n, "--count", 5, "--seed", 7).out.splitlines()
    assert [list(map(int, line.split())) for line in lines] == (expected + 1).tolist()
    assert cli("sample", n, "-k", 5, "--seed", 7, "-o", tmp_path / "a.npy").status == 0
    assert (np.load(tmp_path / "a.npy") == expected).all()


def test_sample_draws_afresh_without_a_seed(cli):
    assert cli("sample", 30).out != cli("sample", 30).out


def test_sample_of_a_board(cli, tmp_path):
    (path := tmp_path / "board").write_text(". Q . .\n. . . .\n. . . .\n. . . .\n")
    assert json.loads(cli("sample", path, "-k", 2, "--json").out) == [[2, 4, 1, 3]] * 2
    result = cli("sample", 8, "--queens", "a1,b2", "--json")
    assert (result.status, json.loads(result.out), "attacks" in result.err) == (1, [], True)


def test_an_unfair_draw_is_undecided(cli, monkeypatch):
    def give_up(*_):
        raise MixingError("no fair draw")

    monkeypatch.setattr("queens.sampling.uniform._fill", give_up)
    result = cli("sample", 20)
    assert (result.status, result.out, result.err) == (3, "", "queens: no fair draw\n")


def test_stats_past_the_search(cli):
    expected = queens.approximate(200, error=0.1, seed=0)
    text = cli("stats", 200, "--error", "10%").out
    assert all(figure in text for figure in (str(expected), "7.89e374", "1.61e460"))
    facts = json.loads(cli("stats", 200, "--error", 0.1, "--json").out)
    assert (facts["log10"], "count" in facts) == (expected.log10, False)
    assert cli("stats", 33, "--exact").status == cli("stats", 8, "--error", 0.1).status == 2


def test_an_audit_compares_the_count_with_an_approximation(cli, tmp_path, monkeypatch):
    path = tmp_path / "journal"
    assert cli("count", 14, "--checkpoint", path).status == 0
    result = cli("audit", path, "--seed", 1, "--error", "2%")
    assert (result.status, "approximate count: 3." in result.out) == (0, True)
    monkeypatch.setattr("queens.cli.commands.audit.check_count", lambda *_: [])  # as for a record
    monkeypatch.setattr("queens.cli.commands.audit.unscale", lambda *a: job.unscale(*a) * 6 // 5)
    result = cli("audit", path, "--seed", 1, "--error", "2%", "--json")
    assert (result.status, json.loads(result.out)["approximation"]["different"]) == (1, 1)


@pytest.mark.parametrize("option", [("--symmetry", "half"), ("--variant", "torus")])
def test_an_audit_approximates_no_other_puzzle(cli, tmp_path, option):
    path = tmp_path / "journal"
    assert cli("count", 13, *option, "--checkpoint", path).status == 0
    result = cli("audit", path)
    assert (result.status, "skipped, as there is no approximation for" in result.out) == (0, True)


def test_an_approximate_count(cli):
    expected = queens.approximate(33, error=0.05, seed=0)
    assert cli("count", 33, "--approximate", "--error", "5%").out == f"{expected}\n"
    answers = json.loads(cli("count", "32-33", "--approximate", "--error", 0.05, "--json").out)
    assert [answer["n"] for answer in answers] == [32, 33]
    assert (answers[1]["log10"], "count" in answers[1]) == (expected.log10, False)
    assert "--approximate" in cli("count", 33).err


def test_an_approximation_that_runs_out_of_time_prints_what_it_has(cli):
    result = cli("count", 30, "--approximate", "--error", 1e-6, "--timeout", 0.3)
    assert (result.status, "e20 +/- " in result.out, "ran out" in result.err) == (3, True, True)


def test_an_approximate_count_of_a_board(cli):
    expected = queens.approximate(queens.Board(20, ["b4"]), error=0.05, seed=0)
    asked = "--count", "--approximate", "--error", 0.05
    assert cli("solve", 20, "--queens", "b4", *asked).out == f"{expected}\n"
    assert cli("solve", 20, "--queens", "b4,b5", *asked).status == 1


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("count 20 --error 0.1", "goes with --approximate"),
        ("count 20 --approximate --error 1", "between 0 and 1"),
        ("count 10001 --approximate", "0 to 10000"),
        ("count 20 --approximate --fundamental", "--fundamental"),
        ("count 20 --approximate --method split", "--method"),
        ("count 20 --approximate --symmetry half", "half turn"),
        ("count 20 --approximate --variant torus", "torus"),
        ("solve 20 --approximate", "--count"),
        ("sample 8 --count -1", "--count"),
        ("puzzles 10001", "0 to 10000"),
    ],
)
def test_refusals(cli, line, cause):
    result = cli(*line.split())
    assert (result.status, result.out, cause in result.err) == (2, "", True)


@pytest.mark.parametrize("name", ["a.txt", "a.json", "a.jsonl"])
@pytest.mark.parametrize("n", [1, 8, 65])
def test_puzzles_read_back(cli, tmp_path, n, name):
    assert cli("puzzles", n, "--count", 2, "--seed", 1, "-o", tmp_path / name).status == 0
    assert queens.read_boards(tmp_path / name) == queens.puzzles(n, 2, seed=1)
