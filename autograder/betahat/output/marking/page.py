"""The page itself, as one file with its style and scripts inside."""

import base64
import hashlib
from importlib.resources import files

from markupsafe import Markup

from betahat.output.marking.queues import Json
from betahat.output.markup import templates

SCRIPTS = ("outbox.js", "backends.js", "view.js", "marking.js", "controls.js")


def marking_page(start: Json) -> str:
    """`start` has a `token` if there is a server, and otherwise all the `queues`."""
    folder = files("betahat.output.marking")
    script = "\n".join((folder / name).read_text("utf-8") for name in SCRIPTS)
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return (
        templates()
        .get_template("marking.html")
        .render(
            start=start,
            script=Markup(script),
            digest=digest,
            style=Markup((folder / "marking.css").read_text("utf-8")),
        )
    )
