"""The host's commands. Each fails with one clear message, never a traceback."""

import asyncio
import sys
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from guessbot import config, terminal
from guessbot.chat.core.invite import invite_link
from guessbot.config import BadSetting
from guessbot.engine.span import DEFAULT_SPAN
from guessbot.hosting import account, first_run, serving
from guessbot.hosting.network import Unreachable
from guessbot.storage import copying, migrating
from guessbot.storage.connecting import Unavailable, describe, sqlite_path

FAILED = 1
MISCONFIGURED = 2  # Trying again would not help.


def guarded(command: Callable[[], None]) -> int:
    """Run a command, and return its exit code."""
    try:
        command()
    except (BadSetting, migrating.UnfitDatabase) as problem:
        print(problem, file=sys.stderr)
        return MISCONFIGURED
    except (Unreachable, migrating.UnusableDatabase) as problem:
        print(problem, file=sys.stderr)
        return FAILED
    except Unavailable as problem:
        print(f"Cannot use the database: {problem}", file=sys.stderr)
        return FAILED
    return 0


def run() -> None:
    settings = config.load()
    if not (sys.stdin and sys.stdin.isatty()):
        if settings.token is None:
            raise account.missing_token()
        serving.serve(settings)
    elif ready := first_run.set_up(settings):
        serving.serve(ready)
    elif (instead := first_run.ask_what_instead()) == "demo":
        demo(dm=False, open_browser=True)
    elif instead == "play":
        terminal.play(DEFAULT_SPAN)


def check() -> None:
    settings = config.load()
    print("Settings: ok")
    print(f"Database: {describe(settings.database_url)} ({migrating.check(settings.database_url)})")
    found = asyncio.run(account.look_up(settings))
    print(f"Token: ok, for {found.name}")
    for fault in found.warnings:
        print(f"Warning: {fault}")
    found.require_usable()
    print(f"Application: {'usable' if found.faults else 'ok'}")
    print(f"Invite link: {invite_link(found.application_id, settings)}")


def backup(target: Path) -> None:
    source = sqlite_path(config.load().database_url)
    if source is None:
        raise BadSetting("backup copies SQLite. For PostgreSQL, use pg_dump.")
    migrating.back_up(source, target)
    print(f"Copied {source} to {target.resolve()}")


def copy_db(url: str) -> None:
    source, target = config.load().database_url, config.database_url(url, "The URL")
    path = sqlite_path(source)
    if path is None or sqlite_path(target):
        raise BadSetting(
            "copy-db copies the SQLite database in DATABASE_URL to a postgresql:// URL."
        )
    if not path.is_file():
        raise BadSetting(f"There is no database at {path}.")
    for table, count in copying.copy_database(source, target).items():
        print(f"{table}: {count} rows")
    print(
        "The counts match. Set DATABASE_URL to the new database, and start the bot.\n"
        "If a bot was running meanwhile, its later moves are not in the copy."
    )


def demo(*, dm: bool, open_browser: bool) -> None:
    if not all(find_spec(module) for module in ("simcord", "markdown_it")):
        raise BadSetting(
            'The demo needs the demo extra: run `make demo`, or `pip install ".[demo]"`.'
        )
    from guessbot.hosting import demo as simulated

    asyncio.run(simulated.run(dm=dm, open_browser=open_browser))
