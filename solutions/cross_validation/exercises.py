"""Oracles, hints and model answers."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.linear_model import Ridge, RidgeCV
from sklearn.metrics import mean_squared_error
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

from betahat.course.authoring import Exercise, Guess, Written

from . import cases, public

VALIDATORS = ("sklearn.model_selection", "sklearn.linear_model.RidgeCV")


def out_of_fold(model: Any, X: pd.DataFrame, y: pd.Series, folds: list[np.ndarray]) -> np.ndarray:
    splits = [(np.setdiff1d(np.arange(len(y)), fold), fold) for fold in folds]
    return cross_val_predict(model, X.to_numpy(float), y.to_numpy(float), cv=splits)


def facts_of(
    X: pd.DataFrame, y: pd.Series, folds: list[np.ndarray], model: Any, slips: dict[str, np.ndarray]
) -> dict[str, Any]:
    """Each row's right prediction, and what it becomes after each of some likely slips."""
    rest = np.setdiff1d(np.arange(len(y)), np.concatenate(folds))
    predicted = out_of_fold(model, X, y, [*folds, rest] if len(rest) else folds)
    reordered = predicted.copy()
    for fold in folds:
        reordered[fold] = predicted[np.sort(fold)]
    seen = model.fit(X.to_numpy(float), y.to_numpy(float)).predict(X.to_numpy(float))
    slips = slips | {
        "the fit has seen the held-out rows": seen,
        "the predictions are in the table's order, but the y values are not": reordered,
    }
    return {"predicted": predicted, "folds": folds, "slips": slips}


def dev_facts(X: pd.DataFrame, y: pd.Series, lam: float, held_out: np.ndarray) -> dict[str, Any]:
    return cv_facts(X, y, lam, [held_out])


def cv_facts(X: pd.DataFrame, y: pd.Series, lam: float, folds: list[np.ndarray]) -> dict[str, Any]:
    return facts_of(X, y, folds, Ridge(lam), {})


def loo_facts(X: pd.DataFrame, y: pd.Series, lam: float) -> dict[str, Any]:
    return cv_facts(X, y, lam, list(np.arange(len(y))[:, None]))


def recipe(lam: float, m: int) -> Pipeline:
    return make_pipeline(SelectKBest(f_regression, k=m), StandardScaler(), Ridge(lam))


def honest_facts(
    X: pd.DataFrame, y: pd.Series, lam: float, folds: list[np.ndarray], m: int
) -> dict[str, Any]:
    screened = X.loc[:, SelectKBest(f_regression, k=m).fit(X, y).get_support()]
    unscaled = make_pipeline(SelectKBest(f_regression, k=m), Ridge(lam))
    with_ddof_1 = np.zeros(len(y))
    for fold in folds:
        # Columns that are all a little smaller act as a slightly larger penalty.
        n = len(y) - len(fold)
        with_ddof_1[fold] = out_of_fold(recipe(lam * n / (n - 1), m), X, y, folds)[fold]
    slips = {
        "the columns are chosen on all the rows": out_of_fold(recipe(lam, m), screened, y, folds),
        "the columns are never scaled": out_of_fold(unscaled, X, y, folds),
        "the scaling is learnt from all the rows": out_of_fold(
            unscaled, X / X.std(ddof=0), y, folds
        ),
        "the standard deviations use `ddof=1`": with_ddof_1,
    }
    return facts_of(X, y, folds, recipe(lam, m), slips)


def dev_by_scikit_learn(X: pd.DataFrame, y: pd.Series, lam: float, held_out: np.ndarray) -> float:
    predicted = dev_facts(X, y, lam, held_out)["predicted"]
    return mean_squared_error(y.iloc[held_out], predicted[held_out])


def folds_by_scikit_learn(n: int, k: int) -> list[np.ndarray]:
    return [held_out for _, held_out in KFold(k).split(np.zeros(n))]


def cv_by_scikit_learn(X: pd.DataFrame, y: pd.Series, lam: float, folds: list[np.ndarray]) -> float:
    return mean_squared_error(y, out_of_fold(Ridge(lam), X, y, folds))


def loo_by_scikit_learn(X: pd.DataFrame, y: pd.Series, lam: float) -> float:
    """RidgeCV gets there by algebra, with no refitting."""
    return -len(y) * RidgeCV([lam]).fit(X.to_numpy(float), y.to_numpy(float)).best_score_


def choice_by_scikit_learn(
    X: pd.DataFrame, y: pd.Series, lams: np.ndarray, folds: list[np.ndarray]
) -> tuple[float, list[float]]:
    errors = [cv_by_scikit_learn(X, y, lam, folds) for lam in lams]
    return min(zip(errors, lams))[1], errors


def honest_by_scikit_learn(
    X: pd.DataFrame, y: pd.Series, lam: float, folds: list[np.ndarray], m: int
) -> float:
    return mean_squared_error(y, out_of_fold(recipe(lam, m), X, y, folds))


EXERCISES = [
    Exercise(
        "dev_error",
        cases=cases.dev_cases,
        oracle=dev_by_scikit_learn,
        returns="one number, a mean squared error",
        off_limits=VALIDATORS,
        facts=dev_facts,
        explain=public.trace_the_errors,
        hints=[
            "First find the positions of the training rows: all those that are not held out.",
            "A mask helps: start with n `True`s, and switch off the held-out positions.",
            "`.iloc` picks rows by position, as a numpy array does. `.loc` and `.drop` use labels.",
        ],
        walkthrough="Turning X and y into arrays leaves only positions, so their labels cannot "
        "mislead. The fit sees the training rows alone, and the score the held-out rows alone.",
    ),
    Exercise(
        "kfold",
        cases=cases.fold_cases,
        oracle=folds_by_scikit_learn,
        returns="a list of k arrays of held-out positions",
        off_limits=VALIDATORS,
        labels=lambda n, k: public.FOLD_FACTS,
        summarise=public.fold_facts,
        explain=public.broken_promise,
        hints=[
            "Try 11 rows in 4 folds on paper. What sizes must the folds have?",
            "How would you deal 11 cards to 4 players? Which cards does the first player get?",
        ],
        walkthrough="Dealing gives every position to exactly one fold, and no fold gets two ahead "
        "of another. It also spreads sorted rows across the folds. `np.array_split` of a "
        "permutation is as good.",
    ),
    Exercise(
        "cv_error",
        cases=cases.cv_cases,
        oracle=cv_by_scikit_learn,
        returns="one number, a mean squared error",
        off_limits=VALIDATORS,
        facts=cv_facts,
        explain=public.trace_the_errors,
        hints=[
            "Each fold in turn is the held-out set, and you can already score one of those.",
            "`dev_error` is a mean over one fold. How do you get that fold's sum back from it?",
        ],
        walkthrough="A fold's mean times its size is its sum of squared errors. Adding those and "
        "dividing by n gives every row the same weight, whatever the size of its fold.",
    ),
    Exercise(
        "loo_error",
        cases=cases.loo_cases,
        oracle=loo_by_scikit_learn,
        returns="one number, a sum of squared errors",
        off_limits=VALIDATORS,
        facts=loo_facts,
        explain=public.trace_the_errors,
        hints=[
            "This is cross-validation in which every fold holds one position.",
            "Your earlier functions return means. What is the mean of a single squared error?",
        ],
        walkthrough="With one row held out, `dev_error` is that row's squared error, so the sum "
        "of n calls is the answer. So is n times `cv_error` with n folds.",
    ),
    Exercise(
        "choose_lambda",
        cases=cases.choice_cases,
        oracle=choice_by_scikit_learn,
        returns="a pair: the best penalty, then an array with the error of each penalty",
        off_limits=VALIDATORS,
        labels=lambda *_: ["best", "errors"],
        explain=public.curve_or_choice,
        hints=[
            "Find all the errors first, with the same folds for every penalty.",
            "`np.argmin` gives the position of the least entry. What else is at that position?",
        ],
        walkthrough="The errors are in the order of `lams`, so the position of the least error is "
        "also the position of its penalty. Sharing the folds makes the comparison fair.",
    ),
    Exercise(
        "honest_error",
        cases=cases.honest_cases,
        oracle=honest_by_scikit_learn,
        returns="one number, a mean squared error",
        off_limits=VALIDATORS,
        stretch=True,
        facts=honest_facts,
        explain=public.trace_the_errors,
        hints=[
            "All three steps go inside the loop over the folds, after the rows have been split.",
            "Each fold may keep different columns. `top_genes` gives their positions.",
            "The held-out rows are shifted and divided by the training rows' numbers, so their own "
            "means will not be quite 0.",
        ],
        walkthrough="Whatever is learnt, the columns, the means and the spreads, is learnt from "
        "`train`, and then applied to every row. After that it is an ordinary held-out error.",
    ),
    Guess(
        "guess_noise",
        right="a",
        choices={
            "a": "Among thousands of genes, some match the noise by luck, and they were picked "
            "for matching it on all 64 rows, the held-out ones included.",
            "b": "That is what a fair test would say. But is each held-out row new to every step "
            "of the recipe? Which rows were used to pick the genes?",
            "c": "On truly new rows, fitting noise does cost extra error. Are these held-out rows "
            "truly new? Think about how the 20 genes were picked.",
            "d": "Ridge is fitted without the held-out rows, and 20 slopes cannot match 64 random "
            "numbers exactly. Could it predict unseen noise with no error at all?",
        },
    ),
    Written(
        "explain_best_score",
        model_answer="No, it tends to be a little too low. Each point on the curve is the true "
        "error plus some luck, and we took the lowest, which favours good luck: the held-out rows "
        "helped to choose λ. For a fair figure, set test rows aside before anything else, choose "
        "λ by cross-validation on the rest, and score once on the test rows.",
        marking_guide="Half the points: it is optimistic, because the same errors were used to "
        "choose λ. Half: a remedy that scores on rows which played no part in the choice (a test "
        "set, or cross-validation nested in another). It is also true, but not enough, that each "
        "fit had fewer rows than the final one, which works the other way.",
    ),
    Written(
        "explain_twins",
        model_answer="The table supports prediction: the error stays tiny when the favourite "
        "is banned, because a nearly identical gene takes its place. For that very reason it does "
        "not show that the favourite is special, let alone that it controls the target. The data "
        "can hardly tell these genes apart, and a claim of cause needs an experiment.",
        marking_guide="Half the points: collinear genes stand in for one another, so which is "
        "chosen matters little for prediction. Half: so being chosen is not evidence that this "
        "gene is the cause.",
    ),
]
