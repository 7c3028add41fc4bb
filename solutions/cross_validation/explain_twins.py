"""What the lasso's choice among correlated genes does and does not show."""

from betahat import RubricItem, Written

WRITTEN = Written(
    "explain_twins",
    model_answer="The table supports prediction: the error stays tiny when the favourite "
    "is banned, because a nearly identical gene takes its place. For that very reason it does "
    "not show that the favourite is special, let alone that it controls the target. The data "
    "can hardly tell these genes apart, and a claim of cause needs an experiment.",
    rubric=[
        RubricItem(
            1 / 2,
            "Says that collinear genes stand in for one another, so the choice "
            "matters little for prediction.",
        ),
        RubricItem(
            1 / 2,
            "Concludes that being chosen is no evidence that this gene is the cause.",
        ),
    ],
)
