"""Settings, from the environment or from `.env` in the working directory."""

import codecs
import os
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from io import StringIO
from pathlib import Path

from dotenv.parser import parse_stream
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

ENV_FILE = Path(".env")
DEFAULT_DATABASE = "sqlite:///guessbot.db"
QUOTES = "\"'`´‘’‚‛“”„‟«»‹›「」"


class BadSetting(Exception):
    """The message tells the host what to change. It never repeats a secret."""


@dataclass(frozen=True)
class Config:
    database_url: URL
    token: str | None = field(default=None, repr=False)
    chat_guesses: bool = False
    retention_days: int = 365
    shard_count: int = 1
    shard_ids: tuple[int, ...] | None = None
    metrics_host: str = "127.0.0.1"
    metrics_port: int | None = None


def load() -> Config:
    """The environment wins over the file. An empty value counts as none."""
    sources = (*read_env_file(ENV_FILE).items(), *os.environ.items())
    values = {name: value.strip() for name, value in sources if value.strip()}
    shard_count = _whole(values, "SHARD_COUNT", 1, 100_000)
    return Config(
        database_url=database_url(values.get("DATABASE_URL", DEFAULT_DATABASE)),
        token=clean_token(values.get("DISCORD_TOKEN", "")),
        chat_guesses=_switch(values, "CHAT_GUESSES"),
        retention_days=_whole(values, "RETENTION_DAYS", 1, 36_500) or Config.retention_days,
        shard_count=shard_count or Config.shard_count,
        shard_ids=_shard_ids(values.get("SHARD_IDS"), shard_count),
        metrics_host=values.get("METRICS_HOST", Config.metrics_host),
        metrics_port=_whole(values, "METRICS_PORT", 1, 65_535),
    )


def clean_token(pasted: str) -> str | None:
    token = _visible(pasted).strip(QUOTES + " \t\r\n")
    token = re.sub(r"(?i)^bot\s+", "", token).strip(QUOTES)
    if not re.fullmatch(r"[!-~]*", token):
        raise BadSetting(
            "DISCORD_TOKEN holds a space or a character that no token has. Copy it again."
        )
    return token or None


def database_url(text: str, name: str = "DATABASE_URL") -> URL:
    try:
        url = make_url(text.strip(QUOTES))
    except (ArgumentError, ValueError):
        url = URL.create("unknown")
    if "@" in f"{url.host}{url.database}" and url.password:  # The rest would pass for a host.
        raise BadSetting(f"In the password in {name}, write @ as %40.")
    if url.drivername in ("postgres", "postgresql", "postgresql+psycopg"):
        return url.set(drivername="postgresql+psycopg")
    if url.drivername == "sqlite" and url.database and url.database != ":memory:" and not url.host:
        path = os.path.expanduser(url.database)  # noqa: PTH111  (Path's raises on an unknown user.)
        try:
            return URL.create("sqlite", database=str(Path(path).resolve()))
        except (OSError, ValueError) as error:
            raise BadSetting(f"This system cannot use the path in {name}: {error}") from error
    raise BadSetting(
        f"{name} must look like {DEFAULT_DATABASE} or postgresql://user:password@host/name."
    )


def _whole(values: Mapping[str, str], name: str, least: int, most: int) -> int | None:
    text = values.get(name)
    if text is None:
        return None
    if not (re.fullmatch(r"[0-9]{1,9}", text) and least <= int(text) <= most):
        raise BadSetting(f"{name} must be a whole number from {least} to {most}.")
    return int(text)


def _switch(values: Mapping[str, str], name: str) -> bool:
    text = values.get(name, "false").lower()
    if text not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
        raise BadSetting(f"{name} must be true or false.")
    return text in ("true", "yes", "on", "1")


def _shard_ids(text: str | None, count: int | None) -> tuple[int, ...] | None:
    if text is None:
        return None
    if count is None:
        raise BadSetting("SHARD_IDS needs SHARD_COUNT, the number of shards in all processes.")
    ids = [part.strip() for part in text.split(",")]
    if not all(re.fullmatch(r"[0-9]{1,9}", part) and int(part) < count for part in ids):
        raise BadSetting(f"SHARD_IDS must be numbers from 0 to {count - 1}, such as 0,1.")
    return tuple(sorted(set(map(int, ids))))


_QUOTED = re.compile(rf"(?m)^([^#=\n]+=)[ \t]*[{QUOTES}](.*?)[{QUOTES}][ \t]*(?:#.*)?$")


def read_env_file(path: Path) -> dict[str, str]:
    def requote(match: re.Match[str]) -> str:
        # Any pair of quotes will do, and the backslashes in a Windows path are no escapes.
        return "{}'{}'".format(match[1], re.sub(r"['\\]", r"\\\g<0>", match[2]))

    values = {}
    for binding in parse_stream(StringIO(_QUOTED.sub(requote, env_file_text(path)))):
        if binding.error or (binding.key and binding.value is None):
            text = binding.original.string
            line = binding.original.line + text[: -len(text.lstrip())].count("\n")
            raise BadSetting(
                f"Line {line} of {path.resolve()} is not NAME=value, as in DISCORD_TOKEN=abc. "
                "The file must be plain text."
            )
        if binding.key and binding.value:
            values[binding.key.upper()] = binding.value
    return values


def env_file_text(path: Path) -> str:
    """The file's text, in whichever encoding Notepad saved it."""
    if not path.exists() or path.is_dir():  # Some people call their virtual environment .env.
        return ""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise BadSetting(f"Cannot read {path.resolve()}: {error.strerror}.") from error
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", "replace")
    elif b"\0" in data[:2]:
        text = data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", "replace")
    else:
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            text = data.decode("cp1252", "replace")
    return "\n".join(_visible(text).splitlines())


def _visible(text: str) -> str:
    kept = (char for char in text if unicodedata.category(char) != "Cf" and char != "\x1a")
    return "".join(" " if unicodedata.category(char) == "Zs" else char for char in kept)
