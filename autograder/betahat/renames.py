"""Reading code that format 1 wrote.

Its lessons imported from `betahat.student`, and those names now come from the root. Course copies
are rewritten on disk, and stored bundles as they are read.
"""

import re

_OLD_IMPORT = re.compile(
    rb"^([ \t]*)from betahat\.student\.(?:key|answers|inputs|plotting) import (\([^)]*\)|.*)", re.M
)
_OLD_SUPPORT_LINES = re.compile(
    r'\Aimport os\nimport sys\n\nassert os.path.exists\("[\w-]+.betahat"\), \(\n.*\n.*\n\)\n'
    r"sys.path.insert\(0, .*\n\n"
)


def with_current_imports(source: bytes) -> bytes:
    def rewritten(found: re.Match[bytes]) -> bytes:
        names = re.sub(rb"\bAnswer\b(?! as )", b"Value as Answer", found[2])
        return found[1] + b"from betahat import " + names.replace(b"Answer as ", b"Value as ")

    return _OLD_IMPORT.sub(rewritten, source) if b"betahat.student." in source else source


def without_old_support_lines(source: str) -> str:
    """The set-up cell of a hand-out of format 1, as its author wrote it."""
    return _OLD_SUPPORT_LINES.sub("", source) if ".betahat" in source else source
