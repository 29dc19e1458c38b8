import json


def test_the_chessboard(cli):
    text = cli("stats", 8).out
    assert all(figure in text for figure in ("4,426,165,368", "16,777,216", "40,320", "2,056"))
    facts = json.loads(cli("stats", 8, "--json").out)
    assert facts["classes_by_size"] == {"8": "11", "4": "1", "2": "0"}
    assert (facts["count"], facts["profile"][1], round(facts["simkin"], 2)) == ("92", "42", 2.93)


def test_the_smallest_boards(cli):
    answers = [json.loads(cli("stats", n, "--json").out)["fundamental"] for n in range(5)]
    assert answers == ["1", "1", "0", "0", "1"]
    assert [cli("stats", n).status for n in range(3)] == [0] * 3
