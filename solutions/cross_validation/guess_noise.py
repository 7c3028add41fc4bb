"""What does cross-validation report for pure noise, if all rows chose the genes?"""

from betahat import Guess

GUESS = Guess(
    "guess_noise",
    right="a",
    choices={
        "a": "Among thousands of genes, some match the noise by luck, and they were picked "
        "for matching it on all 64 rows, the held-out ones included.",
        "b": "That is what a fair test would say. But is each held-out row new to every step "
        "of the recipe? Which rows were used to pick the genes?",
        "c": "On truly new rows, fitting noise does cost extra error. Are these held-out rows "
        "truly new? Think about how the 20 genes were picked.",
        "d": "Ridge is fitted without the held-out rows, and 20 slopes cannot match 64 random "
        "numbers exactly. Could it predict unseen noise with no error at all?",
    },
)
