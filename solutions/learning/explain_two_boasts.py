"""Why neither a training error of 0 nor 98% accuracy shows that a model is good."""

from betahat import RubricItem, Written

WRITTEN = Written(
    "explain_two_boasts",
    model_answer="With k = 1 each training colour is its own nearest neighbour, so a training "
    "error of 0 would appear even with random labels. Only unseen colours can show learning, "
    "and on the test set it does make mistakes. Always saying healthy is right on 99% of "
    "patients, so 98% makes twice as many mistakes as the laziest method. By itself it shows "
    "no learning: we would want to know how many of the ill patients the program finds.",
    rubric=[
        RubricItem(
            1 / 3,
            "Says that with k = 1 each training example finds itself, so a "
            "training error of 0 is automatic.",
        ),
        RubricItem(
            1 / 3,
            "Says that only the test error shows how it does on new colours.",
        ),
        RubricItem(
            1 / 3,
            "Says that always answering “healthy” scores 99%, so 98% is no evidence of learning.",
        ),
    ],
)
