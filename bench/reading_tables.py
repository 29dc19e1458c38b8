"""The table on checking files of boards, with `queens check` as a whole process."""

import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import queens
from bench.timing import Table, spelled, timed

QUEENS = shlex.join([sys.executable, "-m", "queens"])
# A small parent keeps this process's own memory out of the child's peak.
PEAK = (
    "import resource as r, subprocess as s, sys; s.check_call(sys.argv[1:], stdout=s.DEVNULL); "
    "print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"
)
CHECK = f"{shlex.join([sys.executable, '-c', PEAK])} {QUEENS} check -"
WRITERS = {
    "MiniZinc's output": lambda s: f"q = {s};\n----------\n",
    "drawn grids": lambda s: "".join(f"{'. ' * c}Q{' .' * (len(s) - 1 - c)}\n" for c in s),
}


def checking() -> Table:
    yield ["input", "boards", "time", "boards a second", "memory"]
    for options in "", " --format json", " --format npy":
        yield _row(f"`queens list 16{options}`", f"{QUEENS} list 16{options}", queens.count(16))
    with tempfile.TemporaryDirectory() as folder:
        path, solutions = Path(folder, "boards"), queens.solutions(13).tolist()
        for name, write in WRITERS.items():
            path.write_text("".join(map(write, solutions)))
            yield _row(f"{name}, n = 13", f"cat {shlex.quote(str(path))}", len(solutions))


def _row(name: str, producer: str, boards: int) -> list[object]:
    seconds, peak = timed(subprocess.check_output, f"{producer} | {CHECK}", shell=True)
    megabytes = int(peak) / (1e6 if sys.platform == "darwin" else 1e3)
    rate = float(f"{boards / seconds:.2g}")
    return [name, f"{boards:,}", spelled(seconds), f"{rate:,.0f}", f"{megabytes:.0f} MB"]


TABLES = {"checking": checking}
