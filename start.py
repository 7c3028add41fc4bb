"""Set betahat up in .venv, with nothing but Python, and run it.

python3 start.py demo      or any other betahat command
python3 start.py test      the tests; further words go to pytest
python3 start.py lint      ruff, import-linter and mypy
"""

import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(*module_and_words: object, cwd: Path | None = ROOT) -> None:
    if status := subprocess.call([PYTHON, "-m", *map(str, module_and_words)], cwd=cwd):
        sys.exit(status)


def run_tool(name: str) -> None:
    if status := subprocess.call([PYTHON.with_name(name)], cwd=ROOT):
        sys.exit(status)


def install(extras: str) -> None:
    stamp, wanted = HOME / f"installed{extras}", (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Installing into .venv. This happens once, and takes a minute or two.", flush=True)
    if not PYTHON.exists():
        venv.create(HOME, with_pip=True, symlinks=os.name != "nt")
    run("pip", "install", "--quiet", "--editable", f".{extras}")
    stamp.write_bytes(wanted)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("betahat needs Python 3.11 or later.")
    words = sys.argv[1:] or ["--help"]
    install("[test,lint]" if words[0] in ("test", "lint") else "")
    # Ctrl-C is for the command, which may want to tidy up.
    signal.signal(signal.SIGINT, lambda *_: None)
    if words[0] == "test":
        run("pytest", "-n", "auto", *words[1:])
    elif words[0] == "lint":
        run("ruff", "check")
        run("ruff", "format", "--check")
        run_tool("lint-imports")
        run("mypy", "autograder", "solutions", "benchmarks", "start.py")
        for figures in sorted(ROOT.glob("notebooks/*/figures.py")):  # They share a module name.
            run("mypy", figures)
    else:
        run("betahat", *words, cwd=None)


if __name__ == "__main__":
    main()
