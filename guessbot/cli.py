"""The command line: `guessbot`, or `python bot.py`."""

import argparse
import io
import os
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress

from guessbot import __version__
from guessbot.engine.refusals import Refusal
from guessbot.engine.span import choose_span
from guessbot.terminal import games, programs
from guessbot.wording.reading import read_optional

INTERRUPTED = 130  # For a job that was cut short. For the bot or a game, stopping is no failure.
GAMES = {
    "play": "guess the computer's number, right here",
    "think": "think of a number, and the computer finds it",
    "watch": "watch the computer search",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run guessbot with these arguments, or the process's own. Returns the exit code."""
    arguments = _parser().parse_args(_with_numbers_attached(sys.argv[1:] if argv is None else argv))
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            with suppress(io.UnsupportedOperation):  # Old Windows code pages lack the bar's blocks.
                stream.reconfigure(errors="replace")
    try:
        if arguments.command == "code":
            return programs.run(arguments)
        return _play(arguments) if arguments.command in GAMES else _host(arguments)
    except (KeyboardInterrupt, EOFError):
        print()
        return 0 if arguments.command in (None, "run", "demo", *GAMES) else INTERRUPTED
    except BrokenPipeError:  # Whatever read our output, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _with_numbers_attached(words: Sequence[str]) -> list[str]:
    """`--low=-1,000` for `--low -1,000`, which argparse would take for two options."""
    attached: list[str] = []
    for word in words:
        if attached and attached[-1] in ("--low", "--high", "--secret") and word[1:2].isdigit():
            attached[-1] += f"={word}"
        else:
            attached.append(word)
    return attached


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="guessbot", description="Guess-the-number for Discord. With no command, runs the bot."
    )
    parser.add_argument("--version", action="version", version=f"guessbot {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    commands.add_parser("run", help="run the bot (the default)")
    demo = commands.add_parser("demo", help="try the bot in your browser, without Discord")
    demo.add_argument("--dm", action="store_true", help="open a DM instead of a channel")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    for name, summary in GAMES.items():
        game = commands.add_parser(name, help=summary)
        game.add_argument("--low", metavar="N", help="the lowest number (default: 1)")
        game.add_argument("--high", metavar="N", help="the highest number (default: 100)")
    what = commands.choices["watch"].add_mutually_exclusive_group()
    what.add_argument("--secret", metavar="N", help="the number to find (default: a random one)")
    what.add_argument("--all", action="store_true", help="sum up every secret in the range")
    programs.add_arguments(commands.add_parser("code", help=programs.SUMMARY))

    commands.add_parser("check", help="test the settings, the database and the token")
    backup = commands.add_parser("backup", help="copy the SQLite database, even while the bot runs")
    backup.add_argument("file", metavar="FILE", help="a new file, or a folder for a dated one")
    commands.add_parser("restored", help="say that the database is a dump or a copy made by hand")
    copy = commands.add_parser("copy-db", help="copy the SQLite database into an empty PostgreSQL")
    copy.add_argument("url", metavar="URL")
    return parser


def _play(arguments: argparse.Namespace) -> int:
    try:
        span = choose_span(read_optional(arguments.low), read_optional(arguments.high))
        if arguments.command == "play":
            games.play(span)
        elif arguments.command == "think":
            games.think(span)
        elif arguments.all:
            games.watch_all(span)
        else:
            games.watch(span, read_optional(arguments.secret))
    except Refusal as refusal:
        print(games.explanation(refusal), file=sys.stderr)
        return 2
    return 0


def _host(arguments: argparse.Namespace) -> int:
    # Until the bot installs its own handler, SIGTERM ends us as cleanly as Ctrl-C.
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Imported late, so that the terminal games start at once.
    from guessbot.hosting import commands

    chosen: dict[str, Callable[[], None]] = {
        "run": commands.run,
        "demo": lambda: commands.demo(dm=arguments.dm, open_browser=not arguments.no_browser),
        "check": commands.check,
        "backup": lambda: commands.backup(arguments.file),
        "restored": commands.restored,
        "copy-db": lambda: commands.copy_db(arguments.url),
    }
    return commands.guarded(chosen[arguments.command or "run"])
