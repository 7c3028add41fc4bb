"""What do the residuals add up to at the best fit?"""

from betahat import Guess

GUESS = Guess(
    "guess_residual_sum",
    right="b",
    choices={
        "a": "That would be so of the squared residuals. Residuals have signs: if they added "
        "up to something positive, what would raising the intercept do to the RSS?",
        "b": "The first column of A is all ones, so the first entry of the gradient is −2 "
        "times the sum of the residuals. At the best fit, that is 0.",
        "c": "A few dear cars do have large positive residuals, but the fit answers to them. "
        "What does the gradient's first entry say, where every A_i0 is 1?",
        "d": "The RSS does depend on the predictors. But one column of A is the same in every "
        "model. What does setting its derivative to 0 force?",
    },
)
