"""What can still be done with a summary once the rows are deleted."""

from betahat import Written

WRITTEN = Written(
    "explain_summary",
    model_answer="Only the first. A model without passengers needs the sums for the other "
    "columns, which are all there: delete that row and column of G and that entry of h, and "
    "solve again. A column of km squared needs new sums, such as those of km cubed and of km "
    "squared times fare, which were never taken and do not follow from the old ones. The "
    "largest residual belongs to one row, and the summary keeps only totals over rows.",
    marking_guide="A third of the points for each verdict with its reason. (1) Yes: drop that "
    "row and column and solve again; merely deleting the coefficient is not enough. (2) No: it "
    "needs sums that were not kept. G does hold the sum of km squared, but not that column's "
    "products with the others. (3) No: single rows cannot be recovered from totals.",
)
