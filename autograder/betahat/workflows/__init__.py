"""What each command does, from start to end."""

import sys
from typing import Any, cast

# nbformat imports jsonschema, which imports this if it can, to check a format that no notebook
# uses. That takes over a second.
cast(Any, sys.modules).setdefault("rfc3987_syntax", None)
