import json

from queens import oeis


def test_both_methods_and_every_sequence_are_checked(cli):
    result = cli("verify", "0-12", "--json")
    report = json.loads(result.out)
    assert (result.status, report["ok"]) == (0, True)
    assert [
        (c["sequence"], c["method"], c["computed"]) for c in report["checks"] if c["n"] == 12
    ] == [
        ("A000170", "split", "14200"),
        ("A000170", "backtrack", "14200"),
        ("A032522", "symmetric", "80"),
        ("A033148", "symmetric", "8"),
        ("A002562", "Burnside", "1787"),
    ]


def test_a_mismatch_exits_1(cli, monkeypatch):
    published = oeis.terms
    monkeypatch.setattr(oeis, "terms", lambda number: published(number) | {8: 92})
    result = cli("verify", 8)
    assert (result.status, result.out.count("MISMATCH"), result.out.count(" ok")) == (1, 3, 2)
