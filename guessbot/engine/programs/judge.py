"""From a program to its findings."""

from dataclasses import replace
from functools import cache

from guessbot.engine.bugs import Symptom
from guessbot.engine.programs.findings import Failure, Findings, Ruling
from guessbot.engine.programs.game import judge_game
from guessbot.engine.programs.guesser import judge_guesser
from guessbot.engine.programs.runs import CannotJudge, Program, Run, Screen, Secret
from guessbot.engine.programs.tasks import Assignment, Task


def judge(program: Program, assignment: Assignment, literals: tuple[str, ...] = ()) -> Findings:
    """`literals` are the texts in the program that a reply might be compared with."""
    # A game's draws are watched from the start, to learn its range.
    secret = Secret(assignment.secrets.mid) if assignment.task is Task.GAME else None
    start = Run.start(cache(program), secret)
    if not start.screen.waiting:
        ended = Symptom.NO_QUESTION if start.screen.printed.strip() else Symptom.SILENT
        return Failure(start.screen.trouble or ended, start).findings(assignment)
    checks = judge_guesser if assignment.task is Task.GUESSER else judge_game
    return checks(start, assignment, literals)


def not_judged(doubt: CannotJudge, assignment: Assignment) -> Findings:
    shown = Failure(doubt.symptom, doubt.run, numbers=doubt.numbers)
    findings = shown.findings(assignment, Ruling.NOT_JUDGED)
    return replace(findings, error=doubt.error or findings.error)


def played(program: Program, replies: tuple[str, ...]) -> Run:
    """By a person. What the sandbox can't do ends the run there, with all that came before."""

    def patiently(typed: tuple[str, ...], secret: Secret | None) -> Screen:
        try:
            return program(typed, secret)
        except CannotJudge as doubt:
            if doubt.error is None:
                raise
            return Screen("", trouble=doubt.symptom, error=doubt.error)

    return Run.start(patiently).reply(*replies)
