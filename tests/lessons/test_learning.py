"""The numbers that the learning lesson quotes."""

import runpy
from pathlib import Path

import numpy as np
from sklearn.model_selection import train_test_split

from solutions.learning.cases import colours
from solutions.learning.knn import knn_cases
from solutions.learning.solution import capitalised, distances, error_rate, knn, spot_names

RGB, RED = colours()
TRAIN_RGB, TEST_RGB, TRAIN_RED, TEST_RED = train_test_split(
    RGB, RED, test_size=176, stratify=RED, random_state=0
)


def verdicts(rgb, k):
    return np.array([knn(TRAIN_RGB, TRAIN_RED, colour, k) > 0.5 for colour in rgb])


def test_the_worked_examples():
    assert capitalised(["Ask", "McCoy", "now", "."]) == [True, True, False, False]
    assert spot_names(["Ask", "Ines", ".", "Can", "I"]) == [False, True, False, False, False]


def test_five_patches_perfect_ten_sentences_and_stall_on_ten_others():
    figures = runpy.run_path(str(Path(__file__).parents[2] / "notebooks/1-learning/figures.py"))
    texts = figures["STUDIED"], figures["OTHERS"]
    assert [sum(map(text.count, ".?!")) for text in texts] == [10, 10]
    studied, others = (figures["slips_by_rule"](text, capitalised, spot_names) for text in texts)
    assert studied == [20, 11, 8, 4, 2, 1, 0]
    assert others == [20, 11, 10, 9, 9, 9, 9]


def test_a_third_of_the_colours_and_of_the_reds_is_held_out():
    assert len(np.unique(RGB, axis=0)) == len(RGB) == 3 * len(TEST_RGB)
    assert (TRAIN_RED.sum(), TEST_RED.sum()) == (24, 12)
    assert round(100 / len(TEST_RED), 1) == 0.6


def test_one_neighbour_is_perfect_on_its_own_training_set():
    assert error_rate(TRAIN_RED, verdicts(TRAIN_RGB, 1)) == 0


def test_up_to_five_neighbours_make_a_third_of_the_lazy_mistakes():
    assert [np.sum(verdicts(TEST_RGB, k) != TEST_RED) for k in (1, 3, 5)] == [4, 4, 4]


def test_sixty_one_neighbours_never_say_red():
    said = verdicts(TEST_RGB, 61)
    assert not said.any()
    assert round(100 * error_rate(TEST_RED, said), 1) == 6.8


def test_the_borderline_red_divides_its_neighbours_and_has_no_tie():
    rgb, red, query, k = knn_cases(np.random.default_rng(0))[0].args
    assert 0 < knn(rgb, red, query, k) < 1
    assert np.diff(np.sort(distances(rgb, query))[: k + 2]).min() > 1e-3
