import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from guessbot.storage import tables
from guessbot.storage.admin import migrating
from guessbot.storage.admin.opening import UnusableDatabase, opened
from guessbot.storage.records import Mode
from guessbot.storage.tables import metadata
from tests.storage.later import with_next_migration


def test_the_migrations_build_exactly_the_declared_tables(url):
    with opened(url) as engine, engine.connect() as db:
        assert compare_metadata(MigrationContext.configure(db), metadata) == []


def test_sqlite_syncs_every_commit(sqlite_url):
    with opened(sqlite_url) as engine, engine.connect() as db:
        assert db.exec_driver_sql("PRAGMA synchronous").scalar() == 2  # FULL
        assert db.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"


def has_later_table(path):
    with closing(sqlite3.connect(path)) as db:
        return bool(db.execute("SELECT * FROM sqlite_master WHERE name = 'later'").fetchall())


def test_a_migration_makes_a_backup_first(sqlite_url, tmp_path):
    migrating.prepare(sqlite_url)
    assert list(tmp_path.glob("*.bak")) == []
    migrating.prepare(sqlite_url, with_next_migration(tmp_path))
    (backup,) = tmp_path.glob("*.bak")
    assert has_later_table(Path(sqlite_url.database)) and not has_later_table(backup)
    assert migrating.check(sqlite_url.set(database=str(backup))) == "ready"


def test_a_migration_that_fails_changes_nothing(sqlite_url, tmp_path):
    with pytest.raises(UnusableDatabase):
        migrating.prepare(sqlite_url, with_next_migration(tmp_path, "    op.execute('nonsense')"))
    assert not has_later_table(sqlite_url.database) and migrating.check(sqlite_url) == "ready"


def test_the_index_of_ordinary_games_names_every_ordinary_mode():
    (index,) = (each for each in tables.games.indexes if each.name == "one_ordinary_game")
    where = str(index.dialect_options["sqlite"]["where"])
    assert [f"'{mode}'" in where for mode in Mode] == [mode.is_ordinary for mode in Mode]
