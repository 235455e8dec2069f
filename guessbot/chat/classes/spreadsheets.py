"""A class's results as CSV files that Excel and Sheets open correctly."""

import csv
import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from fractions import Fraction
from io import StringIO
from itertools import chain
from statistics import mode

from guessbot.chat.core.archives import Streams
from guessbot.engine.guessing import Guessing
from guessbot.engine.plays import Play
from guessbot.engine.practice import Practice
from guessbot.engine.quiz import Quiz
from guessbot.engine.skill import judgements
from guessbot.engine.span import Hint
from guessbot.engine.thinking import Thinking
from guessbot.service.classes.results import Results, Student
from guessbot.storage.records import Entrant
from guessbot.wording.language import Language, whole_percent
from guessbot.wording.practice import SLIPS
from guessbot.wording.programs import findings
from guessbot.wording.quiz import SUBJECTS
from guessbot.wording.sheets import as_text, decimal_mark
from guessbot.wording.thinking import ANSWERS

Cell = str | int | Fraction | None

# The same in every language, so that a gradebook's import keeps working.
_WHO = ("name", "username", "id")
STUDENT_COLUMNS = (
    *_WHO,
    "games_completed",
    "commonest_slip",
    "tries",
    "waste",
    "place",
    "mark",
    "status",
    "round",
    "bot_mark",
    "teacher_mark",
    "note",
    "hand_ins",
)
MOVE_COLUMNS = (*_WHO, "game", "move", "low", "high", "guess", "hint", "waste", "slip")


def sheets(say: Language, locale: str, results: Results) -> Streams:
    """The words are in the teacher's language if the bot has it, and the numbers always are."""
    named = {student.who: _who(student.who, locale) for student in results.students}
    students = (
        [*named[s.who], *_summary(say, s), results.round.number, *_by_hand(s, locale)]
        for s in results.students
    )
    moves = (
        [*named[student.who], game.nth, nth, *cells]
        for student in results.students
        for game in student.games
        for nth, cells in enumerate(move_cells(say, game.play), 1)
    )
    made = {"students.csv": _csv(locale, chain([STUDENT_COLUMNS], students))}
    if not results.round.activity.task:
        made["moves.csv"] = _csv(locale, chain([MOVE_COLUMNS], moves))
    return made


def _summary(say: Language, student: Student) -> list[Cell]:
    own, found = student.grade, student.program and student.program.findings
    mark = None if student.mark is None else whole_percent(student.mark)
    tries, waste = (found.mean, None) if found else (own.tries, own.waste)
    slip = _commonest_slip(say, student)
    return [own.completed, slip, tries, waste, student.place, mark, student.progress]


def _by_hand(student: Student, locale: str) -> list[Cell]:
    who, earned = student.who, None if student.earned is None else whole_percent(student.earned)
    # Opened with the other delimiter, a note falls apart, and no piece of it may be a formula.
    note = who.note and as_text(re.sub(r'(?<=[,;])(?=[ "]*[=+@-])', "'", who.note), locale)
    return [earned, who.mark, note, who.hand_ins or None]


def _commonest_slip(say: Language, student: Student) -> Cell:
    if found := student.program and student.program.findings:
        return found.symptom and findings.label(say, found.symptom)
    slips = [row[-1] for game in student.games for row in move_cells(say, game.play) if row[-1]]
    return mode(slips) if slips else None


def move_cells(say: Language, play: Play) -> Iterator[list[Cell]]:
    hints = {hint: say(ANSWERS[hint]) for hint in Hint}
    match play:
        case Practice():
            for (low, high, mid, answer), slip in play.moves:
                yield [low, high, mid, hints[answer], None, slip and say(SLIPS[slip])]
        case Guessing():
            for judged in judgements(play):
                (guess, hint), faced = judged.move, judged.faced
                fault = _guess_slip(say, play, ruled_out=judged.ruled_out) if judged.waste else None
                yield [faced.low, faced.high, guess, hints[hint], judged.waste, fault]
        case Quiz():
            for question, reply in zip(play.questions, play.moves, strict=False):
                given = " > ".join(map(str, question.choices[reply])) if question.choices else reply
                if reply == question.answer:
                    yield [None, None, given, hints[Hint.CORRECT], None, None]
                else:
                    yield [None, None, given, None, None, say(SUBJECTS[question.ask.subject])]
        case Thinking():
            pass


def _guess_slip(say: Language, play: Guessing, *, ruled_out: bool) -> str:
    if ruled_out:
        return say("guessed what was ruled out")
    return say("not a best guess") if play.twist.skewed else say("too far from the middle")


def _who(who: Entrant, locale: str) -> list[Cell]:
    return [as_text(text, locale) for text in (who.name, who.username, str(who.player_id))]


def _csv(locale: str, rows: Iterable[Iterable[Cell]]) -> Iterator[bytes]:
    mark = decimal_mark(locale)

    def written(cell: Cell) -> Cell:
        if isinstance(cell, Fraction):
            return f"{float(cell):.6f}".rstrip("0").rstrip(".").replace(".", mark)
        return cell

    # Where the decimal mark is a comma, Excel expects semicolons between cells.
    delimiter, text = ";" if mark == "," else ",", StringIO(newline="")
    writer = csv.writer(text, delimiter=delimiter)
    # Quoted for both marks: split at the other one, a name such as "a;=1+1" would hold a formula.
    quoted = csv.writer(text, quoting=csv.QUOTE_ALL, lineterminator=delimiter)
    yield BOM_UTF8
    for name, *rest in rows:
        if {",", ";"} & set(str(name)):
            quoted.writerow([name])
            writer.writerow(map(written, rest))
        else:
            writer.writerow([name, *map(written, rest)])
        yield text.getvalue().encode()
        text.seek(0)
        text.truncate()
