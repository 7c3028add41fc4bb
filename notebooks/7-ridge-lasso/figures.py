"""The figures of Ridge and Lasso."""

from collections.abc import Callable, Sequence

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from sklearn.linear_model import LinearRegression
from sklearn.metrics import root_mean_squared_error

from betahat import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, RED, show, slider

Fit = Callable[..., np.ndarray]
SLOPE = "slope ($1,000 per SD)"


def too_few_cars(X: pd.DataFrame, y: pd.Series, known: pd.Index) -> None:
    model = LinearRegression().fit(X.loc[known], y[known])
    figure, panels = plt.subplots(1, 2, figsize=(8.4, 3.7), sharex=True, sharey=True)
    groups = (known, "the {} cars it saw", ORANGE), (X.index.drop(known), "the other {}", BLUE)
    for panel, (rows, who, colour) in zip(panels, groups):
        predicted = model.predict(X.loc[rows])
        miss = 1000 * root_mean_squared_error(y[rows], predicted)
        panel.axline((0, 0), slope=1, color=INK, linewidth=0.8)
        panel.scatter(y[rows], predicted, s=18, color=colour, alpha=0.75, linewidths=0)
        panel.set_title(f"On {who.format(len(rows))}: typical miss ${round(miss, -2):,.0f}")
        panel.set_xlabel("actual price ($1,000)")
    panels[0].set_ylabel("least squares predicts ($1,000)")
    show(figure, "Predicted against actual prices: close for 15 cars, scattered for the rest.")


def one_scale(X: pd.DataFrame, scaled: np.ndarray) -> None:
    figure, panels = plt.subplots(1, 2, figsize=(8.4, 3.3), sharey=True)
    rows = np.arange(X.shape[1]) + np.random.default_rng(0).uniform(-0.22, 0.22, X.shape)
    for panel, values in zip(panels, (X.to_numpy(), scaled)):
        panel.scatter(values, rows, s=5, alpha=0.4, linewidths=0)
    panels[0].set(title="As measured", xlabel="inches, pounds, horsepower, …")
    panels[1].set(title="After your standardise", xlabel="standard deviations from the mean")
    panels[0].set_yticks(range(X.shape[1]), X.columns)
    panels[0].invert_yaxis()
    show(figure, "As measured, weight dwarfs the rest. Standardised, all ten spread alike about 0.")


def turn_the_dial(X: pd.DataFrame, y: pd.Series, known: pd.Index, ridge: Fit) -> None:
    lams = np.logspace(-3, 3, 25)
    fits = np.array([ridge(X.loc[known], y[known], lam) for lam in lams])
    model = LinearRegression().fit(X, y)

    def miss(beta: np.ndarray, rows: pd.Index) -> float:
        model.intercept_, model.coef_ = beta[0], beta[1:]
        return root_mean_squared_error(y[rows], model.predict(X.loc[rows]))

    seen, unseen = ([miss(beta, rows) for beta in fits] for rows in (known, X.index.drop(known)))
    reach = 1.08 * np.abs(fits[:, 1:]).max()

    def draw(lam: float) -> Figure:
        at = int(np.argmin(np.abs(lams - lam)))
        figure, (left, right) = plt.subplots(1, 2, figsize=(8.4, 3.5))
        left.barh(X.columns, fits[at, 1:], color=GREEN)
        left.axvline(0, color=INK, linewidth=0.8)
        left.set(xlim=(-reach, reach), xlabel=SLOPE, title=f"Your slopes at λ = {lam:.4g}")
        left.invert_yaxis()
        for misses, colour, label in ((unseen, BLUE, "other cars"), (seen, ORANGE, "the 15 cars")):
            right.semilogx(lams, misses, color=colour, label=label)
            right.plot(lam, misses[at], "o", color=colour)
        right.set(xlabel="λ", ylabel="root mean squared error ($1,000)", ylim=(0, None))
        right.set_title(f"Typical miss on the others: ${round(1000 * unseen[at], -1):,.0f}")
        right.legend(loc="lower right")
        return figure

    slider(
        draw,
        "As lambda rises the slopes shrink. The error on the other cars falls, then rises again.",
        lam=(lams.tolist(), 0.001),
    )


def into_the_corner(soft_threshold: Callable[..., float]) -> None:
    grid = np.linspace(-4, 4, 161)

    def draw(z: float, t: float) -> Figure:
        def cost(beta: np.ndarray | float) -> np.ndarray:
            return (beta - z) ** 2 / 2 + t * np.abs(beta)

        best = soft_threshold(z, t)
        figure, (left, right) = plt.subplots(1, 2, figsize=(8.4, 3.4))
        left.plot(grid, (grid - z) ** 2 / 2, ":", color=GREY, label="without the penalty")
        left.plot(grid, cost(grid), color=ORANGE, label="with it")
        left.plot(best, cost(best), "o", color=INK)
        left.set(xlabel="β", ylabel="½(β − z)² + t|β|", ylim=(0, 14))
        left.set_title(f"Your minimum: β = {best + 0:.3g}")
        left.legend(loc="upper right", frameon=True, edgecolor="white", framealpha=0.9)
        right.plot(grid, grid, ":", color=GREY, label="no penalty")
        right.plot(grid, grid / (1 + t), "--", color=BLUE, label="ridge")
        right.plot(grid, [soft_threshold(at, t) for at in grid], color=ORANGE, label="lasso")
        right.plot(z, best, "o", color=INK)
        right.set(xlabel="z", ylabel="best β", title="Your soft_threshold, for every z")
        right.legend()
        return figure

    slider(
        draw,
        "A parabola with a corner at 0, and the soft threshold, which is flat from minus t to t.",
        z=(np.arange(-3.5, 3.6, 0.25).tolist(), 3.0),
        t=(np.arange(0, 3.1, 0.25).tolist(), 1.5),
    )


def disc_and_diamond(X: pd.DataFrame, y: pd.Series, ridge: Fit, lasso: Fit) -> None:
    best = LinearRegression().fit(X, y).coef_
    curvature = np.cov(X.T)
    u, v = np.meshgrid(np.linspace(-7, 14, 150), np.linspace(-7.5, 9.5, 150))
    turn = np.linspace(0, 2 * np.pi, 201)
    compass = np.array([np.cos(turn), np.sin(turn)])

    def excess(slopes: np.ndarray) -> np.ndarray:
        return np.sum((slopes - best) @ curvature * (slopes - best), axis=-1)

    heights = excess(np.stack([u, v], axis=-1))

    def draw(lam: int) -> Figure:
        figure, panels = plt.subplots(1, 2, figsize=(8.4, 3.9), sharey=True)
        methods = ("Ridge", ridge, 2, BLUE), ("Lasso", lasso, 1, ORANGE)
        for panel, (name, fit, norm, colour) in zip(panels, methods):
            slopes = fit(X, y, lam)[1:]
            edge = compass * np.linalg.norm(slopes, norm) / np.linalg.norm(compass, norm, axis=0)
            panel.axhline(0, color=GREY, linewidth=0.6)
            panel.axvline(0, color=GREY, linewidth=0.6)
            panel.fill(*edge, facecolor=f"{colour}55", edgecolor=colour)
            touching = excess(slopes) + 1e-9
            panel.contour(u, v, heights, touching * np.array([0.1, 0.45]), colors="#d5d8dc")
            panel.contour(u, v, heights, [touching], colors=INK, linewidths=1)
            panel.plot(*best, "*", color=RED, markersize=11, label="least squares")
            panel.plot(*slopes, "o", color=INK, label="your fit")
            panel.set(xlabel=f"{X.columns[0]} {SLOPE}", aspect="equal")
            panel.set_title(f"{name}: slopes {slopes[0] + 0:.2f} and {slopes[1] + 0:.2f}")
        panels[0].set_ylabel(f"{X.columns[1]} {SLOPE}")
        panels[1].legend(loc="upper right")
        return figure

    slider(
        draw,
        "An oval of equal RSS touches ridge's disc off the axes, and the lasso's diamond at a "
        "corner, where one slope is 0.",
        lam=(range(0, 1401, 50), 850),
    )


def paths(X: pd.DataFrame, y: pd.Series, ridge: Fit, lasso_path: Fit) -> None:
    wide, narrow = np.geomspace(1, 1e5, 40), np.geomspace(4, 2000, 32)
    both = {
        "Your ridge": (wide, np.array([ridge(X, y, lam) for lam in wide])),
        "Your lasso_path": (narrow, lasso_path(X, y, narrow)),
    }
    figure, panels = plt.subplots(1, 2, figsize=(9, 3.8), sharey=True)
    colours = [PURPLE, GREY, GREEN, ORANGE, BLUE, RED, PURPLE, GREY, GREEN, ORANGE]
    for panel, (title, (lams, fits)) in zip(panels, both.items()):
        for j, (name, colour) in enumerate(zip(X, colours), start=1):
            panel.semilogx(lams, fits[:, j], "-" if j <= 6 else "--", color=colour, label=name)
        panel.axhline(0, color=INK, linewidth=0.8)
        panel.set(xlabel="λ", title=title)
    panels[0].set_ylabel(SLOPE)
    panels[1].legend(loc="center left", bbox_to_anchor=(1, 0.5))
    show(figure, "Ridge's ten slopes fade smoothly. The lasso's hit 0 in turn, engine size last.")


def many_draws(
    X: pd.DataFrame, y: pd.Series, draws: Sequence[pd.Index], ridge: Fit, lasso: Fit
) -> None:
    methods = {
        "No penalty": (ridge, 0, GREY),
        "Your ridge": (ridge, 5, BLUE),
        "Your lasso": (lasso, 5, ORANGE),
    }
    figure, panels = plt.subplots(1, 3, figsize=(9, 3.9), sharey=True)
    places = np.arange(X.shape[1])
    rows = places + np.random.default_rng(0).uniform(-0.25, 0.25, (len(draws), len(places)))
    for panel, (title, (fit, lam, colour)) in zip(panels, methods.items()):
        slopes = np.array([fit(X.loc[draw], y[draw], lam)[1:] for draw in draws])
        panel.axvline(0, color=INK, linewidth=0.6, zorder=0)
        panel.scatter(slopes, rows, s=10, color=colour, alpha=0.7, linewidths=0)
        panel.set(xlabel=SLOPE, title=title if lam else f"{title}, zoomed out")
        if lam:
            panel.set_xlim(-4.5, 9.5)
    kept = panels[-1].secondary_yaxis("right")
    kept.set_yticks(places, [f"kept in {count}" for count in np.sum(np.abs(slopes) > 1e-9, axis=0)])
    panels[0].set_yticks(places, X.columns)
    panels[0].invert_yaxis()
    show(
        figure,
        "Slopes from 40 draws. Least squares scatters widely, and ridge clusters tightly. The "
        "lasso's slope for curb weight is 0 in many draws and large in others.",
    )
