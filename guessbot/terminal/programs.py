"""`guessbot code`: a program's findings at a prompt, with no Discord and no database."""

import argparse
import sys
from pathlib import Path

from guessbot.engine.programs import limits
from guessbot.engine.programs.findings import Findings, Ruling
from guessbot.engine.programs.tasks import Assignment, Task, assign
from guessbot.engine.refusals import Refusal
from guessbot.engine.twists import TwistKind, usual
from guessbot.sandbox.errors import NoSandbox
from guessbot.sandbox.pool import judge_source
from guessbot.sandbox.source import MOST_BYTES, read_file
from guessbot.terminal.games import explanation
from guessbot.wording.language import ENGLISH
from guessbot.wording.layout import one_line
from guessbot.wording.programs.findings import plain_text, summary
from guessbot.wording.reading import read_optional

SUMMARY = "play your own Python program on every secret"
PASSED, FAILED, NOT_JUDGED = 0, 1, 2
_IN_ASCII = str.maketrans(
    {"✅": "[ok]", "❌": "[FAILED]", "❔": "[?]", "⭐": "*", "»": ">", "←": "<-", "…": "..."}
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Exits 0 if all pass, 1 if any fails, and otherwise 2 if one could not be judged. "
        f"A program may have {limits.MOST_CHARACTERS:,} characters."
    )
    tasks = [task.value for task in Task]
    twists = [kind.value for kind in TwistKind if usual(kind).skewed]
    parser.add_argument("task", choices=tasks, help="it finds my number, or I find its number")
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a Python program")
    parser.add_argument("--low", metavar="N", help="insist on this lowest number")
    parser.add_argument("--high", metavar="N", help="insist on this highest number")
    parser.add_argument(
        "--answers",
        metavar="WORDS",
        help="insist on a guesser's words for higher, lower and correct, such as h,l,c",
    )
    parser.add_argument("--twist", choices=twists, help="a harder game for a guesser")


def run(arguments: argparse.Namespace) -> int:
    try:
        assignment = assign(
            Task(arguments.task),
            read_optional(arguments.low),
            read_optional(arguments.high),
            arguments.answers,
            usual(TwistKind(arguments.twist or TwistKind.PLAIN)),
        )
    except Refusal as refusal:
        print(explanation(refusal), file=sys.stderr)
        return NOT_JUDGED
    try:
        rulings = {_report(path, assignment, len(arguments.files) > 1) for path in arguments.files}
    except NoSandbox as error:
        print(error, file=sys.stderr)
        return NOT_JUDGED
    if Ruling.FAILED in rulings:
        return FAILED
    return NOT_JUDGED if Ruling.NOT_JUDGED in rulings else PASSED


def _report(path: Path, assignment: Assignment, briefly: bool) -> Ruling:
    name = one_line(str(path))
    try:
        findings = _judge(path, assignment)
    except (OSError, Refusal) as error:
        why = explanation(error) if isinstance(error, Refusal) else error.strerror
        print(f"{name}: {why}", file=sys.stdout if briefly else sys.stderr)
        return Ruling.NOT_JUDGED
    text = f"{name}: {summary(ENGLISH, findings)}" if briefly else plain_text(ENGLISH, findings)
    print(text if "✅".encode(sys.stdout.encoding, "ignore") else text.translate(_IN_ASCII))
    return findings.ruling


def _judge(path: Path, assignment: Assignment) -> Findings:
    with path.open("rb") as file:
        return judge_source(read_file(file.read(MOST_BYTES + 1)), assignment)
