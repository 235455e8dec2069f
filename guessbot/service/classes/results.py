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
from guessbot.engine.guessing import Guessing
from guessbot.engine.plays import Play
from guessbot.engine.practice import Slip
from guessbot.engine.programs.findings import Findings, Ruling
from guessbot.engine.quiz import Quiz
from guessbot.engine.refusals import Refused
from guessbot.engine.skill import par
from guessbot.service import refusals
from guessbot.service.actor import Actor
from guessbot.service.classes import rounds, students
from guessbot.service.classes.rounds import Named
from guessbot.service.classes.students import MayPlay
from guessbot.service.events import lifecycle
from guessbot.storage import entrants, games, programs
from guessbot.storage.records import Entrant, Game, Program, Round

STUCK_SECONDS, STUCK_MISTAKES = 120, 3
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
    earned: Fraction | None  # None for only looking in, or for a program that can't be judged.
    program: Program | None  # Their best.
    latest: Program | None
    place: int | None = None

    @property
    def mark(self) -> Fraction | None:
        if self.who.mark is not None:
            return Fraction(self.who.mark, 100)
        # A 0 for an earlier typo says nothing of a program that may well be right.
        return None if self.needs_reading and not self.earned else self.earned

    @property
    def latest_passes(self) -> bool:
        return self.latest is not None and self.latest.passed

    @property
    def is_up_to_the_teacher(self) -> bool:
        """The bot could not mark their latest program, and no earlier one has passed."""
        return self.latest is not None and self.latest.mark is None and not self.who.finished

    @property
    def needs_reading(self) -> bool:
        return self.is_up_to_the_teacher and self.who.mark is None

    def needs_help(self, round: Round, now: float) -> bool:
        if round.activity.task:
            found = self.latest.findings if self.latest else None
            if found and found.ruling is Ruling.NOT_JUDGED:
                return self.who.mark is None
            return not self.latest_passes
        if self.who.finished or round.over:
            return not self.who.finished
        play, current = self.games[-1].play, grade([self.games[-1].play])
        wrong_answers = play.right.count(False) if isinstance(play, Quiz) else 0
        mistakes = current.ruled_out + current.slips.total() + wrong_answers
        has_no_method = isinstance(play, Guessing) and current.waste >= par(play) / 2
        # Homework has long pauses.
        patience = max(STUCK_SECONDS, (round.deadline - round.opened_at) / 10)
        is_silent = now - max(self.games[-1].touched_at, round.opened_at) >= patience
        return is_silent or has_no_method or mistakes >= STUCK_MISTAKES

    def worked_after(self, round: Round) -> bool:
        """By the teacher's leave. That gets a mark, but counts for no place."""
        return self._last_active > (round.ended_at or inf)

    @property
    def _last_active(self) -> float:
        return max((game.touched_at for game in self.games), default=0)

    @property
    def progress(self) -> Progress:
        if not self.who.finished:
            return Progress.PLAYING if self.earned is not None or self.program else Progress.NO_MOVE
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
        """Of each student's latest program."""
        return [s.latest.findings for s in self.students if s.latest and s.latest.findings]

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
    more: MayPlay | None


class Visit(NamedTuple):
    """One student, as their teacher sees them."""

    round: Round
    student: Student
    next_id: int | None  # The next who needs help.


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
        return _student(round, who, own, written[who.player_id])

    joined = entrants.of_event(db, round.id)
    listed = [as_of(inf, who) for who in joined]
    place = {who: who.place for who in joined} if round.placed else {}
    # Programs converge, and the lesson's own listing gets full marks, so they have no places.
    if round.placed is None and not round.activity.task:
        end = round.ended_at or inf
        in_time = (as_of(end, s.who) if s.worked_after(round) else s for s in listed)
        marked = [student for student in in_time if student.earned is not None]
        place = dict(zip((s.who for s in marked), places([s.grade for s in marked]), strict=True))
    listed = [replace(student, place=place.get(student.who)) for student in listed]
    return Results(round, sorted(listed, key=lambda s: (s.place or inf, alphabetical(s.who))))


def _student(round: Round, who: Entrant, played: list[Game], written: list[Program]) -> Student:
    best, latest = students.best_of(written), next((p for p in written[::-1] if p.findings), None)
    if best and best.mark is not None:
        own = Grade(completed=int(best.passed), tries=1, points=best.mark)
    else:
        own = grade(game.play for game in played)
    has_moved = own.tries or any(game.over for game in played)
    return Student(who, played, own, own.mark(round.games) if has_moved else None, best, latest)


def alphabetical(who: Entrant) -> tuple[str, str]:
    """Émile goes among the Es."""
    letters = unicodedata.normalize("NFKD", who.name.casefold().translate(_STRUCK))
    return "".join(c for c in letters if not unicodedata.combining(c)), who.username


def report(db: Connection, actor: Actor, named_round: Named) -> Report:
    round = rounds.choose(db, actor, named_round)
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


def visit(db: Connection, actor: Actor, named: Named, student_id: int | None) -> Visit:
    """Without a student, the first who needs help."""
    round = rounds.choose(db, actor, named)
    listed = sorted(of_round(db, round).students, key=lambda each: alphabetical(each.who))
    ids = [student.who.player_id for student in listed]
    in_need = [nth for nth, student in enumerate(listed) if student.needs_help(round, actor.now)]
    if student_id and student_id not in ids:
        raise refusals.not_joined(student_id)
    if not listed:
        raise Refused("Nobody has joined.")
    at = ids.index(student_id) if student_id else min(in_need, default=0)
    others = sorted((nth for nth in in_need if nth != at), key=lambda nth: nth < at)
    return Visit(round, listed[at], ids[others[0]] if others else None)


def own_result(db: Connection, actor: Actor, round_id: int) -> OwnResult | MayPlay:
    round = lifecycle.find(db, actor, Round, round_id)
    who, more = entrants.find(db, round.id, actor.id), students.still_to_do(db, actor, round)
    if who is None or who.removed:
        if more:
            return more
        raise refusals.removed() if who else Refused("You didn't join that round.")
    written = [each for each in programs.of_player(db, actor.id) if each.event_id == round.id]
    student = _student(round, who, games.of_entrant(db, round.id, actor.id), written)
    place = who.place if round.placed else None
    return OwnResult(round, replace(student, place=place), round.placed or 0, more)
