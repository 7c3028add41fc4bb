"""Telling high bias from high variance, and what to try for each."""

from betahat import RubricItem, Written

WRITTEN = Written(
    "explain_remedy",
    model_answer="Ada's model misses its own training points by far more than the noise, and "
    "does about as badly on new ones, so its trouble is bias: she needs a more flexible model "
    "or better features, and more rows will hardly help. Ben's training error is below the "
    "noise, so his model has fitted the noise, and its trouble is variance: he needs more rows "
    "or a simpler model. Neither can expect 0.05, as the noise of 0.09 in a new observation is "
    "a floor under every model's expected test error.",
    rubric=[
        RubricItem(
            1 / 3,
            "Says that Ada's trouble is bias, and that she needs a more flexible model.",
        ),
        RubricItem(
            1 / 3,
            "Says that Ben's trouble is variance, and that he needs more rows, "
            "fewer features or a penalty.",
        ),
        RubricItem(
            1 / 3,
            "Says that neither can expect 0.05, because the noise is a lower "
            "bound on the expected test error.",
        ),
    ],
    marking_guide="For Ada, more rows alone earns nothing.",
)
