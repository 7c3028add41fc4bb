"""A lesson's support file: its exercises, recorded keys, figures and data, in one zip."""

from __future__ import annotations

import io
import json
import linecache
import zipfile
from functools import cached_property
from pathlib import Path
from types import ModuleType

import pandas as pd

from betahat.student.inputs import with_plain_text
from betahat.student.item import Item
from betahat.student.key import FunctionKey

FORMAT = 1
SUFFIX = ".betahat"


def zipped(files: dict[str, bytes]) -> bytes:
    """Undated, so that equal contents give equal bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED, compresslevel=4)
    return buffer.getvalue()


class Kit:
    def __init__(self, files: dict[str, bytes]) -> None:
        self.files = files
        manifest = json.loads(files["lesson.json"])
        if manifest["format"] != FORMAT:
            raise ValueError("This support file was made by a newer betahat. Upgrade to open it.")
        self.lesson: str = manifest["lesson"]
        self.notebook: str = manifest["notebook"]
        self.items = {item["name"]: Item(**item) for item in manifest["items"]}
        self._keys: dict[tuple[str, bool], FunctionKey] = {}
        self._tables: dict[str, pd.DataFrame] = {}

    @classmethod
    def read(cls, path: Path) -> Kit:
        with zipfile.ZipFile(path) as archive:
            names = [name for name in archive.namelist() if not name.startswith("betahat/")]
            return cls({name: archive.read(name) for name in names})

    @property
    def has_hidden_cases(self) -> bool:
        return "solution.py" in self.files

    def names(self, *kinds: str) -> list[str]:
        return [name for name, item in self.items.items() if item.kind in kinds]

    def key(self, name: str, hidden: bool = False) -> FunctionKey:
        if (name, hidden) not in self._keys:
            data = json.loads(self.files[f"{'hidden' if hidden else 'public'}/{name}.json"])
            self._keys[name, hidden] = FunctionKey.from_json(data, vars(self._public))
        return self._keys[name, hidden]

    def table(self, name: str) -> pd.DataFrame:
        if name not in self._tables:
            if f"data/{name}.csv" not in self.files:
                raise KeyError(f"This lesson has no data set called {name!r}.")
            table = pd.read_csv(io.BytesIO(self.files[f"data/{name}.csv"]))
            self._tables[name] = with_plain_text(table).copy()  # Copying joins its blocks.
        return self._tables[name].copy()

    @cached_property
    def _public(self) -> ModuleType:
        return self.module("public")

    def module(self, name: str) -> ModuleType:
        source = self.files.get(f"{name}.py", b"").decode()
        filename = f"{self.lesson}{SUFFIX}/{name}.py"
        linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
        module = ModuleType(name)
        exec(compile(source, filename, "exec", dont_inherit=True), vars(module))
        return module
