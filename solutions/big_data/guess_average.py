"""Is the average of the chunks' lines the line for all the rows?"""

from betahat import Guess

GUESS = Guess(
    "guess_average",
    right="c",
    choices={
        "a": "Equal sizes are enough for a mean. But picture a chunk whose x values are almost "
        "all alike. How far can its slope be trusted, and how much say does it get?",
        "b": "Try the extreme: two rows in each chunk, so that each line joins two points. "
        "What happens to the average if one pair has almost the same x?",
        "c": "A slope is a ratio of two sums, and the average of ratios is not the ratio of "
        "the totals. A chunk with little spread in x has a wild slope, yet gets a full vote, "
        "and the differences between chunks are never used at all.",
        "d": "Suppose that every chunk holds the very same rows. What is each chunk's line, "
        "what is their average, and what is the line for all the rows?",
    },
)
