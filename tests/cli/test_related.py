import json
import signal

import pytest

from queens import figures, read_board


def fields(cli, *arguments):
    return json.loads(cli(*arguments, "--json").out)


def test_cover(cli, tmp_path):
    best = fields(cli, "cover", 37, 4, "--base", 0)
    assert (best["loss"], best["proved"], len(best["placements"])) == (60, True, 8)
    (path := tmp_path / "best.txt").write_text(cli("cover", 20, 4).out)
    assert fields(cli, "cover", "--loss", path)["total"] == 60
    assert fields(cli, "cover", "--thresholds", 3)["stabilizing"] == 12
    assert "too many ways" in cli("cover", 8, 9).out


def test_dominate(cli, tmp_path):
    (path := tmp_path / "best.json").write_text(cli("dominate", 8, "--independent", "--json").out)
    board = read_board(path)
    assert (len(board.queens), len(board.attacked())) == (5, 59)
    assert cli("dominate", 8, "--count").out == "4860\n"


def test_pieces(cli):
    assert cli("pieces", "knights", 8).out.count("N") == 32
    assert fields(cli, "pieces", "king", 8, "--count")["count"] == "281571"
    assert cli("pieces", "bishop", 4, 3).out == "232\n"
    assert len(cli("pieces", "rook", 3000, "--count").out) > 9000


def test_figures(cli, tmp_path):
    path = tmp_path / "figure.txt"
    for more in [], ["--json"]:
        path.write_text(cli("figure", 4, 4, 2, *more).out)
        assert cli("figure", path).out == "width 2\n"
    assert fields(cli, "figure", "--compose", path, path)["width"] == 4
    assert len(cli("figure", 6, 4, 2, "--all", "--json").out.splitlines()) == 15
    assert cli("figure", 6, 4, 2, "--count").out == "15\n"
    assert "(1 - x)^5, fitted" in cli("figure", "--series", 4, 2).out
    assert cli("figure", 5, 5, 2).status == 1


def test_the_line_that_breaks_a_figure_is_named(cli, tmp_path):
    (path := tmp_path / "block.txt").write_text("QQ\nQQ")
    result = cli("figure", path)
    assert (result.status, "the diagonal through b1" in result.out) == (1, True)
    assert cli("figure", path, "--directions", "rows", "1,0").out == "width 2\n"


@pytest.mark.parametrize(
    ("arguments", "piece", "count"),
    [
        (["cover", 12, 3], "queen", 3),
        (["dominate", 8], "queen", 5),
        (["pieces", "bishop", 8], "bishop", 14),
        (["figure", 5, 4, 2, "--all"], "square", 40),
    ],
)
def test_pictures(cli, tmp_path, arguments, piece, count):
    assert cli(*arguments, "-o", tmp_path / "a.svg").status == 0
    assert (tmp_path / "a.svg").read_text().count(f'href="#queens-{piece}"') == count


@pytest.mark.parametrize("arguments", [["cover", 40, 15], ["dominate", 30]])
def test_an_optimiser_out_of_time_prints_its_best(cli, arguments):
    result = cli(*arguments, "--timeout", 0.05, "--json")
    assert (result.status, json.loads(result.out)["proved"]) == (3, False)


@pytest.mark.parametrize(
    "call",
    [
        "cover.maximum(40, 15",
        "domination.count(30",
        "pieces.count('queen', 30, 12",
        "figures.find(4, 4, 2, method='solver'); domination.count(30",
        "figures.find(60, 60, 19, method='solver'",
    ],
)
def test_ctrl_c(python, call):
    process = python("-c", f"from queens import *; {call}, progress=lambda _: print(flush=True))")
    process.stdout.readline()
    process.send_signal(signal.SIGINT)
    assert "KeyboardInterrupt" in process.communicate(timeout=30)[1]


@pytest.mark.parametrize(
    "arguments",
    [
        ["cover", 8],
        ["cover", 2, 5],
        ["figure", 4, 4],
        ["figure", 4, 4, 2, "--fundamental"],
        ["figure", "--series", 4, 2, "--terms", 99],
        ["dominate", "7-8", "-o", "a.svg"],
        ["dominate", "7-33"],
        ["pieces", "queen", "1-65", 3],
        ["pieces", "queen", "1-33", "--count"],
        ["pieces", "king", "1-65", "--count"],
        ["pieces", "pawn", 8],
        ["dominate", 8, "--count", "-o", "a.svg"],
    ],
)
def test_refusals(cli, arguments):
    result = cli(*arguments)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)


@pytest.mark.parametrize(
    ("arguments", "lines"),
    [
        ("dominate 7-8", ["7 4", "8 5"]),
        ("dominate 4-4 --independent", ["4 3"]),
        ("dominate 7-8 --count", ["7 86", "8 4860"]),
        ("pieces bishop 0-3", ["0 0", "1 1", "2 2", "3 4"]),
        ("pieces king 7-8 --count", ["7 1", "8 281571"]),
        ("pieces queen 2-4 2", ["2 0", "3 8", "4 44"]),
    ],
)
def test_a_range_gives_b_file_lines(cli, arguments, lines):
    result = cli(*arguments.split())
    assert (result.status, result.out.splitlines()) == (0, lines)
    terms = fields(cli, *arguments.split())
    assert [f"{term['n']} {term.get('count', term.get('size'))}" for term in terms] == lines


@pytest.mark.parametrize("arguments", ["dominate 1-32", "pieces queen 1-32 --count"])
def test_a_range_out_of_time_keeps_its_proved_terms(cli, arguments):
    result = cli(*arguments.split(), "--timeout", 0.2)
    assert (result.status, result.out[:4], "time" in result.err) == (3, "1 1\n", True)
    terms = fields(cli, *arguments.split(), "--timeout", 0.1)
    assert [term["n"] for term in terms] == list(range(1, len(terms) + 1))
    assert all(term.get("proved", True) for term in terms)


def test_figures_up_to_symmetry(cli):
    assert cli("figure", 12, 10, 3, "--count", "--fundamental").out == "20\n"
    assert cli("figure", 6, 4, 2, "--all", "--fundamental").out.count("figure") == 6


def test_a_series_out_of_time_keeps_its_terms(cli):
    result = cli("figure", "--series", 6, 2, "--timeout", 0.2)
    terms = result.out.splitlines()[0].split()
    assert (result.status, f"{len(terms)} of the 33 terms" in result.err) == (3, True)
    assert terms[:9] == [str(figures.count(n, 6, 2)) for n in range(9)]
    assert fields(cli, "figure", "--series", 6, 2, "--timeout", 0.1)["counts"][:9] == terms[:9]


def test_a_series_prints_each_term_as_it_comes(python):
    process = python("-m", "queens", "figure", "--series", 12, 3)
    assert process.stdout.read(23).split() == ["0"] * 12
    process.send_signal(signal.SIGINT)
    assert (process.wait(30), "terms are finished" in process.stderr.read()) == (130, True)
