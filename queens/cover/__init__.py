"""Maximum cover: the most squares that q queens can occupy or attack. See docs/cover.md.

>>> maximum(8, 3).covered
55
"""

from queens.cover.losses import Loss, loss
from queens.cover.optimum import Cover
from queens.cover.stability import Thresholds, maximum, thresholds

__all__ = ["Cover", "Loss", "Thresholds", "loss", "maximum", "thresholds"]
