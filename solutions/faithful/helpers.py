"""Code that several exercises' mistakes or variants use."""

import pandas as pd


def by_label(column: pd.Series) -> pd.Series:
    return pd.Series([column[i] for i in range(len(column))])
