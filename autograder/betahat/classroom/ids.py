"""Students' ids, which are also the names of folders."""

import re
import sys
import unicodedata

_SAFE = re.compile(r"[^\W_]([\w .@-]*[\w-])?")
_WINDOWS_DEVICES = re.compile(r"(?i)(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(\..*)?")


def is_safe(student: str) -> bool:
    """Fit to be one folder name on any system, and to stand in nbgrader's patterns."""
    on_disk = student.encode(sys.getfilesystemencoding(), "replace")
    if len(on_disk) > 100 or b"?" in on_disk or _WINDOWS_DEVICES.fullmatch(student):
        return False
    return bool(_SAFE.fullmatch(student))


def slug(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[A-Za-z0-9]+", plain))[:60].strip("-") or "student"
