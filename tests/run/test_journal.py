import shutil
import warnings
from hashlib import sha256
from pathlib import Path
from random import Random

import pytest

import queens
from queens import engines, kernels, oeis
from queens.errors import JournalError, JournalWarning
from queens.puzzle import Puzzle
from queens.run.audit import check_count
from queens.run.journal import Journal
from queens.run.journal_format import header_line, puzzle_of
from queens.run.merge import merge
from queens.run.record import Record

Q = oeis.terms("A000170")
FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "count.journal"


@pytest.fixture(params=["split", "backtrack"])
def lines(request, path):
    """Those of a complete journal of n = 15."""
    queens.count(15, method=request.param, threads=4, checkpoint=path)
    return path.read_bytes().splitlines(keepends=True)


def stop_after(calls):
    remaining = iter(range(calls))
    return lambda _: next(remaining)


@pytest.mark.parametrize("sample", sorted(FIXTURES.glob("*.journal")), ids=lambda path: path.name)
def test_stored_samples_resume_and_keep_their_records(sample, path):
    shutil.copy(sample, path)
    fractions, puzzle = [], puzzle_of(path)
    total = queens.count(puzzle, checkpoint=path, progress=fractions.append)
    assert any(f.check == "published" and f.agrees for f in check_count(puzzle, total))
    assert 0 < fractions[0] < 1
    assert path.read_bytes().startswith(sample.read_bytes())


@pytest.mark.parametrize("method", ["split", "backtrack"])
def test_a_count_resumes_on_other_threads_and_kernels(monkeypatch, path, method):
    for threads, kernel in enumerate(kernels.instruction_sets(), 4):
        monkeypatch.setenv("QUEENS_SIMD", kernel)
        with pytest.raises(StopIteration):
            queens.count(
                16, method=method, threads=threads, checkpoint=path, progress=stop_after(2)
            )
    assert queens.count(16, threads=1, checkpoint=path) == Q[16]
    finished = path.read_text()
    assert f"method={method}" in finished
    assert queens.count(16, checkpoint=path) == Q[16]
    assert path.read_text() == finished


@pytest.mark.parametrize("method", ["split", "backtrack"])
@pytest.mark.parametrize("n", range(6))
def test_tiny_boards(path, method, n):
    assert [queens.count(n, method=method, checkpoint=path) for _ in range(2)] == [Q[n]] * 2


def test_a_journal_cut_off_anywhere_resumes_without_a_warning(path, lines):
    data, rng = b"".join(lines), Random(1)
    method = "split" if b"split" in lines[0] else "backtrack"
    ends = [0, 1, len(lines[0]) - 1, len(lines[0]), len(data) - 1, len(data) - 2]
    for end in ends + rng.sample(range(len(data)), 8):
        path.write_bytes(data[:end])
        assert [queens.count(15, method=method, checkpoint=path) for _ in range(2)] == [Q[15]] * 2


def test_a_changed_digit_is_reported_and_recomputed(path, lines):
    words = lines[1].split(b" ")
    words[-5] = b"%d" % (int(words[-5]) + 3)
    path.write_bytes(b"".join([lines[0], b" ".join(words), *lines[2:]]))
    with pytest.warns(JournalWarning, match="damaged, and not counted: line 2$"):
        assert queens.count(15, checkpoint=path) == Q[15]


@pytest.mark.parametrize("seed", range(12))
def test_any_damage_gives_the_right_total_or_an_untouched_refusal(path, lines, seed):
    rng = Random(seed)
    records = rng.choices(lines[1:], k=len(lines))  # lost, repeated and reordered
    data = bytearray(b"".join([lines[0], *records]))
    for _ in range(rng.randrange(6)):
        at = rng.randrange(len(data))
        data[at : at + rng.choice([0, 1, 1, 30])] = rng.choice(
            [b"", b"7", b"\n", b"\xff", b"\0" * 9]
        )
    path.write_bytes(data)
    with warnings.catch_warnings(action="ignore", category=JournalWarning):
        try:
            outcome = queens.count(15, checkpoint=path)
        except JournalError:
            outcome = path.read_bytes()
    assert outcome == (Q[15] if data.startswith(lines[0]) else data)


def test_records_of_another_n_are_never_added(path, lines, tmp_path):
    queens.count(16, checkpoint=(other := tmp_path / "other"))
    path.write_bytes(other.read_bytes().splitlines(keepends=True)[0] + b"".join(lines[1:]))
    with pytest.warns(JournalWarning):
        assert queens.count(16, checkpoint=path) == Q[16]


@pytest.mark.parametrize(
    "saved",
    [
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: b"\n" + data.replace(b"\n", b" \n\n").replace(b" ", b"\t"),
        lambda data: data + data,
    ],
)
def test_a_journal_saved_by_an_editor_loses_nothing(path, lines, saved):
    path.write_bytes(data := saved(b"".join(lines)))
    assert queens.count(15, checkpoint=path) == Q[15]
    assert path.read_bytes() == data


@pytest.mark.parametrize(
    ("change", "options", "cause"),
    [
        (bytes, {"n": 14}, "of n = 15 by split, not of n = 14"),
        (bytes, {"method": "backtrack"}, "not of n = 15 by backtrack"),
        (lambda data: data.replace(b"journal 1", b"journal 99"), {}, "needs a newer release"),
        (lambda data: data.replace(b"n=15", b"n=14"), {"n": 14}, "first line is damaged"),
        (lambda _: b"my thesis", {}, "not a queens journal"),
    ],
)
def test_the_wrong_file_is_refused_and_left_untouched(path, change, options, cause):
    queens.count(15, checkpoint=path)
    path.write_bytes(data := change(path.read_bytes()[:-3]))
    with pytest.raises(JournalError, match=cause):
        queens.count(**{"n": 15} | options, checkpoint=path)
    assert path.read_bytes() == data


def test_a_journal_in_use_is_refused(path):
    with Journal(path) as journal:
        journal.begin(Puzzle(15), "split")
        with pytest.raises(JournalError, match="in use"):
            queens.count(15, checkpoint=path)
    assert queens.count(15, checkpoint=path) == Q[15]


def test_a_timeout_raises_and_writes_no_file_unless_asked(tmp_path, state_folder, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(TimeoutError, match="of the work done"):
        queens.count(24, timeout=0.1)
    assert [*tmp_path.iterdir(), *state_folder.iterdir()] == []


@pytest.mark.parametrize("timeout", [0, -1, float("nan"), "5", True])
def test_a_bad_timeout_is_refused(timeout):
    with pytest.raises((ValueError, TypeError), match="timeout must be"):
        queens.count(8, timeout=timeout)


def test_format_2_names_any_board_and_may_subtract(path):
    puzzle = Puzzle(30, turn="half")
    board = Puzzle(30, blocked=[(row, column) for row in range(30) for column in range(9)])
    text = "n=30 turn=half"
    subject = sha256(text.encode()).hexdigest()
    checksum = sha256(f"{subject} split queens-journal 2 {text} method=split".encode()).hexdigest()
    assert (
        header_line(puzzle, "split")
        == f"queens-journal 2 {text} method=split {checksum[:12]}\n".encode()
    )
    assert Puzzle.parse(header_line(board, "split").decode()[17:].partition(" method")[0]) == board

    engine = engines.choose(puzzle)
    with Journal(path) as journal:
        journal.begin(puzzle, engine.method)
        journal.append(Record(engine.whole()[0], -123, "portable"))
    assert merge([str(path)])[1].total == -123
