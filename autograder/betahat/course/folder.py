"""Finding a course folder and the files of its lessons."""

from __future__ import annotations

import json
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from betahat.course.settings import Settings, read_settings
from betahat.errors import BetahatError
from betahat.files import new_folder
from betahat.words import suggest

SETTINGS = "course.toml"
PARTS = ("notebooks", "solutions", "datasets")
PACKAGE = Path(__file__).resolve().parents[1]


@dataclass(frozen=True)
class Course:
    root: Path
    settings: Settings

    @classmethod
    def at(cls, root: Path) -> Course:
        return cls(root.resolve(), read_settings(root / SETTINGS))

    @classmethod
    def around(cls, start: Path) -> Course | None:
        folders = [start.resolve(), *start.resolve().parents]
        return next((cls.at(folder) for folder in folders if (folder / SETTINGS).is_file()), None)

    @classmethod
    def packaged(cls) -> Course:
        return cls.at(packaged_root())

    def choose(self, names: Sequence[str]) -> list[str]:
        """The lessons named, or all of them."""
        for name in names:
            if name not in self.settings.lessons:
                advice = suggest(name, self.settings.lessons)
                raise BetahatError(f"{SETTINGS} has no lesson '{name}'. {advice}")
        return list(dict.fromkeys(names or self.settings.lessons))

    def notebook(self, lesson: str) -> Path:
        written = self.settings.lessons[lesson].notebook
        path = self.root / written.replace("\\", "/")
        if not path.is_file():
            found = [
                p.relative_to(self.root).as_posix() for p in self.root.glob("notebooks/*/*.ipynb")
            ]
            raise BetahatError(
                f"{SETTINGS}: lessons.{lesson}.notebook: there is no file '{written}'. "
                f"{suggest(written, found) if found else ''}"
            )
        return path

    def solutions(self, lesson: str) -> Path:
        return self.root / "solutions" / lesson.replace("-", "_")

    def read_notebook(self, lesson: str) -> dict[str, Any]:
        """The lesson's notebook without outputs, and with each cell's source as one text."""
        path = self.notebook(lesson)
        try:
            notebook = json.loads(path.read_bytes())
            for position, cell in enumerate(notebook["cells"]):
                cell["source"] = "".join(cell["source"])
                cell.setdefault("id", f"cell-{position}")
                cell.setdefault("metadata", {})
                if cell["cell_type"] == "code":
                    cell.update(outputs=[], execution_count=None)
        except (ValueError, KeyError, TypeError) as error:
            raise BetahatError(f"{path} is not a readable notebook: {error}") from None
        return dict(notebook, nbformat_minor=5)

    def companions(self, lesson: str) -> list[Path]:
        """The files beside a notebook that has a folder to itself."""
        folder = self.notebook(lesson).parent
        if folder == self.root or folder == self.root / "notebooks":
            return []
        return [
            path
            for path in sorted(folder.rglob("*"))
            if path.is_file()
            and path.suffix != ".ipynb"
            and not any(part.startswith((".", "__")) for part in path.relative_to(folder).parts)
        ]


def packaged_root() -> Path:
    """A wheel carries the course inside the package; a clone has it at its top."""
    inside = PACKAGE / "packaged"
    return inside if inside.is_dir() else PACKAGE.parents[1]


def copy_course(target: Path) -> None:
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise BetahatError(f"{target} is already there and not empty. Name a new folder.")
    caches = shutil.ignore_patterns("__pycache__", ".*")
    with new_folder(target) as draft:
        for part in PARTS:
            shutil.copytree(packaged_root() / part, draft / part, ignore=caches)
        shutil.copyfile(packaged_root() / SETTINGS, draft / SETTINGS)
        (draft / ".gitignore").write_text(
            "classroom/\n/*.csv\n/*.zip\n.betahat-backup/\n__pycache__/\n.ipynb_checkpoints/\n"
        )
