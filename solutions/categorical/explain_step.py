"""How to read a surprising step between two levels of an ordinal predictor."""

from betahat import Written

WRITTEN = Written(
    "explain_step",
    model_answer="It is the mean price of the three-cylinder cars minus that of the "
    "two-cylinder cars. That is one Chevrolet against four Mazdas with rotary engines, so it "
    "rests on five cars, which differ in much besides their cylinders. It says nothing "
    "reliable about what adding a cylinder to a given car would do.",
    marking_guide="Half the points: the coefficient is a difference of mean prices between "
    "two neighbouring levels, three minus two. Half: a sound reason to reject the claim, "
    "either that the groups are tiny or that they differ in other ways (make, engine type).",
)
