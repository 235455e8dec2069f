"""A class's marks over a whole unit."""

import unicodedata
from dataclasses import dataclass, field
from fractions import Fraction
from statistics import mean

from sqlalchemy import Connection

from guessbot.service.actor import Actor
from guessbot.service.classes import results
from guessbot.service.classes.results import Progress, Student
from guessbot.service.events import lifecycle
from guessbot.service.refusals import NoRound
from guessbot.storage import admissions
from guessbot.storage import events as stored
from guessbot.storage.records import Entrant, Round

NEEDS_HELP_BELOW = Fraction(1, 2)
_STRUCK = str.maketrans("łøđħıæœ", "lodhiao")  # Unicode gives these no plain letter.


@dataclass
class Record:
    who: Entrant  # As they were last seen.
    marks: dict[Round, Fraction] = field(default_factory=dict)  # Oldest first.

    @property
    def mean(self) -> Fraction | None:
        return mean(self.marks.values()) if self.marks else None

    @property
    def change(self) -> Fraction | None:
        """From first to latest, in the last sort of round that they played more than once."""
        for last in reversed(self.marks):
            sort = last.activity, last.twist
            alike = [mark for r, mark in self.marks.items() if (r.activity, r.twist) == sort]
            if len(alike) > 1:
                return alike[-1] - alike[0]
        return None


@dataclass(frozen=True)
class Gradebook:
    rounds: list[Round]  # Oldest first.
    records: list[Record]  # Alphabetical.

    def marks_in(self, round: Round) -> list[Fraction]:
        return [record.marks[round] for record in self.records if round in record.marks]

    @property
    def improved(self) -> list[Record]:
        """Most first."""
        better = (record for record in self.records if (record.change or 0) > 0)
        return sorted(better, key=lambda record: record.change or 0, reverse=True)

    @property
    def in_need(self) -> list[Record]:
        """Most first."""
        low = (r for r in self.records if r.mean is not None and r.mean < NEEDS_HELP_BELOW)
        return sorted(low, key=lambda record: record.mean or 0)


def of_channel(db: Connection, actor: Actor) -> Gradebook:
    lifecycle.guild_of(actor)
    rounds, records = [], dict[int, Record]()
    for round in stored.rounds_under(db, actor.channel_id):
        students = results.of_round(db, round).students
        if students or not round.over:  # One that nobody joined was a false start.
            rounds.append(round)
        for student in students:
            record = records.setdefault(student.who.player_id, Record(student.who))
            record.who = student.who
            if _has_a_mark(db, round, student, actor.now):
                record.marks[round] = student.mark
    if not rounds:
        raise NoRound
    return Gradebook(rounds, sorted(records.values(), key=_alphabetical))


def _has_a_mark(db: Connection, round: Round, student: Student, now: float) -> bool:
    """Not while they can still finish, and not for only looking in."""
    if student.who.finished:
        return True
    has_time = (
        not round.over or (admissions.extension(db, round.id, student.who.player_id) or 0) > now
    )
    return not has_time and student.progress is not Progress.NO_MOVE


def _alphabetical(record: Record) -> tuple[str, str]:
    """Émile goes among the Es."""
    letters = unicodedata.normalize("NFKD", record.who.name.casefold().translate(_STRUCK))
    return "".join(c for c in letters if not unicodedata.combining(c)), record.who.username
