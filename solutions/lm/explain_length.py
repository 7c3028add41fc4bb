"""Why the slope of length changes when other predictors are added."""

from betahat import RubricItem, Written

WRITTEN = Written(
    "explain_length",
    model_answer="Alone, the slope compares all long cars with all short ones, and long cars "
    "are also heavier, with bigger engines, which is what costs money. In the full model it "
    "compares cars of the same width, weight, engine size and power, and among those the "
    "longer ones are no dearer. The two slopes answer different questions. Neither says what "
    "would happen if a maker lengthened a car, as this was no experiment.",
    rubric=[
        RubricItem(
            1 / 2,
            "Says that the second slope compares cars that are alike in the other predictors.",
        ),
        RubricItem(
            1 / 2,
            "Says that length is correlated with weight or engine size, and "
            "stood in for them when it was alone.",
        ),
    ],
    marking_guide="Do not give full marks to an answer that calls either slope a causal effect.",
)
