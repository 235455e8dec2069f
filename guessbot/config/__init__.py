"""Settings, from the environment or from `.env` in the working directory."""

import logging
import re
from dataclasses import dataclass, field
from importlib.util import find_spec

from sqlalchemy import URL

from guessbot.config.databases import DEFAULT_DATABASE, database_url
from guessbot.config.env_file import ENV_FILE, QUOTES, BadSetting, visible
from guessbot.config.sources import Sources

__all__ = ["ENV_FILE", "BadSetting", "Config", "clean_token", "database_url", "load"]


log = logging.getLogger(__name__)


def _has_sandbox() -> bool:
    return find_spec("pydantic_monty") is not None


@dataclass(frozen=True)
class Config:
    database_url: URL
    token: str | None = field(default=None, repr=False)
    token_origin: str = ""
    chat_guesses: bool = False
    run_programs: bool = field(default_factory=_has_sandbox)
    retention_days: int = 365
    shard_count: int = 1
    shard_ids: tuple[int, ...] | None = None
    metrics_host: str = "127.0.0.1"
    metrics_port: int | None = None
    proxy: str = field(default="", repr=False)  # It may hold a password.
    no_proxy: str = ""
    certificates: str = ""


def load() -> Config:
    found = Sources()
    shard_count = _whole(found, "SHARD_COUNT", 1, 100_000)
    config = Config(
        database_url=_database(found),
        token=clean_token(found.text("DISCORD_TOKEN")),
        token_origin=found.origin("DISCORD_TOKEN"),
        chat_guesses=_switch(found, "CHAT_GUESSES", Config.chat_guesses),
        run_programs=_runs_programs(found),
        retention_days=_whole(found, "RETENTION_DAYS", 1, 36_500) or Config.retention_days,
        shard_count=shard_count or Config.shard_count,
        shard_ids=_shard_ids(found.text("SHARD_IDS"), shard_count),
        metrics_host=found.text("METRICS_HOST") or Config.metrics_host,
        metrics_port=_whole(found, "METRICS_PORT", 1, 65_535),
        proxy=found.text("HTTPS_PROXY"),
        no_proxy=found.text("NO_PROXY"),
        certificates=found.text("SSL_CERT_FILE"),
    )
    found.notice_misspellings()
    return config


def _database(found: Sources) -> URL:
    try:
        return database_url(found.text("DATABASE_URL") or DEFAULT_DATABASE)
    except BadSetting:
        whole = database_url(found.with_comment("DATABASE_URL"))
        if " #" in str(whole.password):  # That was no comment.
            return whole
        raise


def clean_token(pasted: str) -> str | None:
    token = visible(pasted).strip(QUOTES + " \t\r\n")
    token = re.sub(r"(?i)^bot\s+", "", token).strip(QUOTES)
    if not re.fullmatch(r"[!-~]*", token):
        raise BadSetting(
            "DISCORD_TOKEN holds a space or a character that no token has. Copy it again."
        )
    return token or None


def _whole(found: Sources, name: str, least: int, most: int) -> int | None:
    text = found.text(name)
    if not text:
        return None
    if not (re.fullmatch(r"[0-9]{1,9}", text) and least <= int(text) <= most):
        raise BadSetting(f"{name} must be a whole number from {least} to {most}.")
    return int(text)


def _switch(found: Sources, name: str, default: bool) -> bool:
    text = (found.text(name) or str(default)).lower()
    if text not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
        raise BadSetting(f"{name} must be true or false.")
    return text in ("true", "yes", "on", "1")


def _runs_programs(found: Sources) -> bool:
    wanted = _switch(found, "RUN_PROGRAMS", default=True)
    if wanted and not _has_sandbox():
        log.warning(
            "/code is off, as its sandbox, pydantic-monty, is not installed. "
            "There is none for Windows on ARM or for ARMv6."
        )
    return wanted and _has_sandbox()


def _shard_ids(text: str, count: int | None) -> tuple[int, ...] | None:
    if not text:
        return None
    if count is None:
        raise BadSetting("SHARD_IDS needs SHARD_COUNT, the number of shards in all processes.")
    ids = [part.strip() for part in text.split(",")]
    if not all(re.fullmatch(r"[0-9]{1,9}", part) and int(part) < count for part in ids):
        raise BadSetting(f"SHARD_IDS must be numbers from 0 to {count - 1}, such as 0,1.")
    return tuple(sorted(set(map(int, ids))))
