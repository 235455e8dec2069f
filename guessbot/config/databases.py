"""Which database a URL names, written as people type it or as providers hand it out."""

import logging
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from guessbot.config.env_file import QUOTES
from guessbot.config.refusals import BadSetting

log = logging.getLogger(__name__)

DEFAULT_DATABASE = "sqlite:///guessbot.db"

# These tune other drivers and their pools, and PostgreSQL's own library refuses them.
_FOREIGN_OPTIONS = (
    "connection_limit",
    "pgbouncer",
    "pool_mode",
    "pool_timeout",
    "prepared_statement_cache_size",
    "prepareThreshold",
    "socket_timeout",
    "statement_cache_size",
    "supa",
    "uselibpqcompat",
)
_SSL_MODES = {"true": "require", "1": "require", "no-verify": "require", "false": "disable"}


def choose(text: str, former_readings: Sequence[str]) -> URL:
    """The database that DATABASE_URL names, unless release 1.0.0 made one by misreading it."""
    # systemd joins a comment to the quoted value before it.
    text = re.sub(r"^(sqlite.*?\.(?:db|sqlite3?))#.*", r"\1", text) or DEFAULT_DATABASE
    meant = _readable(text)
    in_use, *others = (_readable(reading or DEFAULT_DATABASE) for reading in former_readings)
    existing = next((url for url in (in_use, meant, *others) if url and _is_file(url)), None)
    if existing and existing != meant:
        log.warning(
            "Keeping the database at %s, which an earlier release made by misreading DATABASE_URL. "
            "To end this warning, give that file a plain name and set DATABASE_URL to it.",
            existing.database,
        )
        return existing
    if meant is None and in_use and " #" in str(in_use.password):  # That was no comment.
        return in_use
    return database_url(text)


def _is_file(url: URL) -> bool:
    # Path's raises on a name that is too long.
    return url.drivername == "sqlite" and os.path.isfile(url.database or "")  # noqa: PTH113


def _readable(text: str) -> URL | None:
    with suppress(BadSetting):
        return database_url(text)
    return None


def database_url(text: str, name: str = "DATABASE_URL") -> URL:
    bare = re.sub(rf"^(psql\s+)?[{QUOTES}]?(jdbc:)?", "", text.strip().strip(QUOTES))
    try:
        url = make_url(bare)
    except (ArgumentError, ValueError):
        url = URL.create("unknown")
    if "@" in f"{url.host}{url.database}" and url.password:  # The rest would pass for a host.
        raise BadSetting(f"In the password in {name}, write @ as %40.")
    kind = url.get_backend_name().lower()
    if kind in ("postgres", "postgresql"):
        return _for_psycopg(url)
    if kind == "sqlite" and url.database and url.database != ":memory:" and not url.host:
        path = os.path.expanduser(url.database)  # noqa: PTH111  (Path's raises on an unknown user.)
        try:
            return URL.create("sqlite", database=str(Path(path).resolve()))
        except (OSError, ValueError) as error:
            raise BadSetting(f"This system cannot use the path in {name}: {error}") from error
    raise BadSetting(
        f"{name} must look like {DEFAULT_DATABASE} or postgresql://user:password@host/name."
    )


def _for_psycopg(url: URL) -> URL:
    query = {name: value for name, value in url.query.items() if name not in _FOREIGN_OPTIONS}
    if mode := query.pop("sslmode", query.pop("ssl", None)):
        query["sslmode"] = _SSL_MODES.get(str(mode).lower(), mode)
    schema = query.pop("schema", query.pop("currentSchema", "public"))
    if schema != "public":  # The default needs no option, which a pooler might refuse.
        query["options"] = f'{query.get("options", "")} -csearch_path="{schema}"'.strip()
    return url.set(drivername="postgresql+psycopg", query=query)
