"""What can still be done with a summary once the rows are deleted."""

from betahat import RubricItem, Written

WRITTEN = Written(
    "explain_summary",
    model_answer="Only the first. A model without passengers needs the sums for the other "
    "columns, which are all there: delete that row and column of G and that entry of h, and "
    "solve again. A column of km squared needs new sums, such as those of km cubed and of km "
    "squared times fare, which were never taken and do not follow from the old ones. The "
    "largest residual belongs to one row, and the summary keeps only totals over rows.",
    rubric=[
        RubricItem(
            1 / 3,
            "Says that a predictor can be dropped: delete its row and column, and solve again.",
        ),
        RubricItem(
            1 / 3,
            "Says that km squared cannot be added, because it needs sums that were not kept.",
        ),
        RubricItem(
            1 / 3,
            "Says that the largest residual cannot be found, because totals do "
            "not give back single rows.",
        ),
    ],
    marking_guide="Each verdict needs its reason. Merely deleting the coefficient is not "
    "enough for the first. G does hold the sum of km squared, but not that "
    "column's products with the others.",
)
