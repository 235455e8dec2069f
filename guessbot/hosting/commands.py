"""The host's commands. Each fails with one clear message, never a traceback."""

import asyncio
import sys
import time
from collections.abc import Callable
from datetime import datetime
from importlib.util import find_spec

from guessbot import config
from guessbot.chat.core.permissions import invite_link
from guessbot.config import BadSetting, Config
from guessbot.engine.programs.tasks import Assignment, Task
from guessbot.engine.span import DEFAULT_SPAN
from guessbot.hosting import account, first_run, serving
from guessbot.hosting.network import Unreachable
from guessbot.sandbox.errors import NoSandbox
from guessbot.sandbox.pool import judge_source
from guessbot.storage.admin import backups, copying, migrating, opening
from guessbot.storage.admin.opening import UnfitDatabase, UnusableDatabase
from guessbot.storage.connecting import Unavailable, describe, sqlite_path
from guessbot.terminal import games
from guessbot.wording.watching import listing

FAILED = 1
MISCONFIGURED = 2  # Trying again would not help.


def guarded(command: Callable[[], None]) -> int:
    """Run a command, and return its exit code."""
    try:
        command()
    except (BadSetting, UnfitDatabase) as problem:
        print(problem, file=sys.stderr)
        return MISCONFIGURED
    except (Unreachable, UnusableDatabase) as problem:
        print(problem, file=sys.stderr)
        return FAILED
    except Unavailable as problem:
        print(f"Cannot use the database: {problem}", file=sys.stderr)
        return FAILED
    return 0


def run() -> None:
    settings = config.load()
    at_terminal = bool(sys.stdin and sys.stdin.isatty())
    if settings.token:
        _serve(settings, may_ask=at_terminal)
    elif not at_terminal:
        raise account.missing_token()
    elif ready := first_run.set_up(settings):
        _serve(ready, may_ask=False)
    elif (instead := first_run.ask_what_instead()) == "demo":
        demo(dm=False, open_browser=True)
    elif instead == "play":
        games.play(DEFAULT_SPAN)


def _serve(settings: Config, *, may_ask: bool) -> None:
    with serving.erasing_old_copies(settings.database_url):
        try:
            serving.serve(settings)
        except account.UnfitApplication as unfit:
            # Only now, as a bot that can run must never wait at a question.
            if not (may_ask and first_run.offer_cures(settings, unfit.faults)):
                raise
            serving.serve(settings)


def check() -> None:
    settings = config.load()
    print("Settings: ok")
    url = settings.database_url
    state = migrating.check(url)
    if state != migrating.NEW:
        state += f"; {_played(opening.last_move(url))}"
    print(f"Database: {describe(url)} ({state})")
    print(f"Programs: {_try_a_program() if settings.run_programs else 'off'}")
    found = asyncio.run(account.look_up(settings))
    print(f"Token: ok, for {found.name}")
    for fault in found.warnings:
        print(f"Warning: {fault}")
    found.require_usable()
    print(f"Application: {'usable' if found.faults else 'ok'}")
    print(f"Invite link: {invite_link(found.application_id, settings)}")


def _try_a_program() -> str:
    cure = "Let it run, or set RUN_PROGRAMS=false."
    try:
        findings = judge_source(listing(DEFAULT_SPAN), Assignment(Task.GUESSER))
    except NoSandbox as error:
        raise BadSetting(f"{error}. {cure}") from error
    if findings.symptom:
        raise BadSetting(f"The sandbox fails a right program ({findings.symptom}). {cure}")
    return "ok"


def backup(target: str) -> None:
    url = config.load().database_url
    source = sqlite_path(url)
    if source is None:
        raise BadSetting("backup copies SQLite. For PostgreSQL, use pg_dump.")
    played = _played(opening.last_move(url))
    print(f"Copied {source} ({played}) to {backups.back_up(source, target).resolve()}")


def restored() -> None:
    url = config.load().database_url
    last_move = opening.last_move(url)  # The nearest that we can get to when it was copied.
    backups.mark_as_copy(url, last_move or time.time())
    print(f"Marked {describe(url)} ({_played(last_move)}) as restored. Now start the bot.")


def _played(last_move: float | None) -> str:
    if last_move is None:
        return "no moves yet"
    return f"last move {datetime.fromtimestamp(last_move).astimezone():%Y-%m-%d %H:%M %Z}"


def copy_db(url: str) -> None:
    source, target = config.load().database_url, config.database_url(url, "The URL")
    path = sqlite_path(source)
    if path is None or sqlite_path(target):
        raise BadSetting(
            "copy-db copies the SQLite database in DATABASE_URL to a postgresql:// URL."
        )
    print(f"Copying {path} ({_played(opening.last_move(source))})")
    for table, count in copying.copy_database(source, target).items():
        print(f"{table}: {count} rows")
    print(
        "The counts match. Set DATABASE_URL to the new database, and start the bot.\n"
        "If a bot was running meanwhile, its later moves are not in the copy.\n"
        f"Once it works, delete {path.name} and its .bak copies, as they hold players' data."
    )


def demo(*, dm: bool, open_browser: bool) -> None:
    if not all(find_spec(module) for module in ("simcord", "markdown_it")):
        raise BadSetting(
            'The demo needs the demo extra: run `make demo`, or `pip install ".[demo]"`.'
        )
    from guessbot.hosting import demo as simulated

    asyncio.run(simulated.run(dm=dm, open_browser=open_browser))
