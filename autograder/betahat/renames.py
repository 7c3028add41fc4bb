"""Format 1 of a lesson's code imported from `betahat.student`. Those names now come from the root.

Course copies are rewritten on disk, and stored bundles as they are read.
"""

import re

_OLD_IMPORT = re.compile(
    rb"^([ \t]*)from betahat\.student\.(?:key|answers|inputs|plotting) import (\([^)]*\)|.*)", re.M
)


def with_current_imports(source: bytes) -> bytes:
    def rewritten(found: re.Match[bytes]) -> bytes:
        names = re.sub(rb"\bAnswer\b(?! as )", b"Value as Answer", found[2])
        return found[1] + b"from betahat import " + names.replace(b"Answer as ", b"Value as ")

    return _OLD_IMPORT.sub(rewritten, source) if b"betahat.student." in source else source
