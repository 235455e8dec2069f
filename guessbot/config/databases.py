"""Which database a URL names, written as people type it or as providers hand it out."""

import os
import re
import ssl
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from guessbot.config.env_file import QUOTES, BadSetting

DEFAULT_DATABASE = "sqlite:///guessbot.db"

# These tune other drivers and their pools, and PostgreSQL's own library refuses them.
_FOREIGN_OPTIONS = (
    "connection_limit",
    "pgbouncer",
    "pool_mode",
    "pool_timeout",
    "prepared_statement_cache_size",
    "prepare_threshold",
    "socket_timeout",
    "statement_cache_size",
    "supa",
    "uselibpqcompat",
)
_SSL_MODES = {"true": "require", "1": "require", "no-verify": "require", "false": "disable"}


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
    named = {_snake_case(name): value for name, value in url.query.items()}
    query = {name: value for name, value in named.items() if name not in _FOREIGN_OPTIONS}
    if mode := query.pop("sslmode", query.pop("ssl", None)):
        query["sslmode"] = _SSL_MODES.get(str(mode).lower(), mode)
    if query.pop("sslaccept", None) == "strict":  # Prisma's, whose sslcert is the root to trust.
        query["sslmode"] = "verify-full"
        roots = ssl.get_default_verify_paths().cafile or "system"
        if "sslrootcert" not in query:
            query["sslrootcert"] = query.pop("sslcert", roots)
    schema = query.pop("schema", query.pop("current_schema", "public"))
    if schema != "public":  # The default needs no option, which a pooler might refuse.
        query["options"] = f'{query.get("options", "")} -csearch_path="{schema}"'.strip()
    return url.set(drivername="postgresql+psycopg", query=query)


def _snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?<!^ssl)(?=[A-Z])", "_", name).lower()
