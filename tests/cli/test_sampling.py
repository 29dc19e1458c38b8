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
