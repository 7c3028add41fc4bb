"""`betahat site`: the solved lessons, written without touching a file that is someone else's."""

from __future__ import annotations

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from betahat.commands.terminal import near, out, safe, with_progress
from betahat.course.folder import Course
from betahat.course.lessons import load_lesson
from betahat.errors import BetahatError
from betahat.files import write_whole
from betahat.site.building import build
from betahat.site.solving import run, solved

# Lists the files that the last build wrote. Others, such as .git or CNAME, are left alone.
MANIFEST = ".betahat-site"
KERNELS = 2


def site(course: Course, folder: Path) -> None:
    if folder.exists() and not (folder / MANIFEST).is_file() and any(folder.glob("[!.]*")):
        raise BetahatError(f"{folder} is not empty, and betahat did not make it. Name a new one.")
    names = list(course.settings.lessons)
    kernels = ThreadPoolExecutor(KERNELS)
    try:
        running = [
            kernels.submit(run, solved(load_lesson(course, name)))
            for name in with_progress(names, "Solving lessons", len(names))
        ]
        done = [lesson.result() for lesson in with_progress(running, "Running them", len(names))]
    finally:
        kernels.shutdown(cancel_futures=True)
    _write(folder, build(course.settings.title, done))
    out.print(safe(f"Built {len(done)} walkthrough(s). Open {near(folder / 'index.html')}"))
    out.print("The site holds every solution: keep it from a class that you are still grading.")


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    manifest = folder / MANIFEST
    listed = manifest.read_text("utf-8", "replace").splitlines() if manifest.exists() else []
    ours = {name for name in listed if folder.resolve() in (folder / name).resolve().parents}
    for name in files.keys() - ours:
        if (folder / name).exists() and (folder / name).read_bytes() != files[name]:
            raise BetahatError(f"{folder / name} is in the way, and betahat did not write it.")
    # Listed before they are written, so that a build that is killed can be run again.
    write_whole(manifest, "\n".join(sorted(ours | files.keys())))
    for name, content in files.items():
        write_whole(folder / name, content)
    for name in ours - files.keys():
        (folder / name).unlink(missing_ok=True)
    write_whole(manifest, "\n".join(sorted(files)))
