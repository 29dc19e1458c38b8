import json

from queens import oeis


def test_both_methods_and_every_sequence_are_checked(cli):
    result = cli("verify", "0-12", "--json")
    report = json.loads(result.out)
    assert (result.status, report["ok"]) == (0, True)
    assert [(c["sequence"], c["method"], c["computed"]) for c in report["checks"] if c["n"] == 12][
        :5
    ] == [
        ("A000170", "split", "14200"),
        ("A000170", "backtrack", "14200"),
        ("A032522", "symmetric", "80"),
        ("A033148", "symmetric", "8"),
        ("A002562", "Burnside", "1787"),
    ]
    assert {check["sequence"] for check in report["checks"]} == {*oeis.names()} - {"A319283"}


def test_a_mismatch_exits_1(cli, monkeypatch):
    published = oeis.terms
    wrong = {"A002562": {8: 92}, "A075458": {8: 4}}
    monkeypatch.setattr(oeis, "terms", lambda number: published(number) | wrong.get(number, {}))
    monkeypatch.setattr(oeis, "rows", lambda number: {8: [1]} if number == "A348129" else {})
    result = cli("verify", 8)
    mismatched = [line.split()[0] for line in result.out.splitlines() if "MISMATCH" in line]
    assert (result.status, mismatched) == (1, ["A002562", "A075458", "A348129", "A348129"])
