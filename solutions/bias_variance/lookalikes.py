"""What a single wrong number may really be, so that two slips at once can both be named."""

import numpy as np


def of_errors(
    x: np.ndarray, y: np.ndarray, degree: int, x_new: np.ndarray, y_new: np.ndarray
) -> dict:
    found = []
    for fitted in dict.fromkeys([degree, degree + 1, degree - 1, 1, 2]):
        if not 0 <= fitted < len(x):
            continue
        curve = np.polyfit(x, y, fitted)
        fit = "" if fitted == degree else f", for degree {fitted} in place of {degree}"
        for points, at, seen in (("training", x, y), ("new", x_new, y_new)):
            misses = seen - np.polyval(curve, at)
            measures = {
                "mean squared miss": np.mean(misses**2),
                "root of the mean squared miss": np.sqrt(np.mean(misses**2)),
                "sum of the squared misses": np.sum(misses**2),
                "root of the sum of the squared misses": np.linalg.norm(misses),
                "mean size of the misses": np.abs(misses).mean(),
                "squared misses' sum over one fewer than their number": misses
                @ misses
                / (len(at) - 1),
            }
            found += [
                (v, f"the {name} on the {points} points{fit}") for name, v in measures.items()
            ]
    return {"lookalikes": found}


def of_parts(predictions: np.ndarray, truth: np.ndarray, sigma: float) -> dict:
    repeats, m = predictions.shape
    bias, spread = predictions.mean(axis=0) - truth, predictions.var(axis=0)
    squared_bias, variance = np.mean(bias**2), spread.mean()
    found = [
        (sigma * sigma, "the noise"),
        (squared_bias, "the squared bias"),
        (variance, "the variance"),
        (sigma, "σ itself"),
        (np.sqrt(sigma), "the root of σ"),
        (sigma**4, "σ⁴"),
        (m * sigma * sigma, "the noise, summed over the points"),
        (bias.mean(), "the average bias, not squared"),
        (-bias.mean(), "the truth's average gap from the fits, not squared"),
        (np.abs(bias).mean(), "the average size of the bias, not squared"),
        (bias.mean() ** 2, "the bias averaged over the points before it is squared"),
        (np.sqrt(squared_bias), "the root of the squared bias"),
        (m * squared_bias, "the squared bias, summed over the points"),
        (squared_bias + variance, "the mean squared gap between single fits and the truth"),
        (np.mean((predictions.mean() - truth) ** 2), "the squared bias of one overall mean"),
        (predictions.var(), "the variance of all the entries about one overall mean"),
        (predictions.var(axis=1).mean(), "the variance along each row"),
        (predictions.mean(axis=0).var(), "the variance of the average fit, across the points"),
        (np.sqrt(spread).mean(), "the average standard deviation"),
        (np.sqrt(variance), "the root of the variance"),
        (m * variance, "the variance, summed over the points"),
        (repeats * variance, "a sum over the fits, not divided by their number"),
        (repeats * m * variance, "a sum over all the entries, not divided by their number"),
        (variance * repeats / (repeats - 1), "the variance, dividing by one fewer than the fits"),
    ]
    return {"lookalikes": found}
