import pytest

from queens import estimate, oeis
from queens.run import estimate as module

Q = oeis.terms("A000170")


@pytest.mark.parametrize(
    ("method", "n", "samples"), [("split", 16, 60), ("split", 24, 24), ("backtrack", 20, 60)]
)
def test_the_error_bar_reaches_the_published_count(monkeypatch, method, n, samples):
    monkeypatch.setattr(module, "MOST_SAMPLES", samples)
    result = estimate(n, method=method, threads=2, seconds=1e9)
    assert result.samples == samples
    assert abs(result.count - Q[n]) <= 2 * result.count_error + 1
    assert result.count_error < Q[n] / 2
    assert result.seconds > 0


def test_the_seed_fixes_the_sample(monkeypatch):
    monkeypatch.setattr(module, "MOST_SAMPLES", 12)
    options = {"method": "backtrack", "threads": 2, "seconds": 1e9}
    first, again, other = (estimate(17, seed=seed, **options).count for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("method", ["split", "backtrack"])
@pytest.mark.parametrize("n", range(5))
def test_tiny_boards(method, n):
    assert estimate(n, method=method, threads=1, seconds=0.01).count == pytest.approx(Q[n])


def test_a_shard_gets_its_own_time_and_no_count(monkeypatch):
    monkeypatch.setattr(module, "MOST_SAMPLES", 24)
    whole, share = (estimate(19, threads=1, shard=shard, seconds=1e9) for shard in (None, (3, 50)))
    assert (share.count, share.count_error, share.samples) == (None, None, 24)
    assert share.seconds > 0 < whole.count
