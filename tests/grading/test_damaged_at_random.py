"""Grading never crashes on random damage, and the score stands where the answers survive."""

import json
import os
import random
from collections import Counter

import pytest
from test_damaged_edits import merged, stripped

from driving import as_bytes, code

pytestmark = pytest.mark.xdist_group("damaged")

LESSON = os.environ.get("BETAHAT_DAMAGE_LESSON", "lm")
COUNT = int(os.environ.get("BETAHAT_DAMAGE_COUNT", "30"))
SCRATCH = ["1 +", "np = 0", "len = 3", "exit()", "%reset -f", "input()", "  x = 1", ""]


def answers_of(notebook):
    marks = [(cell["metadata"].get("nbgrader", {}), cell) for cell in notebook["cells"]]
    return {mark["grade_id"]: cell["source"] for mark, cell in marks if mark.get("solution")}


def with_cells_damaged(solved, blank, chance):
    cells = list(solved["cells"])
    for _ in range(chance.randint(1, 25)):
        at, to = chance.randrange(len(cells)), chance.randrange(len(cells))
        match chance.choice(["copy", "move", "strip", "delete", "turn", "stub", "add", "merge"]):
            case "copy":
                cells.insert(to, cells[at])
            case "move":
                cells.insert(to, cells.pop(at))
            case "strip":
                cells[at] = stripped(cells[at])
            case "delete":
                del cells[at]
            case "turn":
                cells[at] = cells[at] | {"cell_type": chance.choice(["markdown", "raw", "code"])}
            case "stub":
                cells.insert(to, chance.choice(blank["cells"]))
            case "add":
                cells.insert(to, code(chance.choice(SCRATCH)))
            case "merge":
                cells[at : at + 2] = merged(*cells[at : at + 2])
    return solved | {"cells": [*map(stripped, cells)] if chance.random() < 0.25 else cells}


def with_bytes_cut(data, chance):
    start = chance.randrange(len(data))
    return data[:start] + data[start + chance.choice([1, 5, 40, 400, len(data)]) :]


def sources_in(data):
    """None if the file is no longer a notebook."""
    try:
        return [str(cell.get("source")) for cell in json.loads(data, strict=False)["cells"]]
    except (ValueError, KeyError):
        return None


def test_the_score_stands_wherever_the_answers_survive(course):
    solved, blank = course.solved(LESSON), course.blank(LESSON)
    answers = answers_of(solved)
    files, uncut = {}, {}
    for seed in range(COUNT):
        chance, student = random.Random(seed), f"seed-{seed}"
        files[student] = uncut[student] = as_bytes(with_cells_damaged(solved, blank, chance))
        if chance.random() < 0.3:
            files[student] = with_bytes_cut(files[student], chance)
    entries = course.grade(course.hand_in(files), lesson=LESSON)

    counts, unfair = Counter(), []
    for student, data in files.items():
        entry, sources = entries[student], sources_in(data)
        assert entry["status"] == ("unreadable" if sources is None else "graded"), student
        counts[entry["status"]] += 1
        if sources is None:
            continue
        cut_into = Counter(sources_in(uncut[student])) - Counter(sources)
        if any(answer in source for source in cut_into for answer in answers.values()):
            counts["cut inside an answer"] += 1
            continue
        for name, answer in answers.items():
            survives = any(answer in source for source in sources)
            counts["answers kept" if survives else "answers deleted"] += 1
            exercise = entry["exercises"][name]
            if name.startswith("explain"):  # Stray text may send even a lost one to a marker.
                is_fair = exercise["score"] is None or (not survives and exercise["score"] == 0)
            else:
                is_fair = exercise["score"] == exercise["max_score"] * survives
            if not is_fair:
                unfair.append((student, name, survives, exercise["outcome"]))
    print(dict(counts))
    assert unfair == []
    assert {"unreadable", "answers kept", "answers deleted"} <= counts.keys()
