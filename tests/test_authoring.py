"""Follows docs/authoring.md to the letter."""

import json
import re

from driving import REPOSITORY, code


def test_the_page_adds_an_exercise_with_a_known_mistake_in_under_30_lines(course):
    page = (REPOSITORY / "docs/authoring.md").read_text(encoding="utf-8").split("\n## ")[1]
    blocks = re.findall(r"```\w+\n(.*?)```", page, re.S)
    assert sum(block.count("\n") for block in blocks) < 30
    stub, check, *modules, points = blocks
    course.grade(course.hand_in({"early": course.solved()}))

    (path,) = course.root.glob("notebooks/3-lm/*.ipynb")
    notebook = json.loads(path.read_bytes())
    notebook["cells"] += [code(stub), code(check)]
    path.write_text(json.dumps(notebook))
    for name, text in zip(re.findall(r"end of `(.+?)`", page), modules, strict=True):
        with (course.root / name).open("a") as module:
            module.write(f"\n\n{text}")
    course.edit("course.toml", "[lessons.lm.points]\n", f"[lessons.lm.points]\n{points}")
    course.run("release", "lm")

    squared = "def rmse(y, fitted):\n    return sum((y - fitted) ** 2) / len(y)"
    work = {"right": course.solved(), "squared": course.solved(rmse=squared)}
    results = {who: e["exercises"]["rmse"] for who, e in course.grade(course.hand_in(work)).items()}
    assert {who: e["score"] for who, e in results.items()} == {"early": 0, "right": 2, "squared": 1}
    assert "back to dollars" in results["squared"]["message"]
