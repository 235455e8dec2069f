"""A class's marks over a whole unit."""

from dataclasses import dataclass, field
from fractions import Fraction
from statistics import mean

from sqlalchemy import Connection

from guessbot.service import refusals
from guessbot.service.actor import Actor
from guessbot.service.classes import results
from guessbot.service.events import lifecycle
from guessbot.storage import entrants
from guessbot.storage import events as stored
from guessbot.storage.records import Entrant, Round

NEEDS_HELP_BELOW = 50  # As a mean is shown: out of 100, and rounded.


@dataclass
class Record:
    who: Entrant  # As they were last seen.
    marks: dict[Round, Fraction] = field(default_factory=dict)  # Oldest first.
    by_hand: list[Round] = field(default_factory=list)
    to_read: list[Round] = field(default_factory=list)
    missed: int = 0  # Rounds that are over for them, in which they made no move.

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
        better = (record for record in self.records if round(100 * (record.change or 0)) > 0)
        return sorted(better, key=lambda record: record.change or 0, reverse=True)

    @property
    def in_need(self) -> list[Record]:
        """Most first."""
        low = (
            r for r in self.records if r.mean is not None and round(100 * r.mean) < NEEDS_HELP_BELOW
        )
        return sorted(low, key=lambda record: record.mean or 0)

    @property
    def absentees(self) -> list[Record]:
        """Most first."""
        return sorted((r for r in self.records if r.missed), key=lambda record: -record.missed)


def of_channel(db: Connection, actor: Actor) -> Gradebook:
    lifecycle.guild_of(actor)
    rounds, records = [], dict[int, Record]()
    excused: dict[Round, set[int]] = {}  # Of each round that is over, who did not miss it.
    for round in stored.rounds_of_class(db, actor.class_id, actor.channel_id):
        students = results.of_round(db, round).students
        if round.over and not students:
            continue  # Nobody joined, so it was a false start.
        rounds.append(round)
        with_time = entrants.with_time(db, round.id, actor.now)
        for student in students:
            record = records.setdefault(student.who.player_id, Record(student.who))
            record.who = student.who
            has_time = not round.over or student.who.player_id in with_time
            by_hand = student.who.mark is not None
            if student.mark is not None and (student.who.finished or by_hand or not has_time):
                record.marks[round] = student.mark
            record.by_hand += [round] * by_hand
            record.to_read += [round] * student.needs_reading
        if round.over:
            took_part = (s.who for s in students if s.mark is not None or s.program)
            present = (*took_part, *entrants.removed(db, round.id))
            excused[round] = with_time | {who.player_id for who in present}
    if not rounds:
        raise refusals.no_round()
    for player_id, record in records.items():
        record.missed = sum(player_id not in ids for ids in excused.values())
    return Gradebook(rounds, sorted(records.values(), key=lambda r: results.alphabetical(r.who)))
