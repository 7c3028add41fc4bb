"""Small pieces of the sentences that messages are made of."""

import unicodedata
from collections.abc import Iterable, Sequence
from difflib import get_close_matches


def listed(names: Sequence[str], most: int = 4, quote: str = "`") -> str:
    """Names in a sentence: `a`, `b` and `c`."""
    shown = [f"{quote}{name}{quote}" for name in names[:most]]
    if len(names) > most:
        shown.append(f"{len(names) - most} more")
    return f"{', '.join(shown[:-1])} and {shown[-1]}" if len(shown) > 1 else "".join(shown)


def suggest(name: str, valid: Iterable[str]) -> str:
    """A sentence that offers the valid name nearest to a mistyped one."""
    names = list(valid)
    nearest = get_close_matches(name.lower(), names, n=1, cutoff=0.5)
    return f"Did you mean '{nearest[0]}'?" if nearest else f"Choose from: {', '.join(names)}."


def bare(name: str) -> str:
    """A name without case, spaces or punctuation, which is all that Canvas keeps of it."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name).casefold()))


def name_key(name: str) -> str:
    """The same for `Carmen García` and `GARCÍA, Carmen`."""
    return " ".join(sorted(filter(None, map(bare, name.replace(",", " ").split()))))


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
