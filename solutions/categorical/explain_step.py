"""How to read a surprising step between two levels of an ordinal predictor."""

from betahat import RubricItem, Written

WRITTEN = Written(
    "explain_step",
    model_answer="It is the mean price of the three-cylinder cars minus that of the "
    "two-cylinder cars. That is one Chevrolet against four Mazdas with rotary engines, so it "
    "rests on five cars, which differ in much besides their cylinders. It says nothing "
    "reliable about what adding a cylinder to a given car would do.",
    rubric=[
        RubricItem(
            1 / 2,
            "Says that the coefficient is the mean price at three cylinders "
            "minus the mean price at two.",
        ),
        RubricItem(
            1 / 2,
            "Gives a sound reason to reject the claim: the groups are tiny, or "
            "they differ in other ways.",
        ),
    ],
)
