"""A class's results as CSV files that Excel and Sheets open correctly."""

import csv
import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from io import BytesIO, TextIOWrapper
from itertools import chain

from guessbot.chat.core.cards import Attachment
from guessbot.engine.guessing import Guessing
from guessbot.engine.plays import Play
from guessbot.engine.practice import Practice
from guessbot.engine.skill import judgements
from guessbot.engine.span import Hint
from guessbot.service.results import Results, Student
from guessbot.wording.language import Language, whole_percent
from guessbot.wording.practice import SLIPS
from guessbot.wording.thinking import ANSWERS

Cell = str | int | Fraction | None

# The same in every language, so that a gradebook's import keeps working.
_WHO = ("name", "username", "id")
STUDENT_COLUMNS = (
    *_WHO,
    "games_completed",
    "score_percent",
    "commonest_slip",
    "tries",
    "waste",
    "place",
)
MOVE_COLUMNS = (*_WHO, "game", "move", "low", "high", "guess", "hint", "waste", "slip")

_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_VALUE_IN_LETTERS = re.compile(rf"true|false|(?:{_MONTHS})[a-z]{{0,6}}[ /-]?\d+", re.IGNORECASE)


def sheets(say: Language, results: Results) -> list[Attachment]:
    students = (_student_row(say, student) for student in results.students)
    moves = (
        [*_who(student), game.nth, nth, *cells]
        for student in results.students
        for game in student.games
        for nth, cells in enumerate(_move_cells(say, game.play), 1)
    )
    return [
        Attachment("students.csv", _csv(say, [STUDENT_COLUMNS, *students])),
        Attachment("moves.csv", _csv(say, chain([MOVE_COLUMNS], moves))),
    ]


def _student_row(say: Language, student: Student) -> list[Cell]:
    own = student.grade
    score = None if own.score is None else whole_percent(own.score)
    slip = None
    if own.slips:
        slip = say(SLIPS[own.slips.most_common(1)[0][0]])
    elif own.marks < own.out_of:
        slip = _guess_slip(say, ruled_out=2 * own.ruled_out >= own.out_of - own.marks)
    return [*_who(student), own.completed, score, slip, own.tries, own.waste, student.place]


def _move_cells(say: Language, play: Play) -> Iterator[list[Cell]]:
    hints = {hint: say(ANSWERS[hint]) for hint in Hint}
    if isinstance(play, Practice):
        for (low, high, mid, answer), slip in play.moves:
            yield [low, high, mid, hints[answer], None, slip and say(SLIPS[slip])]
    elif isinstance(play, Guessing):
        for judged in judgements(play):
            (guess, hint), faced = judged.move, judged.faced
            fault = _guess_slip(say, ruled_out=judged.ruled_out) if judged.waste else None
            yield [faced.low, faced.high, guess, hints[hint], judged.waste, fault]


def _guess_slip(say: Language, *, ruled_out: bool) -> str:
    return say("guessed what was ruled out") if ruled_out else say("too far from the middle")


def _who(student: Student) -> list[Cell]:
    who = student.who
    return [_as_text(who.name), _as_text(who.username), _as_text(str(who.player_id))]


def _as_text(text: str) -> str:
    """An apostrophe keeps a spreadsheet from seeing a formula, a number, a date or a truth."""
    is_word = text[:1].isalpha() and not _VALUE_IN_LETTERS.fullmatch(text)
    text = re.sub(r"([;,]) ?(?=[=+@-])", r"\1'", text)  # In case it splits cells at the other mark.
    return text if is_word else f"'{text}"


def _csv(say: Language, rows: Iterable[Iterable[Cell]]) -> bytes:
    def written(cell: Cell) -> Cell:
        if isinstance(cell, Fraction):
            return f"{float(cell):.6f}".rstrip("0").rstrip(".").replace(".", say.decimal_mark)
        return cell

    # Where the decimal mark is a comma, Excel expects semicolons between cells.
    data = BytesIO()
    text = TextIOWrapper(data, encoding="utf-8-sig", newline="", write_through=True)
    writer = csv.writer(text, delimiter=";" if say.decimal_mark == "," else ",")
    writer.writerows(map(written, row) for row in rows)
    return data.getvalue()
