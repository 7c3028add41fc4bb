"""Which part of the error falls with ten times the data?"""

from betahat import Guess

GUESS = Guess(
    "guess_more_data",
    right="d",
    choices={
        "a": "The noise is in the new observation that we are trying to predict. Can anything "
        "that we did in training change it?",
        "b": "Imagine endless data, so that you find the very best straight line. Does it "
        "follow the bends of the truth?",
        "c": "Then endless data would let a straight line predict a noisy curve perfectly. "
        "Which misses would remain even for the best line of all?",
        "d": "With more points, their noises cancel more fully, and the lines agree with each "
        "other. But they agree on a line, which is still not the truth, and a new observation "
        "is as noisy as ever.",
    },
)
