"""From pages to a site, by Sphinx with the Furo theme."""

from __future__ import annotations

import io
import tempfile
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from betahat.errors import BetahatError
from betahat.files import write_atomically
from betahat.output.site.pages import front_page, lesson_page, page_name
from betahat.output.site.solving import Walkthrough

# Matrices and sums need a font made for maths, and many phones have none.
MATHS_FONT = files("betahat.output.site") / "stix-two-math.woff2"
FONT_LICENCE = files("betahat.output.site") / "stix-two-math-licence.txt"
STYLE = files("betahat.output.site") / "site.css"
SETTINGS = {
    "extensions": ["sphinx.ext.githubpages"],
    "html_theme": "furo",
    "html_theme_options": {"top_of_page_buttons": []},
    "html_css_files": [STYLE.name],
    "html_copy_source": False,
    "html_show_copyright": False,
    "html_use_index": False,
    # A summary could give a solution away, and cannot be fetched from a file:// address.
    "html_show_search_summary": False,
    "pygments_style": "a11y-light",
    "smartquotes": False,
    "suppress_warnings": ["misc.highlighting_failure"],
}


def build(title: str, walkthroughs: Sequence[Walkthrough]) -> dict[str, bytes]:
    """The site's files, by their paths."""
    site = {
        f"_static/{asset.name}": asset.read_bytes() for asset in (STYLE, MATHS_FONT, FONT_LICENCE)
    }
    with tempfile.TemporaryDirectory() as scratch:
        source, built = Path(scratch, "source"), Path(scratch, "built")
        write_atomically(source / "index.rst", front_page(title, [w.lesson for w in walkthroughs]))
        for walkthrough in walkthroughs:
            page, figures = lesson_page(walkthrough)
            write_atomically(source / f"{page_name(walkthrough.lesson)}.rst", page)
            site |= figures
        settings, faults = SETTINGS | {"project": title, "html_title": title}, io.StringIO()
        with patch_docutils(), docutils_namespace():
            folders = source, None, built, Path(scratch, "cache")
            Sphinx(*folders, "html", settings, status=None, warning=faults).build()
        if faults.getvalue():
            raise BetahatError(f"Sphinx could not lay out the lessons:\n{faults.getvalue()}")
        paths = (path for path in built.rglob("*") if path.is_file())
        return {path.relative_to(built).as_posix(): path.read_bytes() for path in paths} | site
