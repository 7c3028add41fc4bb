"""Code that several exercises' mistakes or variants use."""

import pandas as pd


def is_number(column: pd.Series) -> bool:
    return pd.api.types.is_numeric_dtype(column)


def has_order(column: pd.Series) -> bool:
    return column.dtype == "category" and column.cat.ordered
