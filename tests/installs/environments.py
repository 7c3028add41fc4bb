"""Making virtual environments, and running programs in them."""

import os
import subprocess
import sys


def run(*command, **options):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def uv(*arguments):
    run(sys.executable, "-m", "uv", *arguments)


def environment(folder, *packages, python=sys.executable):
    uv("venv", "--python", python, folder)
    uv("pip", "install", "--python", folder / "bin/python", *packages)
    return folder / "bin"


def bare(programs):
    """Free to cache bytecode, and with no way back to this environment."""
    home = str(programs.parent)
    return {"PATH": f"{programs}:{os.defpath}", "HOME": home, "OMP_NUM_THREADS": "1"}
