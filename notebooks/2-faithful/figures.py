"""The figures of Old Faithful."""

from collections.abc import Callable, Sequence

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from betahat import BLUE, GREEN, GREY, INK, ORANGE, RED, show, slider

DURATION, WAIT = "length of eruption (min)", "wait until the next (min)"
SLOPE = "slope (min of wait per min of eruption)"
ENDS = np.array([1.3, 5.5])


def _dots(axes: Axes, x: pd.Series, y: pd.Series, alpha: float = 0.55) -> None:
    axes.scatter(x, y, s=14, color=BLUE, alpha=alpha, linewidths=0, zorder=2)
    axes.set(xlabel=DURATION, ylabel=WAIT, xlim=tuple(ENDS), ylim=(35, 105))


def _line(axes: Axes, intercept: float, slope: float) -> None:
    axes.axline((x := ENDS.mean(), intercept + slope * x), slope=slope, color=RED, zorder=3)


def _pivot(x: pd.Series, y: pd.Series, slope: float) -> float:
    """The height at 0 of the line with this slope through the middle of the dots."""
    return float(np.mean(y - slope * x))


def eruptions(x: pd.Series, y: pd.Series) -> None:
    figure, axes = plt.subplots()
    _dots(axes, x, y)
    axes.set_title(f"{len(x)} eruptions of Old Faithful")
    show(figure, "Two clusters: short eruptions with short waits, and long ones with long waits.")


def read_off(
    x: pd.Series,
    y: pd.Series,
    predict: Callable[..., np.ndarray],
    line: Sequence[float],
    at: Sequence[float],
) -> None:
    figure, axes = plt.subplots()
    _dots(axes, x, y, alpha=0.25)
    axes.plot(ENDS, predict(pd.Series(ENDS), *line), color=RED)
    for new, answer in zip(at, predict(pd.Series(at), *line)):
        axes.plot([new, new, ENDS[0]], [35, answer, answer], ":", color=INK, linewidth=1)
        axes.plot(new, answer, "o", color=RED)
        axes.text(ENDS[0] + 0.04, answer + 0.8, f"{answer:.1f}", weight="bold")
        axes.text(new + 0.04, 36, f"{new:.1f}", weight="bold")
    axes.set_title(f"Your predictions, with intercept {line[0]:.4g} and slope {line[1]:.4g}")
    show(figure, "Dotted paths go up from each new input to the line, and across to the wait.")


def try_a_line(x: pd.Series, y: pd.Series, rss: Callable[..., float]) -> None:
    intercepts, slopes = np.linspace(0, 70, 29), np.linspace(0, 20, 29)
    heights = [[rss(x, y, a, b) for a in intercepts] for b in slopes]

    def draw(intercept: int, slope: float) -> Figure:
        figure, (left, right) = plt.subplots(1, 2, figsize=(8.8, 3.8), width_ratios=[3, 2])
        on_line = np.polyval([slope, intercept], x)
        left.vlines(x, on_line, y, np.where(y > on_line, BLUE, ORANGE), linewidth=0.6, alpha=0.5)
        _dots(left, x, y)
        _line(left, intercept, slope)
        left.set_title(f"RSS = {rss(x, y, intercept, slope):,.0f}")
        levels = [13_000, 25_000, 60_000, 150_000, 400_000]
        contours = right.contour(intercepts, slopes, heights, levels, colors=GREY, linewidths=0.8)
        right.clabel(contours, levels[2:], fmt="{:,.0f}".format, fontsize=8)
        right.plot(intercept, slope, "o", color=RED, markersize=8, clip_on=False)
        right.set(xlabel="intercept (min)", ylabel="slope", title="Your line is the dot")
        return figure

    slider(
        draw,
        "A line with its residuals, beside a contour map of the RSS: a long, narrow valley.",
        intercept=(range(71), 50),
        slope=([step / 4 for step in range(81)], 4.0),
    )


def through_the_origin(x: pd.Series, y: pd.Series, rss: Callable[..., float], slope: float) -> None:
    figure, (left, right) = plt.subplots(1, 2, figsize=(8.8, 3.6))
    slopes = np.linspace(12, 27, 41)
    left.plot(slopes, [rss(x, y, 0, b) / 1000 for b in slopes], color=INK)
    lowest = rss(x, y, 0, slope)
    left.plot(slope, lowest / 1000, "o", color=RED)
    left.set(xlabel=SLOPE, ylabel="RSS (thousands)", ylim=(0, None))
    left.set_title(f"Your slope, {slope:.2f}, has RSS {lowest:,.0f}")
    _dots(right, x, y)
    _line(right, 0, slope)
    right.set(xlim=(0, 5.5), ylim=(0, 105), title="The best line through the origin")
    show(figure, "The RSS is a parabola. The line at its bottom is too steep for the dots.")


def move_the_origin(x: pd.Series, y: pd.Series, slope_through_origin: Callable[..., float]) -> None:
    def draw(per_cent_centred: int) -> Figure:
        across, up = (per_cent_centred / 100 * side.mean() for side in (x, y))
        slope = slope_through_origin(x - across, y - up)
        figure, axes = plt.subplots()
        _dots(axes, x, y, alpha=0.35)
        axes.axhline(up, color=INK, linewidth=0.7)
        axes.axvline(across, color=INK, linewidth=0.7)
        axes.axline((across, up), slope=slope, color=RED)
        axes.plot(across, up, "o", color=INK, zorder=4)
        axes.annotate("origin", (across, up), (8, -13), textcoords="offset points")
        axes.plot([0, x.mean()], [0, y.mean()], ":", color=GREY)
        axes.set(xlim=(-0.3, 5.5), ylim=(-6, 105))
        axes.set_title(f"Your slope through the moved origin: {slope:.2f}")
        return figure

    slider(
        draw,
        "With the origin moved to the point of means, a line through it fits both clusters.",
        per_cent_centred=(range(0, 101, 5), 100),
    )


def bells(x: pd.Series, y: pd.Series, log_likelihood: Callable[..., float]) -> None:
    def draw(slope: float, sigma: int) -> Figure:
        intercept = _pivot(x, y, slope)
        figure, axes = plt.subplots()
        _dots(axes, x, y, alpha=0.4)
        _line(axes, intercept, slope)
        z = np.linspace(-3.2, 3.2, 81)
        for at in (1.8, 2.8, 3.8, 4.8):
            waits = intercept + slope * at + sigma * z
            edge = at + 1.9 / sigma * np.exp(-(z**2) / 2)
            axes.fill_betweenx(waits, at, edge, color=ORANGE, alpha=0.35, linewidth=0)
            axes.plot(edge, waits, color=ORANGE, linewidth=1.2)
            axes.plot(
                [at, edge.max()],
                [waits.mean()] * 2,
                "o-",
                color=INK,
                lw=0.8,
                ms=4,
                markevery=[0],
                zorder=4,
            )
        axes.set(ylim=(25, 115))
        axes.set_title(f"log-likelihood = {log_likelihood(x, y, intercept, slope, sigma):,.1f}")
        return figure

    slider(
        draw,
        "Four Gaussian bells stand sideways along the line, each centred on its prediction.",
        slope=([step / 4 for step in range(81)], 7.0),
        sigma=(range(3, 16), 6),
    )


def valley_and_peaks(
    x: pd.Series, y: pd.Series, rss: Callable[..., float], log_likelihood: Callable[..., float]
) -> None:
    slopes = np.linspace(4.7, 16.7, 41)
    lines = [(_pivot(x, y, slope), slope) for slope in slopes]
    figure, (left, right) = plt.subplots(1, 2, figsize=(8.8, 3.6), sharex=True)
    errors = np.array([rss(x, y, *line) for line in lines]) / 1000
    left.plot(slopes, errors, "o-", color=INK, markevery=[errors.argmin()])
    left.set(xlabel=SLOPE, ylabel="RSS (thousands)", title="Least RSS")
    for sigma, colour, style in ((4, GREEN, ":"), (6, BLUE, "-"), (12, ORANGE, "--")):
        scores = np.array([log_likelihood(x, y, *line, sigma) for line in lines])
        right.plot(slopes, scores, style, color=colour, label=f"σ = {sigma}")
        right.plot(slopes[scores.argmax()], scores.max(), "o", color=colour)
    right.set(xlabel=SLOPE, ylabel="log-likelihood", title="Most likelihood")
    right.legend(loc="lower center", framealpha=1, frameon=True, edgecolor="white")
    for axes in (left, right):
        axes.axvline(slopes[errors.argmin()], color=GREY, linewidth=0.7, zorder=0)
    show(figure, "The RSS is lowest at the same slope at which all three likelihood curves peak.")


def band(x: pd.Series, y: pd.Series, line: Sequence[float], sigma: float) -> None:
    middle = np.polyval(line[::-1], ENDS)
    inside = np.abs(y - np.polyval(line[::-1], x)) <= 2 * sigma
    figure, axes = plt.subplots()
    axes.fill_between(ENDS, middle - 2 * sigma, middle + 2 * sigma, color=ORANGE, alpha=0.2, lw=0)
    _dots(axes, x[inside], y[inside])
    axes.scatter(x[~inside], y[~inside], s=22, marker="x", color=INK, linewidths=1)
    _line(axes, *line)
    axes.set_title(f"Your σ is {sigma:.2f} min, and {inside.mean():.0%} of waits are within 2σ")
    show(figure, "A band of two standard deviations either side of the line holds most dots.")
