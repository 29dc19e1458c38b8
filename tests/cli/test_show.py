import json
import webbrowser
from pathlib import Path

import pytest

import queens


def test_a_pipe_gets_plain_text_that_reads_back(cli, tmp_path):
    result = cli("show", 8, "--fundamental", "--title", "The twelve")
    assert (result.status, result.out.isascii(), "\x1b" in result.out) == (0, True, False)
    (tmp_path / "sheet.txt").write_text(result.out)
    expected = [queens.Board.from_solution(s) for s in queens.fundamental_solutions(8)]
    assert queens.read_boards(tmp_path / "sheet.txt") == expected


def test_json_reads_back(cli, tmp_path):
    path = tmp_path / "board.json"
    path.write_text('{"n": 9, "blocked": [[0, 1]], "banned_sums": [3], "banned_differences": [-2]}')
    expected = queens.Board(9, [(8, 0)], [(0, 1)], [3], [-2])
    path.write_text(cli("show", path, "--queens", "a1", "--json").out)
    assert queens.read_board(path) == expected


def test_svg_files(cli, tmp_path):
    listing, image = tmp_path / "list.txt", tmp_path / "out.svg"
    cli("list", 11, "-o", listing)
    assert "--limit" in cli("show", listing, "-o", image).err
    assert cli("show", listing, "--limit", 3, "-o", image).out == ""
    assert image.read_text().count('href="#queens-queen"') == 33


def test_heatmap(cli):
    assert json.loads(cli("show", 8, "--heatmap", "--json").out)[0]["counts"][0][:4] == [
        "4",
        "8",
        "16",
        "18",
    ]
    assert cli("show", 24, "--heatmap", "--timeout", 0.05).status == 3


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["show", 3], 1, "no solution"),
        (["show", 2, "--fundamental"], 1, "no solution"),
        (["show", 20, "--fundamental"], 2, "2,000 boards"),
        (["show", 100, "--heatmap"], 2, "up to n = 64"),
        (["show", 8, "-o", "board.png"], 2, "end in .svg"),
        (["show", 8, "--queens", "a1", "--fundamental"], 2, "take a board size"),
        (["play", 13], 2, "from 1 to 12"),
    ],
)
def test_refusals(cli, arguments, status, cause):
    result = cli(*arguments)
    assert (result.status, result.out, cause in result.err) == (status, "", True)


def test_a_picture_never_replaces_its_source(cli, tmp_path):
    (path := tmp_path / "board").write_text("2 4 1 3")
    assert (cli("show", path, "-o", path).status, path.read_text()) == (2, "2 4 1 3")


def test_play_opens_the_page_unless_it_is_given_a_file(cli, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", lambda address: opened.append(address) or True)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert (cli("play", 6, "-o", tmp_path / "page.html").status, opened) == (0, [])
    page = Path(cli("play", 6).out.strip())
    assert (opened, page.read_bytes()) == ([page.as_uri()], (tmp_path / "page.html").read_bytes())
    assert b'"size":6' in page.read_bytes()
