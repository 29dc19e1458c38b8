"""Most of a quick command's time goes on imports, so each may load only what it needs."""

import os

import pytest

READERS, SPLIT = "queens.formats.notations", "queens.engines.split"
HEAVY = {
    *("numpy", "typing", "dataclasses", "json", "threading", "random", "shutil", "difflib", "tqdm"),
    *(READERS, SPLIT, "queens.draw", "queens.engines.search", "queens.sampling", "queens.oeis"),
    "queens.cli.batch",
}
ARRAYS = {"numpy", "typing"}
READING = ARRAYS | {"dataclasses", "json", READERS}
DRAWING = ARRAYS | {"dataclasses", "shutil", "queens.draw"}
ALLOWED = {
    "info": set(),
    "count 14": {SPLIT},
    "count 8 --fundamental": {SPLIT},
    "stats 8": {SPLIT, "threading"},
    "list 8": {"typing"},
    "construct 8": ARRAYS,
    "check board": READING,
    "solve 8 --queens b4,d5": READING | {"queens.engines.search"},
    "solve 8 --count": READING | {"queens.engines.search", SPLIT},
    "show 8": READING | DRAWING,
    "dominate 5": DRAWING,
    "pieces knight 6": DRAWING,
}
# What NumPy itself imports is no choice of ours.
SCRIPT = """
import sys
if {has_numpy}:
    import numpy.typing
before = set(sys.modules)
from queens.cli import main
print(main({words}), *set(sys.modules) - before)
"""


@pytest.mark.parametrize("command", ALLOWED)
def test_a_quick_command_imports_only_what_it_needs(python, tmp_path, command):
    (tmp_path / "board").write_text("2 4 1 3\n")
    script = SCRIPT.format(has_numpy="numpy" in ALLOWED[command], words=command.split())
    out, _ = python("-c", script, cwd=tmp_path).communicate(timeout=60)
    status, *loaded = out.splitlines()[-1].split()
    assert status == "0"
    assert HEAVY.intersection(loaded) - ALLOWED[command] == set()


def test_importing_the_readers_compiles_few_patterns(python):
    script = """if True:
        import json, re, tokenize, queens.board
        compiled, compile = [], re.compile
        re.compile = lambda *given: compiled.append(given) or compile(*given)
        import queens.formats.reading
        print(len(compiled))
    """
    assert int(python("-c", script).communicate(timeout=60)[0]) <= 3


def test_help_fits_the_terminal(python):
    def widest(columns):
        process = python("-m", "queens", "count", "--help", env=os.environ | {"COLUMNS": columns})
        return max(map(len, process.communicate(timeout=60)[0].splitlines()))

    assert widest("70") <= 70 < 80 < widest("120")
