"""From a program to its findings."""

from dataclasses import replace
from functools import cache

from guessbot.engine.bugs import Symptom
from guessbot.engine.programs.findings import Failure, Findings, Ruling
from guessbot.engine.programs.game import judge_game
from guessbot.engine.programs.guesser import judge_guesser
from guessbot.engine.programs.runs import CannotJudge, Program, Run, Secret
from guessbot.engine.programs.tasks import Assignment, Task


def judge(program: Program, assignment: Assignment) -> Findings:
    try:
        # A game's draws are watched from the start, to learn its range.
        secret = Secret(assignment.secrets.mid) if assignment.task is Task.GAME else None
        start = Run.start(cache(program), secret)
        if not start.screen.waiting:
            if start.screen.printed.strip() and not start.screen.trouble:
                raise CannotJudge(Symptom.NOT_FOLLOWED, start)  # It may play against itself.
            return Failure(start.screen.trouble or Symptom.SILENT, start).findings(assignment)
        if assignment.task is Task.GUESSER:
            return judge_guesser(start, assignment)
        return judge_game(start, assignment)
    except CannotJudge as doubt:
        shown = Failure(doubt.symptom, doubt.run, numbers=doubt.numbers)
        findings = shown.findings(assignment, Ruling.NOT_JUDGED)
        return replace(findings, error=doubt.error or findings.error)
