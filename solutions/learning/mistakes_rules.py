"""Wrong rules for names. Each docstring is what the learner is told."""

from betahat.course.authoring import mistake

from .solution import capitalised, spot_names


@mistake("capitalised", credit=0)
def true_for_every_word(words: list[str]) -> list[bool]:
    """You say True for every word, even those in small letters. In the table, 1 stands for True and
    0 for False. What could you ask about each word, in place of always saying True?"""
    return [True for word in words]


@mistake("capitalised", credit=0)
def false_for_every_word(words: list[str]) -> list[bool]:
    """You say False for every word, even `Maya`. Try your test on that one word in a new cell: what
    does each part of it give?"""
    return [False for word in words]


@mistake("capitalised", credit=0.5)
def whole_word_in_capitals(words: list[str]) -> list[bool]:
    """You say True only when all of a word's letters are capitals, so `NASA` passes and `Maya` does
    not. Which single character matters?"""
    return [word.isupper() for word in words]


@mistake("capitalised", credit=0.6)
def title_case(words: list[str]) -> list[bool]:
    """Yours behaves like `istitle`, which also looks at the later letters, and so refuses `McCoy`.
    Which single character matters?"""
    return [word.istitle() for word in words]


@mistake("capitalised", credit=0.6)
def not_a_small_letter(words: list[str]) -> list[bool]:
    """Letters come out right, but you also say True for punctuation and numbers. They are not small
    letters, and `upper()` leaves them as they are. Does that make them capitals?"""
    return [word[0] == word[0].upper() for word in words]


@mistake("capitalised", credit=0.5)
def unchanged_by_capitalising(words: list[str]) -> list[bool]:
    """You say True for each word that `capitalize()` leaves unchanged. That takes in punctuation,
    and leaves out `McCoy`. Could you ask about the first character directly?"""
    return [word == word.capitalize() for word in words]


@mistake("capitalised", credit=0.5)
def capital_anywhere(words: list[str]) -> list[bool]:
    """You say True for a capital anywhere in the word, as in `iPhone`. Where must the capital
    be?"""
    return [word != word.lower() for word in words]


@mistake("capitalised", credit=0.4)
def small_letters_found(words: list[str]) -> list[bool]:
    """You say True for the words that begin with a small letter. Which ones should be True?"""
    return [word[0].islower() for word in words]


@mistake("capitalised", credit=0.5)
def capitals_kept(words: list[str]) -> list[str]:
    """You found the right words, but returned the words themselves. What should stand in the list
    for each word, including the ones that fail?"""
    return [word for word in words if word[0].isupper()]


@mistake("capitalised", credit=0.3)
def first_word_only(words: list[str]) -> bool:
    """You return a single True or False, which fits the first word. A `return` inside a loop ends
    the function at once. How could you collect an answer for every word?"""
    return words[0][0].isupper()


@mistake("capitalised", credit=0.6)
def words_for_truth_values(words: list[str]) -> list[str]:
    """Your answers are right, but they are the strings "True" and "False". How does Python write
    the truth values themselves?"""
    return [str(word[0].isupper()) for word in words]


@mistake("capitalised", credit=0.4)
def nothing_for_the_rest(words: list[str]) -> list[bool]:
    """Your list has a True for each capitalised word, and nothing for the others. What should be
    added when a word fails?"""
    return [True for word in words if word[0].isupper()]


@mistake("spot_names", credit=0.1)
def nothing_is_a_name(words: list[str]) -> list[bool]:
    """You say False for every word, so some test rules out them all. Try each condition alone on
    one name. Is one always true, as `a == "x" or "y"` is, where `"y"` is compared with nothing?"""
    return [False for _ in words]


@mistake("spot_names", credit=0.1)
def rule_one_alone(words: list[str]) -> list[bool]:
    """You call every capitalised word a name, which is rule 1 alone. Where do the other two rules
    come in?"""
    return capitalised(words)


@mistake("spot_names", credit=0.35)
def sentence_starts_allowed(words: list[str]) -> list[bool]:
    """Rules 1 and 3 work, but you still call the first word of a sentence a name. How can you tell,
    from the word before, that a sentence is starting?"""
    return [word[0].isupper() and word != "I" for word in words]


@mistake("spot_names", credit=0.65)
def pronoun_allowed(words: list[str]) -> list[bool]:
    """Rules 1 and 2 work, but you call `I` a name. Where is rule 3?"""
    return [word[0].isupper() and before not in ".?!" for before, word in zip([".", *words], words)]


@mistake("spot_names", credit=0.35)
def capitals_not_needed(words: list[str]) -> list[bool]:
    """Rules 2 and 3 work, but you call words with no capital names. Where is rule 1?"""
    return [before not in ".?!" and word != "I" for before, word in zip([".", *words], words)]


@mistake("spot_names", credit=0.5)
def only_the_first_sentence(words: list[str]) -> list[bool]:
    """You exclude the first word of the list, but not the first word of later sentences. What comes
    just before those?"""
    return [word[0].isupper() and i > 0 and word != "I" for i, word in enumerate(words)]


@mistake("spot_names", credit=0.7)
def only_full_stops(words: list[str]) -> list[bool]:
    """You start a new sentence after a full stop, but not after `?` or `!`. Is the word before
    compared with each of the three marks?"""
    return [
        word[0].isupper() and before != "." and word != "I"
        for before, word in zip([".", *words], words)
    ]


@mistake("spot_names", credit=0.7)
def commas_end_sentences(words: list[str]) -> list[bool]:
    """You also refuse a name that follows a comma. Which marks end a sentence?"""
    return [
        word[0].isupper() and before.isalpha() and word != "I"
        for before, word in zip([".", *words], words)
    ]


@mistake("spot_names", credit=0.75)
def first_word_looks_at_the_last(words: list[str]) -> list[bool]:
    """Your first word is excluded only when the text ends in a mark. At position 0, `words[i - 1]`
    is the last word of the list. What should happen there instead?"""
    return [
        word[0].isupper() and words[i - 1] not in ".?!" and word != "I"
        for i, word in enumerate(words)
    ]


@mistake("spot_names", credit=0.7)
def first_word_allowed(words: list[str]) -> list[bool]:
    """Later sentences are handled well, but you call the very first word of the list a name. No
    mark comes before it: does it still start a sentence?"""
    return [
        word[0].isupper() and before not in ".?!" and word != "I"
        for before, word in zip(["and", *words], words)
    ]


@mistake("spot_names", credit=0.7)
def every_capital_i_refused(words: list[str]) -> list[bool]:
    """You refuse `Ines` and `Ivan` along with `I`. Is rule 3 about a letter, or the whole word?"""
    return [
        word[0].isupper() and before not in ".?!" and word[0] != "I"
        for before, word in zip([".", *words], words)
    ]


@mistake("spot_names", credit=0.7)
def first_occurrence_used(words: list[str]) -> list[bool]:
    """A word that comes twice is judged both times by its first place, which is the one that
    `words.index` finds. How could you keep track of the position as you loop?"""
    names = spot_names(words)
    return [names[words.index(word)] for word in words]


@mistake("spot_names", credit=0.6)
def names_kept(words: list[str]) -> list[str]:
    """You found the right words, but returned the words themselves. What should stand in the list
    for each word, name or not?"""
    return [word for word, name in zip(words, spot_names(words)) if name]


@mistake("spot_names", credit=0.6)
def first_word_skipped(words: list[str]) -> list[bool]:
    """Your list is one short: it is right from the second word on. What is the answer for the
    first?"""
    return spot_names(words)[1:]


@mistake("spot_names", credit=0.5)
def one_rule_is_enough(words: list[str]) -> list[bool]:
    """You refuse a capitalised word only when rules 2 and 3 both exclude it. Must a name get past
    one rule `or` the other, or past one `and` the other?"""
    pairs = zip([".", *words], words)
    return [word[0].isupper() and (before not in ".?!" or word != "I") for before, word in pairs]
