"""Each related command, at its largest sizes, keeps its time limit with its set-up included."""

import signal
import time

import pytest

TIMEOUT, GRACE = 0.05, 1
QUICK = [
    "cover 100000 100",
    "cover --loss 100000000 --queens 1,1",
    "cover --thresholds 100",
    "dominate 32",
    "dominate 32 --count --independent",
    "pieces bishop 10000 --count",
    "pieces queen 64 63",
    "pieces king 62 --count",
    "pieces knight 31 200",
    "figure 100 100 99 --method anneal",
    "figure 32 20 3 --count",
    "figure 32 30 1 --count --fundamental",
    "figure 32 2 1 --all --json",
    "figure --series 12 3",
    "show 32 --fundamental --limit 2000",
    "show 64 --heatmap",
]
SLOW = [
    "cover 100 100 --non-attacking --json",
    "cover 10 100",
    "pieces queen 32 --count",
    "pieces knight 3000",
    "figure 100 100 33",
    "figure 100 100 33 --method solver",
    "show 100000000",
]


@pytest.mark.parametrize(
    "command", [*QUICK, *(pytest.param(command, marks=pytest.mark.slow) for command in SLOW)]
)
def test_a_time_limit_holds(cli, command):
    start = time.thread_time()  # which a busy machine does not stretch
    assert cli(*command.split(), "--timeout", TIMEOUT).status == 3
    assert time.thread_time() - start < TIMEOUT + GRACE


def test_a_time_limit_that_is_not_reached_leaves_no_alarm(cli):
    assert cli("show", 4, "--timeout", "inf").status == cli("show", 4, "--timeout", 60).status == 0
    assert signal.getitimer(signal.ITIMER_REAL) == (0, 0)
    assert signal.getsignal(signal.SIGALRM) == signal.SIG_DFL
