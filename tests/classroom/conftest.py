import shutil

import pytest
from term import Term, read_the_scores

from betahat.workflows import grade


@pytest.fixture
def term(made_once, tmp_path, monkeypatch):
    begun = made_once("term", lambda folder: Term(folder).begin())
    monkeypatch.setattr(grade, "_grade_outdated", read_the_scores)
    return Term(shutil.copytree(begun, tmp_path / "course"))
