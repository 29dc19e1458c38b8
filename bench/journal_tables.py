"""The cost of merging and auditing many records, which are made up: their sums are random."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random

from bench.timing import Table, spelled
from queens import engines
from queens.engines.base import Work
from queens.puzzle import Puzzle
from queens.run.journal_format import header_line, record_line
from queens.run.record import Record

PUZZLE, SHARDS = Puzzle(26), 100


def cut_up(work: Work, pieces: int) -> Iterator[Work]:
    """Yields this many pieces of the work, or fewer if it is too small."""
    axis, span = max(enumerate(work.ranges), key=lambda pair: len(pair[1]))
    if pieces == 1 or len(span) == 1:
        yield work
    else:
        low, high = work.cut(axis, span[len(span) // 2])
        yield from cut_up(low, pieces // 2)
        yield from cut_up(high, pieces - pieces // 2)


def write_shards(folder: Path, records: int) -> tuple[list[Path], int]:
    """Returns the journals of all shards, and the number of their records, at least `records`."""
    engine, rng, paths, written = engines.choose(PUZZLE, "split"), Random(0), [], 0
    for index in range(1, SHARDS + 1):
        share = engine.shard(index, SHARDS)
        paths.append(folder / f"{index}.journal")
        with paths[-1].open("wb") as file:
            file.write(header_line(PUZZLE, engine.method))
            for piece in share:
                for work in cut_up(piece, -(-records // SHARDS // len(share))):
                    total = engine.scale * rng.getrandbits(40)
                    record = Record(work, total, engine.kernel, shard=(index, SHARDS))
                    file.write(record_line(record, PUZZLE, engine.method))
                    written += 1
    return paths, written


def cost(expected_status: int, *arguments: object) -> str:
    """Runs a command, and returns its processor time and its peak memory."""
    command = [sys.executable, "-m", "queens", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) != expected_status:
        raise SystemExit(f"`queens {arguments[0]}` did not exit with status {expected_status}")
    return f"{spelled(usage.ru_utime + usage.ru_stime)}, {usage.ru_maxrss / 1e3:.0f} MB"


def merging() -> Table:
    yield ["records", "`merge`", "`merge`, one shard missing", "`audit`"]
    for wanted in 10**6, 10**7:
        with tempfile.TemporaryDirectory() as folder:
            paths, records = write_shards(Path(folder), wanted)
            yield [
                f"{records:,}",
                cost(0, "merge", *paths),
                cost(3, "merge", *paths[1:]),
                cost(1, "audit", *paths),
            ]


TABLES = {"merging": merging}
