"""Why neither a training error of 0 nor 98% accuracy shows that a model is good."""

from betahat import Written

WRITTEN = Written(
    "explain_two_boasts",
    model_answer="With k = 1 each training colour is its own nearest neighbour, so a training "
    "error of 0 would appear even with random labels. Only unseen colours can show learning, "
    "and on the test set it does make mistakes. Always saying healthy is right on 99% of "
    "patients, so 98% makes twice as many mistakes as the laziest method. By itself it shows "
    "no learning: we would want to know how many of the ill patients the program finds.",
    marking_guide="One point each: with k = 1 a training example finds itself, so 0 is "
    "automatic; performance on new colours must be judged by the test error; always saying "
    '"healthy" scores 99%, because the illness is rare, so 98% is no evidence of learning.',
)
