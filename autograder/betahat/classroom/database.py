"""Making and opening gradebook.db, which is nbgrader's database with a few tables of our own.

It is used by plain SQL, because importing nbgrader's API would take longer than most jobs.
"""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from betahat.errors import BetahatError
from betahat.files import write_atomically

OWN_TABLES = """
CREATE TABLE IF NOT EXISTS betahat_record (
    kind TEXT, lesson TEXT, key TEXT, value BLOB NOT NULL, PRIMARY KEY (kind, lesson, key));
CREATE TABLE IF NOT EXISTS betahat_change (
    id INTEGER PRIMARY KEY, command TEXT NOT NULL, time TEXT NOT NULL, is_finished BOOLEAN);
CREATE TABLE IF NOT EXISTS betahat_undo (
    change INTEGER, kind TEXT, lesson TEXT, key TEXT, value BLOB,
    PRIMARY KEY (change, kind, lesson, key));
CREATE INDEX IF NOT EXISTS betahat_grade_by_notebook ON grade (notebook_id);
CREATE INDEX IF NOT EXISTS betahat_comment_by_notebook ON comment (notebook_id);
CREATE INDEX IF NOT EXISTS betahat_notebook_by_submission ON submitted_notebook (assignment_id);
"""


@contextmanager
def open_gradebook(path: Path) -> Iterator[sqlite3.Connection]:
    if not path.exists():
        raise BetahatError(f"{path} is missing. Restore it, or release and grade again.")
    try:
        with closing(sqlite3.connect(path, timeout=60, isolation_level=None)) as database:
            yield database
    except sqlite3.DatabaseError as error:
        raise BetahatError(f"{path}: {error}. Nothing was half stored.") from None


@contextmanager
def transaction(database: sqlite3.Connection) -> Iterator[None]:
    """All of the block is stored, or none of it. An inner one is part of the outer one."""
    if database.in_transaction:
        yield
        return
    database.execute("BEGIN IMMEDIATE")
    with database:
        yield


def create_gradebook(path: Path) -> None:
    """A gradebook that is already there, perhaps made by nbgrader, only gains our tables."""
    if not path.exists():
        write_atomically(path, _empty_gradebook())
    with open_gradebook(path) as database:
        database.executescript(OWN_TABLES)


def _empty_gradebook() -> bytes:
    """As nbgrader's `Gradebook` makes it, which would need `alembic` on the PATH."""
    from alembic.script import ScriptDirectory
    from nbgrader.api import Base
    from nbgrader.dbutil import ALEMBIC_DIR
    from sqlalchemy import create_engine

    with closing(sqlite3.connect(":memory:")) as database:
        Base.metadata.create_all(create_engine("sqlite://", creator=lambda: database))
        database.execute("CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL)")
        version = ScriptDirectory(ALEMBIC_DIR).get_current_head()
        database.execute("INSERT INTO alembic_version (version_num) VALUES (?)", [version])
        database.commit()
        return database.serialize()
