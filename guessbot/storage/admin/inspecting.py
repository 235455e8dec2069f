"""Finding out what a database holds, without changing it."""

from pathlib import Path

from sqlalchemy import URL, Connection, Engine, inspect

from guessbot.storage.admin.opening import UnfitDatabase, UnusableDatabase, corrupt, opened
from guessbot.storage.connecting import describe, sqlite_path, transaction
from guessbot.storage.shared_state import last_move_in

MIGRATIONS = Path(__file__).parents[1] / "migrations"


def last_move(url: URL) -> float | None:
    """When the database last took a move, if ever. One that was never set up is refused."""
    if (path := sqlite_path(url)) and not path.exists():
        raise UnusableDatabase(f"There is no database at {path}.")
    with opened(url) as engine, transaction(engine, write=False) as db:
        if revision_of(db, revisions(MIGRATIONS)) is None:
            raise UnfitDatabase(
                f"The database at {describe(url)} is empty, so the bot would start afresh on it. "
                "If it should hold games, restore a backup."
            )
        return last_move_in(db)


def require_fit(engine: Engine) -> None:
    """This reads all of SQLite's file, so it must not hold the lock that a running bot needs."""
    where = describe(engine.url)
    with transaction(engine, write=False) as db:
        if db.dialect.name == "sqlite":
            if db.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                raise corrupt(where)
            return
        encoding = db.exec_driver_sql("SHOW server_encoding").scalar()
    if encoding not in ("UTF8", "SQL_ASCII"):  # The second stores any bytes as they come.
        raise UnfitDatabase(
            f"The database at {where} is in {encoding}, which cannot hold every player's name. "
            "Make one with `createdb --encoding=UTF8 --locale=C --template=template0 NAME`, "
            "and move any games over with pg_dump."
        )


def revision_of(db: Connection, known: list[str]) -> str | None:
    """The database's revision, if it is ours. None means that it is empty."""
    where = describe(db.engine.url)
    tables, revision = inspect(db).get_table_names(), None
    if "alembic_version" in tables:
        revision = db.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if tables and (revision is None or "games" not in tables):
        raise UnfitDatabase(
            f"The database at {where} holds another program's tables. Choose another DATABASE_URL."
        )
    if revision is not None and revision not in known:
        raise UnfitDatabase(
            f"The database at {where} is from a newer release of guessbot. Upgrade guessbot."
        )
    if not tables and db.dialect.name == "postgresql":
        _require_schema(db)
    return revision


def _require_schema(db: Connection) -> None:
    """Since PostgreSQL 15, only a database's owner may create tables in `public`."""
    if not db.exec_driver_sql("SELECT has_schema_privilege(current_schema(), 'CREATE')").scalar():
        raise UnfitDatabase(
            f"This user has no schema to create tables in at {describe(db.engine.url)}. "
            "Make the user the database's owner, and create any schema that the URL names."
        )


def revisions(migrations: Path) -> list[str]:
    """Oldest first. A migration's file name starts with its revision."""
    return sorted(path.name.partition("_")[0] for path in migrations.glob("versions/[0-9]*.py"))
