"""Why the line through the origin is too steep."""

from betahat import RubricItem, Written

WRITTEN = Written(
    "explain_two_slopes",
    model_answer="They assumed that the intercept is 0, so that an eruption of no length is "
    "followed by no wait. The dots really point at about 33 minutes when x is 0, so a line "
    "pinned to the origin has to climb too steeply to reach them, and its slope does the "
    "intercept's work as well as its own. The two formulas agree when x has mean 0, as after "
    "centring, or when the best line happens to pass through the origin.",
    rubric=[
        RubricItem(
            1 / 3,
            "Says that the formula assumes an intercept of 0.",
        ),
        RubricItem(
            1 / 3,
            "Explains that the real intercept is positive, so a line from the "
            "origin must be steeper to reach the data.",
        ),
        RubricItem(
            1 / 3,
            "Says when the two agree: on centred data, or when the best intercept is 0.",
        ),
    ],
    marking_guide="For the last point, either condition will do.",
)
