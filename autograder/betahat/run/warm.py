"""The clean process from which submissions are forked, or, with no fork, the one they run in.

It starts with an empty environment and never sees a key, so a child inherits no secret.
"""

from __future__ import annotations

import gc
import io
import os
import pickle
import shutil
import signal
import socket
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import pandas as pd
import psutil

from betahat.run.child import Child
from betahat.run.confinement import Confinement
from betahat.student.workspace import quiet_shell

MEGABYTE = 1_000_000
MOST_OPEN_FILES = 64


def main() -> None:
    orders, answers = os.dup(0), os.dup(1)
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    if sys.argv[1] == "fork":
        os.close(answers)
        serve_forks(socket.socket(fileno=orders))
    else:
        os.dup2(nowhere, 2)
        threading.Thread(target=_die_with_grader, args=[int(sys.argv[3])], daemon=True).start()
        Child(open(orders, "rb"), open(answers, "wb")).serve(Path(sys.argv[2]))  # noqa: SIM115
    os._exit(0)


def serve_forks(control: socket.socket) -> None:
    children: set[int] = set()
    plan = pickle.loads(control.recv(MEGABYTE))
    try:
        confinement = Confinement(plan["secret"], may_fork=plan["limits"]["processes"] > 1)
        _warm_up(plan["imports"])
        while True:
            message, pipes, _, _ = socket.recv_fds(control, 4096, 2)
            if not message:
                return
            order, subject = pickle.loads(message)
            if order == "end":
                children.remove(subject)
                reply = _end(subject)
            elif reply := os.fork():
                children.add(reply)
            else:
                control.close()
                _live_as_child(pipes, subject, confinement, plan["limits"])
            for pipe in pipes:
                os.close(pipe)
            control.send(pickle.dumps(reply))
    except ConnectionError:
        return
    finally:  # Also reached when the grader is killed.
        for child in children:
            _end(child)
        shutil.rmtree(plan["scratch_root"], ignore_errors=True)


def _warm_up(imports: list[str]) -> None:
    for statement in imports:
        with suppress(Exception):  # The set-up cell will report it.
            exec(statement, {})
    quiet_shell().transform_cell("%time 1")
    table = pd.read_csv(io.StringIO("a,b\n1,x\n2,y\n")).dropna(subset=["a"])
    pickle.loads(pickle.dumps(table)).equals(table.copy())
    # Frozen objects are never scanned again, so children share their pages.
    gc.collect()
    gc.freeze()


def _live_as_child(
    pipes: list[int], scratch: Path, confinement: Confinement, limits: dict[str, Any]
) -> None:
    import resource

    try:
        os.setpgid(0, 0)
        memory = psutil.Process().memory_info().vms + limits["memory_mb"] * MEGABYTE
        for limit, most in (
            (resource.RLIMIT_AS, memory),
            (resource.RLIMIT_FSIZE, int(limits["disk_mb"] * MEGABYTE)),
            (resource.RLIMIT_NOFILE, MOST_OPEN_FILES),
            (resource.RLIMIT_CORE, 0),
        ):
            hard = resource.getrlimit(limit)[1]
            most = most if hard == resource.RLIM_INFINITY else min(most, hard)
            resource.setrlimit(limit, (most, most))
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        os.dup2(1, 2)
        confinement.apply(scratch)
        with open(pipes[0], "rb") as orders, open(pipes[1], "wb") as answers:
            Child(orders, answers).serve(scratch)
    finally:
        os._exit(1)


def _end(child: int) -> int:
    for kill in (os.kill, os.killpg):
        with suppress(ProcessLookupError):
            kill(child, signal.SIGKILL)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def _die_with_grader(grader: int) -> None:
    while psutil.pid_exists(grader):
        time.sleep(1)
    os._exit(1)


if __name__ == "__main__":
    main()
