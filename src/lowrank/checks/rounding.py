"""How near a number that was worked out with a pencil must be."""

import math

RULE = "Give a fraction, or round to two decimals (below 0.1, to two significant figures)."


def tolerance(right: float) -> float:
    """A little over half a unit in the last place that `RULE` asks for."""
    if abs(right) < 1e-9:
        return 1e-9
    return 0.6 * 10.0 ** min(-2, math.floor(math.log10(abs(right))) - 1)
