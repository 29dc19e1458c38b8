import json
from itertools import permutations
from pathlib import Path

import pytest

from queens import kernels, oeis
from queens.engines.split import spot_check
from queens.run.journal_format import header_line, record_line
from queens.run.merge import merge

Q = oeis.terms("A000170")


@pytest.fixture
def journal(cli, tmp_path):
    def make(name, *options, n=15):
        assert cli("count", n, "--checkpoint", tmp_path / name, *options).status == 0
        return tmp_path / name

    return make


def forged(path, change):
    """A copy with a wrong sum under a sound checksum, as faulty hardware would leave."""
    engine, coverage = merge([str(path)])
    records = list(coverage.kept())
    max(records, key=lambda record: record.total).total += change
    lines = [record_line(record, engine.puzzle, engine.method) for record in records]
    (copy := path.with_name("forged")).write_bytes(
        header_line(engine.puzzle, engine.method) + b"".join(lines)
    )
    return copy


@pytest.mark.parametrize("method", ["split", "backtrack"])
def test_shards_merge_only_when_all_are_there(cli, journal, tmp_path, method):
    shards = [journal(str(i), "--shard", f"{i}/3", "--method", method) for i in (1, 2, 3)]
    assert cli("merge", *shards, shards[0]).out == f"{Q[15]}\n"
    assert json.loads(cli("merge", *shards, "--json").out)["count"] == str(Q[15])

    short = cli("merge", *shards[:2], "-o", (both := tmp_path / "both"))
    assert (short.status, short.out) == (3, "")
    assert "is missing" in short.err
    assert f"--checkpoint {both}" in short.err
    assert "count" not in json.loads(cli("merge", both, "--json").out)
    assert cli("merge", both, shards[2]).out == f"{Q[15]}\n"
    assert cli("count", 15, "--checkpoint", both).out == f"{Q[15]}\n"


def test_overlapping_records_count_once(cli, journal, tmp_path):
    halves, thirds = journal("a", "--shard", "1/2"), journal("b", "--shard", "2/3")
    for files in permutations([halves, thirds, journal("whole")]):
        assert cli("merge", *files).out == f"{Q[15]}\n"
    whole = journal("coarse", "--threads", 1)
    whole.write_text("".join(whole.read_text().splitlines(keepends=True)[:2]))
    result = cli("merge", halves, whole, thirds, "-o", tmp_path / "all")
    assert (result.status, "overlap" in result.err) == (3, True)
    assert cli("count", 15, "--checkpoint", tmp_path / "all").out == f"{Q[15]}\n"


def test_disagreement_exits_1(cli, journal):
    sound = journal("sound", "--threads", 1)
    for other in (sound, journal("tiled otherwise", "--shard", "1/1")):
        result = cli("merge", sound, forged(other, 3))
        assert (result.status, result.out, "disagree" in result.err) == (1, "", True)
    (joined := sound.with_name("joined")).write_bytes(
        sound.read_bytes() + forged(sound, 3).read_bytes()
    )
    assert cli("count", 15, "--checkpoint", joined).status == 1


def test_a_total_that_is_no_whole_number_exits_1(cli, journal):
    result = cli("merge", forged(journal("sound"), 1))
    assert (result.status, result.out, "no multiple of 3" in result.err) == (1, "", True)


def test_other_counts_and_other_files_are_refused(cli, journal, tmp_path):
    assert cli("merge", journal("a"), journal("b", n=14)).status == 2
    (notes := tmp_path / "notes").write_text("mine")
    assert (cli("merge", journal("a"), "-o", notes).status, notes.read_text()) == (2, "mine")


@pytest.mark.parametrize("method", ["split", "backtrack"])
@pytest.mark.parametrize("n", [0, 1, 3, 8, 15])
def test_a_sound_journal_passes_its_audit(cli, journal, method, n):
    path = journal("sound", "--method", method, n=n)
    result = cli("audit", path, "--sample", 999, "--seed", 1, "--json")
    report = json.loads(result.out)
    assert (result.status, report["ok"], report["published"]["checked"]) == (0, True, 1)
    assert report["share_checked"] == pytest.approx(1)
    assert n < 8 or (report["spot"]["checked"] and report["congruence"]["checked"])


def test_an_audit_finds_a_wrong_sum_on_another_kernel(cli, journal, kernel):
    result = cli("audit", forged(journal("sound"), 3), "--sample", 999, "--json")
    report = json.loads(result.out)
    assert result.status == 1
    assert [report[check]["different"] for check in ("record", "published", "congruence")] == [
        1
    ] * 3
    alone = len(kernels.instruction_sets()) == 1
    assert (f"on {kernel}" in result.err) == alone


def test_an_audit_of_a_part_reports_its_share_and_no_total(cli, journal):
    result = cli("audit", journal("part", "--shard", "1/2"), "--sample", 2)
    assert (result.status, "incomplete" in result.out) == (0, True)
    assert "records recomputed: 2, ok" in result.out
    assert "share of the work checked" in result.out
    assert "published" not in result.out


def test_an_audit_compares_with_the_plain_search(cli, journal, monkeypatch):
    monkeypatch.setattr(spot_check, "count_placements", lambda *_: 1000)
    result = cli("audit", journal("sound"), "--sample", 999)
    assert (result.status, "plain search" in result.out, "DIFFERENT" in result.out) == (
        1,
        True,
        True,
    )


def first_lines(path, count):
    path.write_text("".join(path.read_text().splitlines(keepends=True)[:count]))
    return path


def test_more_journals_never_spoil_a_total_and_the_output_holds_it(cli, journal, tmp_path):
    shards = [journal(f"s{i}", "--shard", f"{i}/3", n=16) for i in (1, 2, 3)]
    part = first_lines(journal("part", "--threads", 4, n=16), 14)
    other, lines = journal("other", "--shard", "1/2", n=16), set(part.read_text().splitlines())
    (joined := tmp_path / "joined").write_text("".join(f.read_text() for f in [part, *shards]))
    for files in [part, *shards], [*shards, other, part], [joined]:
        assert cli("merge", *files).out == f"{Q[16]}\n"
    (link := tmp_path / "link").symlink_to(part)
    assert cli("merge", *shards, "-o", link).out == cli("merge", part).out == f"{Q[16]}\n"
    gathered = part.read_text()
    assert lines <= set(gathered.splitlines())
    assert cli("count", 16, "--checkpoint", part).out == f"{Q[16]}\n"
    assert part.read_text() == gathered


def test_the_output_s_own_records_count_and_a_failure_creates_none(cli, journal, tmp_path):
    first, second = (journal(str(i), "--shard", f"{i}/2") for i in (1, 2))
    before = first.read_text()
    assert cli("merge", second, "-o", first).out == f"{Q[15]}\n"
    after = first.read_text()
    assert cli("merge", first, second, "-o", first).out == f"{Q[15]}\n"
    assert (after.startswith(before), first.read_text()) == (True, after)
    for files, name in ([first, tmp_path / "absent"], "new"), ([first], "new.csv"):
        assert cli("merge", *files, "-o", tmp_path / name).status == 2
        assert not (tmp_path / name).exists()


def test_missing_shards_are_named_as_sbatch_takes_them(cli, journal):
    shards = [journal(str(i), "--shard", f"{i}/9", n=12) for i in (1, 2, 4, 6, 9)]
    first_lines(shards[3], 3)
    assert "sbatch --array=3,5-8`" in cli("merge", *shards).err
    part = first_lines(journal("part", "--shard", "1/2", n=12), 30)
    assert json.loads(cli("merge", part, *shards, "--json").out)["missing_shards"] == "3,5-8"


def test_shards_of_release_0_2_are_named_and_fit(cli, journal):
    old = sorted((Path(__file__).parents[1] / "fixtures" / "shards-0.2.0").iterdir())
    assert "--shards K" in cli("merge", *old).err
    assert "--array=2`" in cli("merge", *old, "--shards", 3).err
    new = journal("new", "--shard", "2/3", "--method", "split", n=9)
    assert "--array=3`" in cli("merge", old[0], new).err
    result = cli("merge", *old, new)
    assert (result.out, result.err) == ("352\n", "")


def test_any_puzzle_s_journal_merges_audits_and_resumes(cli, journal, tmp_path):
    halves = [journal(str(i), "--shard", f"{i}/2", "--symmetry", "half", n=16) for i in (1, 2)]
    answer = json.loads(cli("merge", *halves, "--json").out)
    assert (answer["symmetry"], int(answer["count"])) == ("half", oeis.terms("A032522")[16])
    assert cli("audit", *halves).status == 0
    assert cli("merge", halves[0], journal("plain", n=16)).status == 2
    assert f"count --checkpoint {halves[0]}" in cli("merge", halves[0]).err
    assert cli("count", "--checkpoint", halves[0]).out == f"{answer['count']}\n"
