"""Pictures pasted into a text cell, which Jupyter attaches to it and Colab writes into its text."""

from __future__ import annotations

import hashlib
import re
from typing import Any
from urllib.parse import unquote

_PICTURE = re.compile(
    r"""!\[[^\]\n]{0,200}\]
        \((?P<markdown>(?:attachment:|data:image/)[^()\n]*+(?:\(\d+\)[^()\n]*+)?)\)
    | <img\s[^<>]{0,200}?src=["'](?P<html>(?:attachment:|data:image/)[^"'<>]*+)[^<>]*+>""",
    re.X,
)
_ADDRESS = re.compile(r"data:image/(png|jpeg|jpg|gif|webp|bmp|svg\+xml);base64,[A-Za-z0-9+/=]++")


def name_pictures(text: str, attachments: dict[str, Any]) -> tuple[str, dict[str, str]]:
    """Replace each picture by a short name that follows its content, and return them by name."""
    pictures = {}

    def named(found: re.Match[str]) -> str:
        address = (found["markdown"] or found["html"]).partition(' "')[0]
        file = address.removeprefix("attachment:")
        attached = attachments.get(file) or attachments.get(unquote(file))
        for kind, content in attached.items() if isinstance(attached, dict) else []:
            address = f"data:{kind};base64,{''.join(map(str, content))}"
        address = "".join(address.split())
        if not _ADDRESS.fullmatch(address):
            return found[0]
        name = f"picture:{hashlib.sha256(address.encode()).hexdigest()[:16]}"
        pictures[name] = address
        return f"![picture]({name})"

    has_any = "attachment:" in text or "data:image/" in text
    return _PICTURE.sub(named, text) if has_any else text, pictures
