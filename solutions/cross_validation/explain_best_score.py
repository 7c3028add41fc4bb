"""Is the lowest cross-validation error a fair estimate for new data?"""

from betahat import RubricItem, Written

WRITTEN = Written(
    "explain_best_score",
    model_answer="No, it tends to be a little too low. Each point on the curve is the true "
    "error plus some luck, and we took the lowest, which favours good luck: the held-out rows "
    "helped to choose λ. For a fair figure, set test rows aside before anything else, choose "
    "λ by cross-validation on the rest, and score once on the test rows.",
    rubric=[
        RubricItem(
            1 / 2,
            "Says that the score is too optimistic, because the same errors were used to choose λ.",
        ),
        RubricItem(
            1 / 2,
            "Proposes scoring on rows that played no part in the choice: a test"
            " set, or nested cross-validation.",
        ),
    ],
    marking_guide="It is also true, but not enough, that each fit had fewer rows than the "
    "final one, which works the other way.",
)
