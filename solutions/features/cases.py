"""Cases, oracles and facts that several exercises share."""

import numpy as np
import pandas as pd

from ..common import with_gaps


def readings(rng: np.random.Generator, n: int, low: float, high: float) -> pd.Series:
    """Unsorted numbers under an index that is shuffled and has gaps."""
    values = pd.Series(rng.uniform(low, high, n))
    return with_gaps(rng, values.to_frame(), values)[1]
