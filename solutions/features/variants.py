"""Right answers that are built differently from the solution. All must pass."""

import numpy as np
import pandas as pd
from sklearn.neighbors import KNeighborsRegressor

from betahat.course.authoring import variant

from .solution import fit_linear, indicator, interactions, polynomial


@variant("indicator")
def by_between(x: pd.Series, low: float, high: float) -> pd.Series:
    return x.between(low, high)


@variant("indicator")
def one_at_a_time(x: pd.Series, low: float, high: float) -> list[int]:
    return [1 if low <= value <= high else 0 for value in x]


@variant("indicator")
def as_a_column(x: pd.Series, low: float, high: float) -> np.ndarray:
    return np.where((x < low) | (x > high), 0, 1)[:, None]


@variant("interactions")
def as_a_named_frame(X: pd.DataFrame) -> pd.DataFrame:
    products = pd.DataFrame(index=X.index)
    for i, a in enumerate(X.columns):
        for b in X.columns[i + 1 :]:
            products[f"{a}:{b}"] = X[a] * X[b]
    return products


@variant("interactions")
def by_the_upper_triangle(X: pd.DataFrame) -> np.ndarray:
    first, second = np.triu_indices(X.shape[1], 1)
    return X.to_numpy()[:, first] * X.to_numpy()[:, second]


@variant("interactions")
def row_by_row(X: pd.DataFrame) -> list[list[float]]:
    return [[a * b for i, a in enumerate(row) for b in row[i + 1 :]] for row in X.to_numpy()]


@variant("power_law")
def by_polyfit(x: pd.Series, y: pd.Series) -> list[float]:
    slope, intercept = np.polyfit(np.log2(x), np.log2(y), 1)
    return [2**intercept, slope]


@variant("power_law")
def by_covariance(x: pd.Series, y: pd.Series) -> dict[str, float]:
    u, v = np.log(x), np.log(y)
    b = u.cov(v) / u.var()
    return {"a": np.exp((v - b * u).mean()), "b": b}


@variant("power_law")
def slope_left_in_its_array(x: pd.Series, y: pd.Series) -> tuple[float, np.ndarray]:
    line = fit_linear(np.log10(x).to_frame(), np.log10(y))
    return 10**line.intercept_, line.coef_


@variant("polynomial")
def by_vandermonde(x: pd.Series, degree: int) -> np.ndarray:
    return np.vander(x.to_numpy(dtype=float), degree + 1, increasing=True)[:, 1:]


@variant("polynomial")
def by_running_product(x: pd.Series, degree: int) -> pd.DataFrame:
    return pd.concat([1.0 * x] * degree, axis=1).cumprod(axis=1)


@variant("polynomial")
def in_exact_integers(x: pd.Series, degree: int) -> list[list[float]]:
    return [[value ** (j + 1) for j in range(degree)] for value in x.tolist()]


@variant("wave")
def as_a_frame(t: pd.Series, period: float) -> pd.DataFrame:
    angle = np.radians(360 * (t % period) / period)
    return pd.DataFrame({"cos": np.cos(angle), "sin": np.sin(angle)})


@variant("wave")
def by_a_quarter_turn(t: pd.Series, period: float) -> np.ndarray:
    return np.cos(2 * np.pi * (t.to_numpy()[:, None] / period - [0, 0.25]))


@variant("wave")
def as_a_list_of_pairs(t: pd.Series, period: float) -> list[tuple[float, float]]:
    rate = 2 * np.pi / period
    return [(np.cos(rate * time), np.sin(rate * time)) for time in t]


@variant("predict_height")
def every_kind_of_feature(X: pd.DataFrame, y: pd.Series, new: pd.DataFrame) -> np.ndarray:
    def features(rows: pd.DataFrame) -> np.ndarray:
        plain = rows.assign(gender=1.0 * (rows["gender"] == "male"))
        powers = [polynomial(rows[parent], 4) for parent in ("father", "mother")]
        tall = indicator(rows["father"], 72, np.inf)
        return np.column_stack([*powers, plain["gender"], interactions(plain), tall])

    return fit_linear(features(X), y).predict(features(new))


@variant("predict_height")
def a_fit_for_each_gender(X: pd.DataFrame, y: pd.Series, new: pd.DataFrame) -> list:
    lines = {
        gender: np.polyfit(rows["father"] + rows["mother"], y[rows.index], 1)
        for gender, rows in X.groupby("gender")
    }
    return [np.polyval(lines[row.gender], row.father + row.mother) for row in new.itertuples()]


@variant("predict_height")
def as_galton_did(X: pd.DataFrame, y: pd.Series, new: pd.DataFrame) -> pd.Series:
    def factor(rows: pd.DataFrame) -> pd.Series:
        return rows["gender"].map({"male": 1.0, "female": 1.08})

    line = fit_linear(X["father"] + 1.08 * X["mother"], y * factor(X))
    return (line.intercept_ + line.coef_[0] * (new["father"] + 1.08 * new["mother"])) / factor(new)


@variant("predict_height")
def mother_and_gender_in_logs(X: pd.DataFrame, y: pd.Series, new: pd.DataFrame) -> np.ndarray:
    old, fresh = (np.c_[np.log(rows["mother"]), rows["gender"] == "male"] for rows in (X, new))
    return np.exp(fit_linear(old, np.log(y)).predict(fresh))


@variant("predict_height")
def tall_or_not(X: pd.DataFrame, y: pd.Series, new: pd.DataFrame) -> np.ndarray:
    old, fresh = (
        np.c_[rows["father"] > 69, rows["mother"] > 64, rows["gender"] == "male"]
        for rows in (X, new)
    )
    return fit_linear(old, y).predict(fresh)


@variant("predict_height")
def nearest_neighbours(X: pd.DataFrame, y: pd.Series, new: pd.DataFrame) -> np.ndarray:
    old, fresh = (rows.assign(gender=10 * (rows["gender"] == "male")) for rows in (X, new))
    return KNeighborsRegressor(20).fit(old, y).predict(fresh)
