import json
import re

import numpy as np
import pytest

import queens
from queens import oeis
from queens.engines.turns.half import HalfTurnWorker

PUBLISHED = {"half": oeis.terms("A032522"), "quarter": oeis.terms("A033148")}


def test_a_range_of_counts(cli):
    assert cli("count", "12-14", "--symmetry", "quarter").out == "12 8\n13 8\n14 0\n"
    answer = json.loads(cli("count", 13, "--symmetry", "half", "--json").out)
    assert (answer["symmetry"], answer["count"]) == ("half", "136")
    assert cli("count", "12-13", "--symmetry", "half", "--fundamental").out == "12 22\n13 36\n"


@pytest.mark.parametrize(("turn", "n"), [("half", 17), ("half", 18), ("quarter", 32)])
def test_shards_merge_and_pass_an_audit(cli, tmp_path, turn, n):
    paths = [tmp_path / f"{index}.journal" for index in (1, 2)]
    for index, path in enumerate(paths, 1):
        cli("count", n, "--symmetry", turn, "--shard", f"{index}/2", "--checkpoint", path)
    assert cli("merge", *paths).out == f"{PUBLISHED[turn][n]}\n"
    audit = cli("audit", *paths, "--seed", 1)
    assert (audit.status, "published value: ok" in audit.out) == (0, True)


def test_an_audit_finds_a_fault_that_every_kernel_shares(cli, tmp_path, monkeypatch):
    compute, path = HalfTurnWorker.compute, tmp_path / "journal"
    monkeypatch.setattr(HalfTurnWorker, "compute", lambda self, work: 2 * compute(self, work))
    cli("count", 20, "--symmetry", "half", "--checkpoint", path)
    audit = cli("audit", path, "--seed", 1)
    assert audit.status == 1
    assert re.search(r"records recomputed: \d+, ok", audit.out)
    assert not re.search(r"plain search: \d+, ok|published value: ok", audit.out)


def test_a_stopped_count_resumes(tmp_path):
    def give_up(done):
        if done > 0.2:
            raise LookupError

    path, fractions = tmp_path / "journal", []
    with pytest.raises(LookupError):
        queens.count_symmetric(27, "half", checkpoint=path, threads=2, progress=give_up)
    total = queens.count_symmetric(27, "half", checkpoint=path, progress=fractions.append)
    assert (total, 0.1 < fractions[0] < 1) == (PUBLISHED["half"][27], True)


def test_a_listing(cli, tmp_path):
    assert cli("list", 8, "--symmetry", "half", "--fundamental").out == "3 5 2 8 1 7 4 6\n"
    cli("list", 64, "--symmetry", "quarter", "--limit", 5, "-o", tmp_path / "a.npy")
    assert np.array_equal(
        np.load(tmp_path / "a.npy"), queens.solutions(64, symmetry="quarter", limit=5)
    )
