"""Right answers that are built differently from the solution. All must pass."""

from itertools import accumulate

import numpy as np
import pandas as pd

from betahat.course.authoring import variant

from .solution import dummy_code, levels_of, lm, ordinal_code


@variant("levels_of")
def by_converting(column: pd.Series) -> pd.Index:
    return column.astype("category").cat.categories


@variant("levels_of")
def by_trying(column: pd.Series) -> np.ndarray:
    try:
        return column.cat.categories.to_numpy()
    except AttributeError:
        return np.unique(column)


@variant("levels_of")
def by_counting(column: pd.Series) -> tuple:
    return tuple(column.value_counts().sort_index().index)


@variant("dummy_code")
def by_get_dummies(column: pd.Series) -> pd.DataFrame:
    return pd.get_dummies(column, drop_first=True)


@variant("dummy_code")
def rows_of_the_identity(column: pd.Series) -> np.ndarray:
    categories = pd.Categorical(column)
    return np.eye(len(categories.categories))[categories.codes, 1:]


@variant("dummy_code")
def nested_lists(column: pd.Series) -> list[list[int]]:
    levels = list(levels_of(column))
    return [[int(value == level) for level in levels[1:]] for value in column]


@variant("ordinal_code")
def by_broadcasting(column: pd.Series) -> np.ndarray:
    return column.cat.codes.to_numpy()[:, None] > np.arange(len(column.cat.categories) - 1)


@variant("ordinal_code")
def rows_of_a_triangle(column: pd.Series) -> pd.DataFrame:
    triangle = np.tri(len(column.cat.categories))
    return pd.DataFrame(triangle[column.cat.codes, 1:], index=column.index)


@variant("ordinal_code")
def filled_from_the_left(column: pd.Series) -> np.ndarray:
    levels = list(levels_of(column))
    coded = np.zeros((len(column), len(levels) - 1), dtype=int)
    for row, value in enumerate(column):
        coded[row, : levels.index(value)] = 1
    return coded


@variant("level_means")
def in_a_loop(beta: np.ndarray, cumulative: bool) -> list[float]:
    means = [beta[0]]
    for gap in beta[1:]:
        means.append(gap + means[-1 if cumulative else 0])
    return means


@variant("level_means")
def by_a_matrix(beta: np.ndarray, cumulative: bool) -> np.ndarray:
    A = np.tri(len(beta)) if cumulative else np.eye(len(beta))
    A[:, 0] = 1
    return A @ beta


@variant("level_means")
def by_accumulating(beta: np.ndarray, cumulative: bool) -> tuple:
    return tuple(accumulate(beta)) if cumulative else (beta[0], beta[0] + beta[1:])


@variant("lm")
def numbers_first_by_inverse(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    steps = [name for name in X.select_dtypes("category") if X[name].cat.ordered]
    parts = [np.ones(len(X)), *(ordinal_code(X[name]) for name in steps)]
    if len(steps) < X.shape[1]:
        parts.append(pd.get_dummies(X.drop(columns=steps), drop_first=True).astype(float))
    A = np.column_stack(parts)
    return np.linalg.inv(A.T @ A) @ A.T @ y


@variant("lm")
def named_and_sorted(X: pd.DataFrame, y: pd.Series) -> pd.Series:
    A = pd.DataFrame({"(intercept)": 1.0}, index=X.index)
    for name, column in X.items():
        if column.dtype.kind in "iuf":
            A[name] = column
            continue
        for level in list(levels_of(column))[1:]:
            in_order = getattr(column.dtype, "ordered", False)
            A[f"{name}: {level}"] = 1.0 * (column >= level if in_order else column == level)
    return pd.Series(np.linalg.solve(A.T @ A, A.T @ y), A.columns).sort_index()


@variant("lm")
def backwards_and_centred(X: pd.DataFrame, y: pd.Series) -> tuple[float, np.ndarray]:
    def code(column: pd.Series) -> np.ndarray:
        if column.dtype.kind in "biuf":
            return column.to_numpy()
        return (ordinal_code if getattr(column.dtype, "ordered", False) else dummy_code)(column)

    Z = np.column_stack([code(X[name]) for name in X])[:, ::-1].astype(float)
    slopes = np.linalg.pinv(Z - Z.mean(axis=0)) @ y.to_numpy()
    return y.mean() - Z.mean(axis=0) @ slopes, slopes


def refuse_unseen(X: pd.DataFrame, new: pd.DataFrame) -> None:
    for name in X.select_dtypes(exclude=["number", "bool"]):
        if not new[name].isin(list(X[name])).all():
            raise ValueError(name)


@variant("predict")
def coded_together(X: pd.DataFrame, y: pd.Series, new: pd.DataFrame) -> pd.Series:
    refuse_unseen(X, new)
    both = pd.get_dummies(pd.concat([X, new]), drop_first=True, dtype=float)
    beta = lm(both.iloc[: len(X)], y)
    return beta[0] + both.iloc[len(X) :] @ beta[1:]


@variant("predict")
def by_reindexing(X: pd.DataFrame, y: pd.Series, new: pd.DataFrame) -> np.ndarray:
    refuse_unseen(X, new)
    old = pd.get_dummies(X, drop_first=True, dtype=float).assign(one=1.0)
    coded = pd.get_dummies(new, dtype=float).assign(one=1.0)
    coded = coded.reindex(columns=old.columns, fill_value=0.0)
    return coded.to_numpy() @ np.linalg.pinv(old) @ y.to_numpy()


@variant("predict")
def by_looking_up(X: pd.DataFrame, y: pd.Series, new: pd.DataFrame) -> list[float]:
    intercept, *slopes = lm(X, y)
    totals = np.full(len(new), intercept)
    for name, old in X.items():
        if old.dtype.kind in "biuf":
            totals += slopes.pop(0) * new[name].to_numpy()
            continue
        levels = list(levels_of(old))
        gaps = [0, *(slopes.pop(0) for _ in levels[1:])]
        effects = np.cumsum(gaps) if getattr(old.dtype, "ordered", False) else np.array(gaps)
        # `index` raises the ValueError for an unseen level.
        totals += effects[[levels.index(value) for value in new[name]]]
    return list(totals)
