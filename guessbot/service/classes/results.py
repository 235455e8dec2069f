"""How a class did: each student's grade and place, and what the class has in common."""

import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from math import inf
from typing import NamedTuple

from sqlalchemy import Connection

from guessbot.engine.grading import Grade, grade, on_podium, places
from guessbot.engine.plays import Play
from guessbot.engine.practice import Slip
from guessbot.engine.programs.findings import Findings
from guessbot.engine.refusals import Refused
from guessbot.service import refusals
from guessbot.service.actor import Actor
from guessbot.service.classes import rounds, students
from guessbot.service.classes.students import MayPlay
from guessbot.service.events import lifecycle
from guessbot.storage import entrants, games, programs
from guessbot.storage.records import Entrant, Game, Program, Round

_STRUCK = str.maketrans("łøđħıæœ", "lodhiao")  # Unicode gives these no plain letter.


class Progress(StrEnum):
    FINISHED = "finished"
    FORFEITED = "forfeited"  # They reached the end, but gave a game up on the way.
    PLAYING = "playing"
    NO_MOVE = "no_move"


@dataclass(frozen=True)
class Student:
    who: Entrant
    games: list[Game]
    grade: Grade
    mark: Fraction | None  # None for only looking in, or for a program that can't be judged.
    program: Program | None  # Their best.
    place: int | None = None

    def worked_after(self, round: Round) -> bool:
        """By the teacher's leave. That gets a mark, but counts for no place."""
        return self._last_active > (round.ended_at or inf)

    @property
    def _last_active(self) -> float:
        return max(
            [self.program.sent_at if self.program else 0, *(g.touched_at for g in self.games)]
        )

    @property
    def progress(self) -> Progress:
        if not self.who.finished:
            return Progress.PLAYING if self.mark is not None or self.program else Progress.NO_MOVE
        return Progress.FINISHED if self.grade.completed >= len(self.games) else Progress.FORFEITED


@dataclass(frozen=True)
class Results:
    round: Round
    students: list[Student]  # Best first.

    @property
    def podium(self) -> list[Student]:
        # Someone who gave up at once must not lift the last real player onto it.
        last_place = max(
            (student.place or 0 for student in self.students if student.grade.tries), default=0
        )
        return [s for s in self.students if s.place and on_podium(s.grade, s.place, last_place)]

    @property
    def plays(self) -> list[Play]:
        """Those with a move in them."""
        return [game.play for s in self.students for game in s.games if game.play.moves]

    @property
    def findings(self) -> list[Findings]:
        return [s.program.findings for s in self.students if s.program and s.program.findings]

    @property
    def slips(self) -> Counter[Slip]:
        return sum((student.grade.slips for student in self.students), Counter())


class Report(NamedTuple):
    results: Results
    absent: list[Entrant]  # They played an earlier round here, and have not joined this one.
    with_time: list[Entrant]
    removed: list[Entrant]


class OwnResult(NamedTuple):
    round: Round
    student: Student
    class_size: int


def of_round(db: Connection, round: Round) -> Results:
    """Places that have been noted stand."""
    played: defaultdict[int, list[Game]] = defaultdict(list)
    for game in games.of_event(db, round.id):
        played[game.player_id].append(game)
    written: defaultdict[int, list[Program]] = defaultdict(list)
    for program in programs.of_round(db, round.id):
        written[program.player_id].append(program)

    def as_of(end: float, who: Entrant) -> Student:
        own = [game for game in played[who.player_id] if game.touched_at <= end]
        best = students.best_of(p for p in written[who.player_id] if p.sent_at <= end)
        return _student(round, who, own, best)

    joined = entrants.of_event(db, round.id)
    listed = [as_of(inf, who) for who in joined]
    place = {who: who.place for who in joined}
    if round.placed is None:
        end = round.ended_at or inf
        in_time = (as_of(end, s.who) if s.worked_after(round) else s for s in listed)
        marked = [student for student in in_time if student.mark is not None]
        place = dict(zip((s.who for s in marked), places([s.grade for s in marked]), strict=True))
    listed = [replace(student, place=place.get(student.who)) for student in listed]
    return Results(round, sorted(listed, key=lambda s: (s.place or inf, alphabetical(s.who))))


def _student(round: Round, who: Entrant, played: list[Game], best: Program | None) -> Student:
    if best and best.mark is not None:
        own = Grade(completed=int(best.passed), tries=1, points=best.mark)
    else:
        own = grade(game.play for game in played)
    has_moved = own.tries or any(game.over for game in played)
    return Student(who, played, own, own.mark(round.games) if has_moved else None, best)


def alphabetical(who: Entrant) -> tuple[str, str]:
    """Émile goes among the Es."""
    letters = unicodedata.normalize("NFKD", who.name.casefold().translate(_STRUCK))
    return "".join(c for c in letters if not unicodedata.combining(c)), who.username


def report(db: Connection, actor: Actor, nth: int | None) -> Report:
    round = rounds.choose(db, actor, nth)
    found, removed = of_round(db, round), entrants.removed(db, round.id)
    earlier = {who.player_id: who for who in entrants.of_earlier_rounds(db, round)}
    joined = {student.who.player_id: student.who for student in found.students}
    accounted = joined.keys() | {who.player_id for who in removed}

    def named(player_id: int) -> Entrant:
        return joined.get(player_id) or earlier.get(player_id, Entrant(0, player_id, "", "", 0))

    return Report(
        found,
        absent=[who for who in earlier.values() if who.player_id not in accounted],
        with_time=list(map(named, entrants.with_time(db, round.id, actor.now))),
        removed=[who if who.name else named(who.player_id) for who in removed],
    )


def own_result(db: Connection, actor: Actor, round_id: int) -> OwnResult | MayPlay:
    round = lifecycle.find(db, actor, Round, round_id)
    if more := students.still_to_do(db, actor, round):
        return more
    who = entrants.find(db, round.id, actor.id)
    if who is None or who.removed:
        raise refusals.removed() if who else Refused("You didn't join that round.")
    own = games.of_entrant(db, round.id, actor.id)
    student = _student(round, who, own, students.best_program(db, round, actor.id))
    place = who.place if round.placed else None
    return OwnResult(round, replace(student, place=place), round.placed or 0)
