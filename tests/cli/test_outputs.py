"""`-o` destroys nothing, and is judged before any work, in every command that has it."""

import os
import sys
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path

import pytest

import queens
from queens.cli import COMMANDS
from queens.cli.files import open_output


def module_of(command):
    return import_module(f"queens.cli.commands.{command}")


def actions_of(command):
    module_of(command).add_arguments(parser := ArgumentParser())
    return parser._actions


def positionals(command, free):
    """Arguments that parse, with `free` wherever a file may stand."""
    return [
        next(iter(action.choices)) if action.choices else 8 if action.type else free
        for action in actions_of(command)
        if not action.option_strings
    ]


WRITERS = [name for name in COMMANDS if "output" in {action.dest for action in actions_of(name)}]
READERS = [name for name in WRITERS if None in positionals(name, None)]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def attempt(cli, monkeypatch):
    """Gives the remark that refuses an output, or None if the command's work would begin."""

    def run(command, output, free=8):
        monkeypatch.setattr(module_of(command), "run", lambda _: 0)
        result = cli(command, *positionals(command, free), "-o", output)
        assert (result.status, result.err.count("\n")) in [(0, 0), (2, 1)]
        return result.err or None

    return run


def ending_for(attempt, command):
    return next(ending for ending in ("", ".svg", ".csv") if not attempt(command, f"new{ending}"))


@pytest.mark.parametrize("command", WRITERS)
def test_what_cannot_be_written_is_refused_first(attempt, command):
    ending = ending_for(attempt, command)
    os.symlink(f"loop{ending}", f"loop{ending}")
    os.mkdir(f"folder{ending}")
    assert "No such file" in attempt(command, f"nowhere/a{ending}")
    assert "symbolic links" in attempt(command, f"loop{ending}")
    assert "Is a directory" in attempt(command, f"folder{ending}")
    assert "Is a directory" in attempt(command, f"absent{ending}/")
    assert all(attempt(command, name) for name in ("", "a.png", "a.PDF", "a.journal", "a.csv.gz"))
    assert len(os.listdir()) == 2


@pytest.mark.parametrize("command", WRITERS)
def test_a_journal_is_refused_whatever_its_name(attempt, command):
    ending = ending_for(attempt, command)
    queens.count(4, checkpoint="work")
    os.symlink("work", f"soft{ending}")
    Path(f"edited{ending}").write_text("\n" + Path("work").read_text(), "utf-16")
    for name in "soft", "edited":
        assert "is the journal of a count" in attempt(command, name + ending)


@pytest.mark.parametrize("command", READERS)
def test_an_input_is_refused_through_any_link(attempt, monkeypatch, command):
    mine, soft, hard = (name + ending_for(attempt, command) for name in ("mine", "soft", "hard"))
    Path(mine).write_text("2 4 1 3")
    os.symlink(mine, soft)
    os.link(mine, hard)
    for source, output in (mine, mine), (mine, soft), (soft, mine), (hard, f"./{mine}"):
        assert "input" in attempt(command, output, source)
    with open(mine) as file:
        monkeypatch.setattr(sys, "stdin", file)
        assert "input" in attempt(command, mine, "-")
        assert attempt(command, mine, "other") is None


def test_an_option_s_input_is_refused_and_a_size_is_no_input(cli):
    for name in "a.svg", "4":
        Path(name).write_text("2 4 1 3")
    assert "input" in cli("cover", "--loss", "a.svg", "-o", "a.svg").err
    assert cli("solve", 4, "-o", 4).status == 0


@pytest.mark.parametrize(
    "arguments",
    [
        "construct 8 -o c.svg",
        "list 8 --format csv -o a.json",
        "list 8 --json -o a.npy",
        "solve 8 --count -o a.npy",
        "play -o a.svg",
    ],
)
def test_an_ending_never_names_another_format(cli, arguments):
    assert (cli(*arguments.split()).status, os.listdir()) == (2, [])


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/{}", "link"])
def test_a_descriptor_is_written_as_the_shell_opened_it(python, name):
    Path("log").write_text("earlier\n")
    os.symlink("/dev/stdout", "link")
    with open("log", "a") as log:
        arguments = "construct", 4, "-o", name.format(log.fileno())
        process = python("-m", "queens", *arguments, stdout=log, pass_fds=[log.fileno()])
    assert (process.wait(timeout=60), Path("log").read_text()) == (0, "earlier\n2 4 1 3\n")


def test_a_journal_begun_during_the_work_is_kept():
    with pytest.raises(ValueError, match="journal"), open_output("late"):
        queens.count(4, checkpoint="late")
    assert (os.listdir(), queens.count(4, checkpoint="late")) == (["late"], 2)


def test_the_journal_to_be_is_no_output(cli):
    assert (cli("solve", 8, "--count", "--checkpoint", "a", "-o", "./a").status, os.listdir()) == (
        2,
        [],
    )


def test_a_timeout_while_writing_is_reported_as_one(cli):
    result = cli("solve", 20, "--all", "--timeout", 0.05, "-o", "all")
    assert (result.status, "time" in result.err, os.listdir()) == (3, True, [])
