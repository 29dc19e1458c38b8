import json

import numpy as np
import pytest

import queens
from queens import oeis

COUNTS = {variant: oeis.terms(sequence) for variant, sequence in oeis.COUNTS.items()}


@pytest.mark.parametrize(("variant", "n"), [("torus", 13), ("superqueens", 12)])
def test_a_listing_is_counted_and_checked(cli, tmp_path, variant, n):
    file = tmp_path / "least.npy"
    assert cli("list", n, "--variant", variant, "--fundamental", "-o", file).status == 0
    assert np.array_equal(np.load(file), queens.fundamental_solutions(n, variant=variant))
    classes = cli("count", n, "--variant", variant, "--fundamental").out.strip()
    assert cli("check", file, "--variant", variant).out == f"all {classes} boards are solutions\n"


@pytest.mark.parametrize(
    ("variant", "fault"),
    [
        ("torus", "f5 (row 4, column 6) along the wrapped diagonal row + column = 2 (mod 8)"),
        ("torus", "b2 (row 7, column 2) along the wrapped diagonal row - column = 5 (mod 8)"),
        ("superqueens", "h6 (row 3, column 8) attacks f5 (row 4, column 6) by a knight's move"),
    ],
)
@pytest.mark.parametrize("text", ["1 5 8 6 3 7 2 4", "a8 e7 h6 f5 c4 g3 b2 d1"])
def test_check_names_the_attack(cli, tmp_path, variant, fault, text):
    (file := tmp_path / "board.txt").write_text(text)
    assert cli("check", file, "--size", 8).status == 0
    result = cli("check", file, "--size", 8, "--variant", variant)
    assert (result.status, fault in result.out) == (1, True)
    (found,) = json.loads(cli("check", file, "--size", 8, "--variant", variant, "--json").out)[
        "faults"
    ]
    assert len(found["attacks"]) == len(found["attacking_pairs"])
    assert any(fault.endswith(attack) for attack in found["attacks"])


@pytest.mark.parametrize(("variant", "n"), [("torus", 17), ("superqueens", 14)])
def test_shards_are_merged_and_audited(cli, tmp_path, variant, n):
    journals = [tmp_path / f"{index}.journal" for index in (1, 2)]
    for index, journal in enumerate(journals, 1):
        options = "--variant", variant, "--shard", f"{index}/2", "--checkpoint", journal
        assert cli("count", n, *options).status == 0
    assert cli("merge", *journals).out == f"{COUNTS[variant][n]}\n"
    audit = cli("audit", *journals, "--seed", 1, "--sample", 2)
    assert (audit.status, "published value: ok" in audit.out) == (0, True)
    for other in COUNTS.keys() - {variant}:
        refusal = cli("count", n, "--variant", other, "--checkpoint", journals[0])
        assert (refusal.status, "another count" in refusal.err) == (2, True)
