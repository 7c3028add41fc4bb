"""A bundle: a lesson's questions, keys, figures and data, as the files of one zip."""

from __future__ import annotations

import io
import json
import linecache
import sys
import zipfile
import zlib
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

import pandas as pd

from betahat.checker.arguments import with_plain_text
from betahat.checker.key import FunctionKey, key_codec
from betahat.checker.question import QUESTION, Kind, Question
from betahat.errors import BetahatError, NewerFormat, reading
from betahat.renames import with_current_imports
from betahat.words import suggest

FORMAT = 2
SUFFIX = ".betahat"
INDEX = "lesson.json"


def index_file(lesson: str, notebook: str, questions: list[Question]) -> bytes:
    listed = [QUESTION.dump(question) for question in questions]
    index = {"format": FORMAT, "lesson": lesson, "notebook": notebook, "items": listed}
    return json.dumps(index | {"python": sys.version_info[:2]}).encode()


def run_source(source: str, filename: str, namespace: dict[str, Any]) -> None:
    """Run code that is in no file, in such a way that a traceback can quote its lines."""
    linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
    exec(compile(source, filename, "exec", dont_inherit=True), namespace)


class Bundle:
    def __init__(self, files: dict[str, bytes]) -> None:
        index = json.loads(files[INDEX])
        if index["format"] > FORMAT:
            raise NewerFormat("This support file", index["format"], FORMAT)
        if index["format"] == 1:
            code = [name for name in files if name.endswith(".py")]
            files = files | {name: with_current_imports(files[name]) for name in code}
        self.files = files
        self.lesson: str = index["lesson"]
        self.notebook: str = index["notebook"]
        # The version of Python that released it, which is likely to grade it too.
        self.python: tuple[int, ...] = tuple(index.get("python", (3, 11)))
        self.questions = {q.name: q for q in map(QUESTION.load, index["items"])}
        self._keys: dict[tuple[str, bool], FunctionKey] = {}
        self._tables: dict[str, pd.DataFrame] = {}

    @classmethod
    def read(cls, path: Path, remedy: str = "Get a fresh copy of it.") -> Bundle:
        with reading(path, remedy):
            return cls.unzip(path.read_bytes())

    @classmethod
    def unzip(cls, data: bytes) -> Bundle:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = [name for name in archive.namelist() if not name.startswith("betahat/")]
            return cls({name: archive.read(name) for name in names})

    @property
    def has_hidden_cases(self) -> bool:
        return "solution.py" in self.files

    def names(self, *kinds: Kind) -> list[str]:
        return [name for name, question in self.questions.items() if question.kind in kinds]

    def key(self, name: str, hidden: bool = False) -> FunctionKey:
        if (name, hidden) not in self._keys:
            data = json.loads(self.files[f"{'hidden' if hidden else 'public'}/{name}.json"])
            self._keys[name, hidden] = key_codec(vars(self._public)).load(data)
        return self._keys[name, hidden]

    def key_digest(self, name: str) -> str:
        """Two copies of a lesson that have the same digest check this exercise alike."""
        return f"{zlib.crc32(self.files[f'public/{name}.json']):08x}"

    def table(self, name: str) -> pd.DataFrame:
        if name not in self._tables:
            if f"data/{name}.csv" not in self.files:
                names = [Path(file).stem for file in self.files if file.startswith("data/")]
                raise BetahatError(
                    f"This lesson has no data set {name!r}. {suggest(str(name), names)}"
                )
            table = pd.read_csv(io.BytesIO(self.files[f"data/{name}.csv"]))
            self._tables[name] = with_plain_text(table).copy()  # Copying joins its blocks.
        return self._tables[name].copy()

    @cached_property
    def _public(self) -> ModuleType:
        return self.module("public")

    def module(self, name: str) -> ModuleType:
        source = self.files.get(f"{name}.py", b"").decode()
        module = ModuleType(name)
        run_source(source, f"{self.lesson}{SUFFIX}/{name}.py", vars(module))
        return module
