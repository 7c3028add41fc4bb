"""Running a Jupyter server until the user stops it."""

from __future__ import annotations

import logging
import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from betahat.errors import BetahatError

NBGRADER_EXTENSIONS = ("formgrader", "validate_assignment", "assignment_list", "course_list")

LOGGING = {
    "filters": {"exchange": {"()": f"{__name__}.WithoutExchangeAlarm"}},
    "handlers": {"console": {"filters": ["exchange"]}},
}


class WithoutExchangeAlarm(logging.Filter):
    """Formgrader raises an alarm on every page if the class has no nbgrader exchange."""

    def filter(self, record: logging.LogRecord) -> bool:
        return not str(record.msg).startswith("Unwritable directory, please contact")


def serve(
    folder: Path,
    page: str,
    options: Sequence[str],
    environment: Mapping[str, str],
    extensions: Sequence[str] = (),
) -> None:
    """Only the named nbgrader extensions are on: Validate would run notebooks unconfined."""
    switches = {
        f"nbgrader.server_extensions.{name}": name in extensions for name in NBGRADER_EXTENSIONS
    }
    command = [
        sys.executable, "-P", "-m", "jupyterlab",
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url={page}",
        f"--ServerApp.jpserver_extensions={switches}",
        # The address to open is still printed.
        "--ServerApp.log_level=ERROR",
        "--LabApp.log_level=ERROR",
        f"--ServerApp.logging_config={LOGGING}",
        "--LabApp.extension_manager=readonly",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]  # fmt: skip
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")
    server = subprocess.Popen([*command, *options], cwd=folder, env={**os.environ, **environment})
    # Ctrl-C reaches the server too, which asks whether to stop.
    signal.signal(signal.SIGINT, lambda *_: None)
    signal.signal(signal.SIGTERM, lambda *_: server.terminate())
    if server.wait() > 0:
        raise BetahatError("Jupyter stopped with an error; its last lines above say why.")
