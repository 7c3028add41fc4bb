"""The figures of Implementing Linear Regression."""

from collections.abc import Callable, Mapping

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from betahat import BLUE, GREY, INK, ORANGE, RED, show, slider

LABELS = {
    "length": "length (in)",
    "width": "width (in)",
    "curb-weight": "curb weight (lb)",
    "engine-size": "engine size (cu in)",
    "horsepower": "power (hp)",
}
PRICE = "price ($1,000)"


def price_against_each(X: pd.DataFrame, y: pd.Series) -> None:
    figure, panels = plt.subplots(1, X.shape[1], figsize=(9, 2.5), sharey=True)
    for panel, name in zip(panels, X):
        panel.scatter(X[name], y / 1000, s=9, alpha=0.55, linewidths=0)
        panel.set_xlabel(LABELS.get(name, name))
    panels[0].set_ylabel(PRICE)
    show(
        figure, "Five scatter plots. Price rises with length, width, weight, engine size and power."
    )


def try_a_plane(X: pd.DataFrame, y: pd.Series, residuals: Callable[..., np.ndarray]) -> None:
    """Two slopes by hand. The intercept keeps the plane through the average car."""

    def draw(per_inch: int, per_hp: int) -> Figure:
        slopes = np.array([per_inch, per_hp], dtype=float)
        beta = np.r_[y.mean() - X.mean() @ slopes, slopes]
        return _plane(X, y, beta, residuals(X, y, beta), 235)

    slider(
        draw,
        "Cars as points in three dimensions, each joined to a plane by its residual.",
        per_inch=(range(0, 3001, 100), 500),
        per_hp=(range(0, 251, 10), 30),
    )


def fitted_plane(X: pd.DataFrame, y: pd.Series, beta: np.ndarray) -> None:
    misses = y.to_numpy() - beta[0] - X.to_numpy() @ beta[1:]
    slider(
        lambda turn: _plane(X, y, beta, misses, turn),
        "The fitted plane passes through the middle of the cars, with short residuals either side.",
        turn=(range(0, 360, 5), 235),
    )


def _plane(
    X: pd.DataFrame, y: pd.Series, beta: np.ndarray, misses: np.ndarray, turn: int
) -> Figure:
    figure = plt.figure(figsize=(6.4, 4.6))
    axes = figure.add_subplot(projection="3d", computed_zorder=False)
    first, second = X.to_numpy().T
    price = y.to_numpy() / 1000
    u, v = np.meshgrid(*(np.linspace(side.min(), side.max(), 7) for side in (first, second)))
    surface = (beta[0] + beta[1] * u + beta[2] * v) / 1000
    axes.plot_surface(u, v, surface, color=GREY, alpha=0.2, edgecolor=GREY, linewidth=0.4)
    for side, colour, label in ((misses >= 0, BLUE, "above"), (misses < 0, ORANGE, "below")):
        ends = np.column_stack([price, price - misses / 1000, np.full(len(y), np.nan)])[side]
        sticks = first[side].repeat(3), second[side].repeat(3), ends.ravel()
        axes.plot(*sticks, color=colour, linewidth=0.6, alpha=0.7)
        dots = first[side], second[side], price[side]
        axes.plot(*dots, "o", color=colour, markersize=2.5, label=f"{label} the plane")
    axes.view_init(16, turn)
    axes.set_box_aspect((1.25, 1.25, 1), zoom=0.98)
    axes.set(xlabel=LABELS[X.columns[0]], ylabel=LABELS[X.columns[1]], zlabel=PRICE, zlim=(0, 50))
    axes.set_title(f"RSS = {np.sum(misses**2) / 1e9:.2f} billion")
    axes.legend(loc="upper right", ncols=2)
    return figure


def downhill(X: pd.DataFrame, y: pd.Series, gradient: Callable[..., np.ndarray]) -> None:
    # In standard units, so that right angles on the page are right angles in the maths.
    Z = (X - X.mean()) / X.std()
    price = y / 1000
    u, v = np.meshgrid(np.linspace(-1, 9, 60), np.linspace(-1, 9, 60))
    fitted = price.mean() + np.stack([u, v], axis=-1) @ Z.to_numpy().T
    rss = np.sum((price.to_numpy() - fitted) ** 2, axis=-1)
    figure, axes = plt.subplots(figsize=(5.2, 4.8))
    levels = rss.min() + np.ptp(rss) * np.linspace(0.06, 0.9, 9) ** 2
    axes.contour(u, v, rss, levels, colors=GREY, linewidths=0.7)
    starts = np.array([(a, b) for a in range(0, 9, 2) for b in range(0, 9, 2)])
    steps = np.array([-gradient(Z, price, np.r_[price.mean(), at])[1:] for at in starts])
    axes.quiver(*starts.T, *steps.T, color=BLUE, angles="xy", scale_units="xy", scale=1800)
    axes.plot(u.flat[rss.argmin()], v.flat[rss.argmin()], "*", color=RED, markersize=13)
    first, second = (f"slope of {name} ($1,000 per SD)" for name in X)
    axes.set(xlabel=first, ylabel=second, aspect="equal")
    axes.set_title("Contours of the RSS, and minus your gradient")
    show(
        figure,
        "Oval contours of the RSS. Arrows cross them at right angles, towards the lowest point.",
    )


def fit_and_misses(y: pd.Series, fitted: np.ndarray, r_squared: float) -> None:
    figure, (left, right) = plt.subplots(1, 2, figsize=(8.4, 3.5))
    left.scatter(fitted / 1000, y / 1000, s=12, alpha=0.6, linewidths=0)
    left.axline((10, 10), slope=1, color=INK, linewidth=0.8)
    left.set(xlabel=f"fitted {PRICE}", ylabel=f"actual {PRICE}", title=f"R² = {r_squared:.3f}")
    right.scatter(fitted / 1000, (y - fitted) / 1000, s=12, alpha=0.6, linewidths=0)
    right.axhline(0, color=INK, linewidth=0.8)
    right.set(xlabel=f"fitted {PRICE}", ylabel="residual ($1,000)", title="What is left")
    show(figure, "Actual against fitted prices, and residuals, which fan out for dearer cars.")


def digits_kept(fits: Mapping[str, Callable[..., np.ndarray]]) -> None:
    rng = np.random.default_rng(0)
    gaps = np.logspace(0, -7, 15)

    def digits(fit: Callable[..., np.ndarray], gap: float) -> float:
        x = rng.normal(size=40)
        X = pd.DataFrame({"x": x, "twin": x + gap * rng.normal(size=40)})
        error = np.abs(fit(X, 1 + X["x"] + X["twin"]) - 1).max()
        return float(np.clip(-np.log10(error + 1e-16), 0, 16))

    figure, axes = plt.subplots()
    for (name, fit), marker in zip(fits.items(), "os"):
        kept = [np.median([digits(fit, gap) for _ in range(5)]) for gap in gaps]
        axes.semilogx(gaps, kept, marker=marker, markersize=4, label=f"your {name}")
    axes.invert_xaxis()
    axes.set(xlabel="typical gap between two predictors", ylabel="correct digits", ylim=(0, 16.5))
    axes.set_title("As two columns become twins")
    axes.legend()
    show(figure, "Correct digits fall twice as fast for the normal equations as for QR.")
