"""Sorting the given paths into one delivery for each student and attempt."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from betahat.course.settings import Settings
from betahat.errors import BetahatError
from betahat.intake.attempt import bare
from betahat.intake.delivery import Delivery
from betahat.intake.downloads import lms_deliveries
from betahat.intake.items import (
    Item,
    Refused,
    file_item,
    folder_items,
    listed,
    printable,
    zip_items,
)
from betahat.intake.mirror import TIMESTAMP, notebook_name
from betahat.intake.times import read_timestamp

# What a student might hand in for a notebook. Other loose files are the instructor's own.
_STAND_INS = (".zip", ".pdf", ".html", ".htm", ".py", ".docx")
_ENDINGS = re.compile(r"(?i)(?<=.)((-checkpoint)?\.ipynb.*|\.[a-z0-9]{1,5})$")
_COPY_MARKS = re.compile(r"(?i)^copy of |[ -]*copy\s?\d*$|\s*\(\d+\)$")


class Sorter:
    """Collects deliveries and warnings. The files stay readable until `stack` closes."""

    def __init__(self, lesson: str, settings: Settings, stack: ExitStack) -> None:
        self.lesson, self.settings, self.stack = lesson, settings, stack
        self.deliveries: list[Delivery] = []
        self.warnings: list[str] = []

    def sort(self, paths: Sequence[Path]) -> None:
        files: dict[Path, list[Item]] = defaultdict(list)
        for path in dict.fromkeys(paths):
            try:
                if path.is_dir():
                    self._folder(path.resolve())
                elif not path.is_file():
                    raise BetahatError(f"There is no file or folder {path}.")
                elif path.suffix.lower() == ".zip" and not self._is_upload(path):
                    items = zip_items(path, self.settings.limits, self.stack)
                    self._tree(printable(path.stem), items)
                else:
                    files[path.parent].append(file_item(path.resolve()).at(printable(path.name)))
            except Refused as refusal:
                raise BetahatError(f"{path} {refusal}.") from None
            except OSError as error:
                raise BetahatError(f"Cannot read {error.filename}: {error.strerror}.") from None
        for items in files.values():
            found, rest = lms_deliveries(items, self.settings.limits)
            self.deliveries += found
            self._loose(rest, all_count=len(items) == 1)
        if not self.deliveries:
            raise BetahatError(
                f"Found no submission for {self.lesson} in {listed([str(p) for p in paths])}. "
                "Give notebooks, a folder of them, or the zip that your LMS downloads."
            )

    def _is_upload(self, path: Path) -> bool:
        """Whether a zip is one student's file, picked out of an unpacked download."""
        return bool(lms_deliveries([file_item(path)], self.settings.limits)[0])

    def _folder(self, folder: Path) -> None:
        if folder.name == self.lesson and (
            (folder / TIMESTAMP).is_file() or folder.parent.parent.name == "submitted"
        ):
            items = list(folder_items(folder, folder.parent.name, folder.name))
            self._nbgrader(items, folder.parent.parent)
        elif folder.parent.name == "submitted" and (folder / self.lesson).is_dir():
            self._nbgrader(list(folder_items(folder, folder.name)), folder.parent)
        elif (folder / "submitted").is_dir() and (folder / "nbgrader_config.py").is_file():
            self._folder(folder / "submitted")
        else:
            self._tree(printable(folder.name), list(folder_items(folder)), folder)

    def _tree(self, root: str, items: list[Item], place: Path | None = None) -> None:
        if self._is_nbgrader(root, items):
            return self._nbgrader(items, place)
        rooted = [item.at(root, *item.parts) for item in items]
        found, rest = lms_deliveries(rooted, self.settings.limits)
        self.deliveries += found
        sizes = Counter(item.parts[0] for item in items)
        items = [item.at(*item.parts[1:]) for item in rest]
        if found:  # Brightspace adds an index of its own.
            items = [item for item in items if item.name != "index.html"]
        folders: dict[str, list[Item]] = defaultdict(list)
        files = [item for item in items if len(item.parts) == 1]
        for item in items:
            if len(item.parts) > 1:
                folders[item.parts[0]].append(item.at(*item.parts[1:]))
        if not found and self._is_one_unnamed_notebook(items):
            return self.deliveries.append(Delivery(root, items))
        only_folder = len(folders) == 1 and not any(map(self._is_submission, files))
        self._loose(files, all_count=False)
        for name, inside in folders.items():
            held_download = len(inside) < sizes[name]
            if held_download or (only_folder and self._is_wrapper(root, name, inside)):
                self._tree(name, inside, place and place / name)
            elif any(map(self._is_submission, inside)):
                self.deliveries.append(Delivery(name, inside))
            else:
                self._ignore([item.at(name, *item.parts) for item in inside])

    def _is_nbgrader(self, root: str, items: list[Item]) -> bool:
        return any(
            len(item.parts) == 3
            and item.parts[1] in self.settings.lessons
            and (root == "submitted" or item.name == TIMESTAMP)
            for item in items
        )

    def _is_one_unnamed_notebook(self, items: list[Item]) -> bool:
        """A notebook that still has the hand-out's name is known by the folder or zip around it."""
        notebooks = [item for item in items if item.named_as_notebook]
        return (
            len(notebooks) == 1
            and notebooks[0].parts[:-1] in [(), (self.lesson,)]
            and self._names_nobody(notebooks[0].name)
            and not any(item.name.lower().endswith(_STAND_INS) for item in items)
        )

    def _is_wrapper(self, root: str, name: str, inside: list[Item]) -> bool:
        """Whether the only folder holds a class, as zipping a folder leaves it, or one student."""
        tops = {item.parts[0] for item in inside if item.named_as_notebook or item.is_zip}
        owners = {_stem(top) for top in tops if not self._names_nobody(top)}
        return len(owners) > 1 or name in (root, "submitted") or any(map(self._is_download, inside))

    def _names_nobody(self, filename: str) -> bool:
        handout = _stem(notebook_name(self.settings, self.lesson))
        original = _COPY_MARKS.sub("", _stem(filename))
        return bare(original) in (bare(self.lesson), bare(handout), "untitled")

    def _is_submission(self, item: Item) -> bool:
        if item.named_as_notebook or item.name.lower().endswith(_STAND_INS):
            return True
        return not item.is_support_file and b'"cells"' in item.head(self.settings.limits)

    def _loose(self, items: list[Item], all_count: bool) -> None:
        students: dict[str, list[Item]] = defaultdict(list)
        for item in items:
            if self._is_download(item):
                inside = zip_items(item, self.settings.limits, self.stack)
                found, rest = lms_deliveries(inside, self.settings.limits)
                self.deliveries += found
                self._ignore(rest)
            else:
                students[_stem(item.name)].append(item)
        ignored = []
        for name, own in students.items():
            if all_count or any(map(self._is_submission, own)):
                self.deliveries.append(Delivery(name, own))
            else:
                ignored += own
        self._ignore(ignored)

    def _is_download(self, item: Item) -> bool:
        """A loose zip is one student's, unless an LMS named several students in it."""
        with ExitStack() as stack, suppress(Refused):
            inside = zip_items(item, self.settings.limits, stack) if item.is_zip else []
            found, _ = lms_deliveries(inside, self.settings.limits)
            return len({delivery.lms.id for delivery in found if delivery.lms}) > 1
        return False

    def _nbgrader(self, items: list[Item], place: Path | None) -> None:
        students: dict[str, Delivery] = {}
        for item in items:
            if len(item.parts) < 3 or item.parts[1] != self.lesson:
                continue
            name = item.parts[0]
            folder = place and place / name / self.lesson
            delivery = students.setdefault(name, Delivery(name, folder=folder))
            if item.parts[2:] != (TIMESTAMP,):
                delivery.items.append(item.at(*item.parts[2:]))
                continue
            text = item.head(self.settings.limits).decode("utf-8-sig", "replace")
            delivery.time = read_timestamp(text)
            if delivery.time is None:
                note = f"{TIMESTAMP} holds no time that can be read, so lateness is not known."
                delivery.notes = (note,)
        self.deliveries += students.values()

    def _ignore(self, items: list[Item]) -> None:
        if names := [item.label for item in items if not item.is_support_file]:
            self.warnings.append(f"Ignored, as no student's notebook: {listed(names)}.")


def _stem(filename: str) -> str:
    return _ENDINGS.sub("", filename, count=1)
