"""What does ridge predict when the penalty is enormous?"""

from betahat import Guess

GUESS = Guess(
    "guess_huge_penalty",
    right="c",
    choices={
        "a": "The slopes do go to 0. But is every coefficient in the penalty?",
        "b": "That is the other end of the dial, where λ is 0. What does any slope cost when "
        "λ is enormous?",
        "c": "The slopes are squeezed to 0, but the intercept is free. With no slopes, the "
        "intercept with the least RSS is the mean of y.",
        "d": "The penalty would be enormous only if the slopes stayed as they were. The fit "
        "is free to change them. Which slopes make the penalty least?",
    },
)
