"""How objects are stored as JSON.

Each stored class has a `record` that gives the key of each field. The keys belong to the files
that users keep, so they never change, while a field can be renamed freely.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Codec(Generic[T]):
    dump: Callable[[T], Any]
    load: Callable[[Any], T]


AS_IS: Codec[Any] = Codec(lambda value: value, lambda value: value)


def record(cls: Callable[..., T], /, **fields: str | tuple[str, Codec[Any]]) -> Codec[T]:
    """Each keyword is a field, with its key and, unless it is plain JSON, its codec.

    A field whose key is absent takes its default.
    """
    plan = [
        (field, *((spec, AS_IS) if isinstance(spec, str) else spec))
        for field, spec in fields.items()
    ]
    return Codec(
        lambda thing: {key: codec.dump(getattr(thing, field)) for field, key, codec in plan},
        lambda data: cls(**{field: c.load(data[key]) for field, key, c in plan if key in data}),
    )


def each(codec: Codec[T], container: Callable[..., Any] = list) -> Codec[Any]:
    return Codec(
        lambda things: list(map(codec.dump, things)), lambda data: container(map(codec.load, data))
    )


def optional(codec: Codec[T]) -> Codec[T | None]:
    return Codec(
        lambda thing: None if thing is None else codec.dump(thing),
        lambda data: None if data is None else codec.load(data),
    )


def text_of(cls: Callable[[str], T]) -> Codec[T]:
    """For a class that is stored as its text, such as a StrEnum."""
    return Codec(str, cls)


MOMENT: Codec[datetime | None] = optional(Codec(datetime.isoformat, datetime.fromisoformat))
TUPLE: Codec[Any] = Codec(list, tuple)
