import json
import os

import numpy as np
import pytest

import queens
from queens import benchmark, kernels
from queens.benchmark import tasks

QUICK = "--duration", 0.01


def test_every_task_is_timed_on_every_kernel_and_on_one_and_many_threads(cli, monkeypatch):
    monkeypatch.delenv("QUEENS_SIMD", raising=False)
    used = set()

    def count(n, **options):
        used.add((kernels.chosen(), options["threads"]))
        return queens.count(n, **options)

    monkeypatch.setattr(tasks, "count", count)
    result = json.loads(cli("bench", *QUICK, "--threads", 3, "--json").out)
    expected = {(name, threads) for name in kernels.instruction_sets() for threads in (1, 3)}
    assert used == {(each["kernel"], each["threads"]) for each in result["timings"]} == expected
    assert len(result["timings"]) == 5 * len(expected)
    assert all(each["seconds"] > 0 < each["calls"] for each in result["timings"])
    assert (result["version"], bool(result["processor"])) == (queens.__version__, True)
    assert not os.environ.get("QUEENS_SIMD")


def test_the_table_keeps_to_a_forced_kernel(cli, monkeypatch):
    monkeypatch.setenv("QUEENS_SIMD", "portable")
    result = cli("bench", *QUICK, "--threads", 1)
    assert (result.status, result.out.count("portable"), "avx" in result.out) == (0, 5, False)
    assert f"processor: {benchmark.processor()}\n" in result.out


def repeat_one(rows):
    return np.concatenate([rows[:1], rows[:-1]])


def spoil_the_last(rows):
    rows[-1] = np.arange(rows.shape[1])[::-1]
    return rows


def mirror_the_last(rows):
    rows[-1] = rows.shape[1] - 1 - rows[-1]
    return rows


@pytest.mark.parametrize("sound_calls", [0, 1])
@pytest.mark.parametrize(
    ("function", "spoil"),
    [
        ("count", lambda total: total + 1),
        ("solutions", lambda rows: rows[1:]),
        ("solutions", repeat_one),
        ("solutions", spoil_the_last),
        ("fundamental_solutions", mirror_the_last),
        ("iter_found", lambda batches: (np.asarray(rows)[::-1].copy() for rows in batches)),
    ],
)
def test_a_wrong_answer_gives_status_1(cli, monkeypatch, function, spoil, sound_calls):
    right, calls = getattr(tasks, function), []

    def wrong(*arguments, **options):
        calls.append(None)
        answer = right(*arguments, **options)
        return spoil(answer) if len(calls) > sound_calls else answer

    monkeypatch.setattr(tasks, function, wrong)
    result = cli("bench", "--duration", 0.001, "--threads", 2, "--json")
    assert (result.status, result.out, "wrong at n = " in result.err) == (1, "", True)


def test_the_usual_boards_are_the_same_everywhere_and_listings_stay_small():
    assert [task.n for task in tasks.usual_tasks()] == [19, 16, 15, 15, 15]
    assert [task.n for task in tasks.usual_tasks(40)] == [21, 18, 15, 15, 15]


@pytest.mark.parametrize("duration", ["0", "inf", "2d"])
def test_a_bad_duration_is_refused(cli, duration):
    assert cli("bench", "--duration", duration).status == 2
