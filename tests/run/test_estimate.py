import pytest

from queens import engines, oeis
from queens.run import estimate as module
from queens.run.estimate import estimate

Q = oeis.terms("A000170")


@pytest.mark.parametrize(
    ("method", "n", "samples"), [("split", 16, 60), ("split", 24, 24), ("backtrack", 20, 60)]
)
def test_the_error_bar_reaches_the_published_count(monkeypatch, method, n, samples):
    monkeypatch.setattr(module, "MOST_SAMPLES", samples)
    result = estimate(engines.choose(n, method), threads=2, seconds=1e9)
    assert result.samples == samples
    assert abs(result.count - Q[n]) <= 2 * result.count_error + 1
    assert result.count_error < Q[n] / 2
    assert result.seconds > 0


def test_the_seed_fixes_the_sample(monkeypatch):
    monkeypatch.setattr(module, "MOST_SAMPLES", 12)
    engine = engines.choose(17, "backtrack")
    first, again, other = (estimate(engine, 2, seed, 1e9).count for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("method", ["split", "backtrack"])
@pytest.mark.parametrize("n", range(5))
def test_tiny_boards(method, n):
    assert estimate(engines.choose(n, method), 1, seconds=0.01).count == pytest.approx(Q[n])
