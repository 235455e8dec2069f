"""How a class did: each student's grade and place, and what the class has in common."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection

from guessbot.engine.grading import Grade, grade, on_podium, places
from guessbot.engine.guessing import Guessing
from guessbot.engine.practice import Slip
from guessbot.service import events
from guessbot.service.actor import Actor
from guessbot.service.refusals import NoRound, NotJoined
from guessbot.storage import entrants, games
from guessbot.storage import events as stored
from guessbot.storage.records import Entrant, Game, Round


@dataclass(frozen=True)
class Student:
    who: Entrant
    games: list[Game]
    grade: Grade
    place: int


@dataclass(frozen=True)
class Results:
    round: Round
    students: list[Student]  # Best first.

    @property
    def podium(self) -> list[Student]:
        # Someone who only looked in must not lift the last real player onto it.
        played = [student for student in self.students if student.grade.tries]
        return [s for s in played if on_podium(s.grade, s.place, last_place=played[-1].place)]

    @property
    def guessing(self) -> list[Guessing]:
        plays = (game.play for student in self.students for game in student.games)
        return [play for play in plays if isinstance(play, Guessing) and play.moves]

    @property
    def slips(self) -> Counter[Slip]:
        return sum((student.grade.slips for student in self.students), Counter())


class OwnResult(NamedTuple):
    round: Round
    student: Student
    class_size: int


def of_round(db: Connection, round: Round) -> Results:
    played: defaultdict[int, list[Game]] = defaultdict(list)
    for game in games.of_round(db, round.id):
        played[game.player_id].append(game)
    joined = entrants.of_event(db, round.id)
    grades = [grade(game.play for game in played[who.player_id]) for who in joined]
    students = [
        Student(who, played[who.player_id], own, place)
        for who, own, place in zip(joined, grades, places(grades), strict=True)
    ]
    return Results(round, sorted(students, key=lambda s: (s.place, s.who.name.casefold())))


def past_rounds(db: Connection, actor: Actor) -> dict[int, Round]:
    """This channel's rounds by id, newest first. No other channel's can be named."""
    events.guild_of(actor)
    return {round.id: round for round in stored.rounds_in(db, actor.channel_id)}


def report(db: Connection, actor: Actor, round_id: int | None) -> Results:
    rounds = past_rounds(db, actor)
    round = next(iter(rounds.values()), None) if round_id is None else rounds.get(round_id)
    if round is None:
        raise NoRound
    return of_round(db, round)


def own_result(db: Connection, actor: Actor, round_id: int) -> OwnResult:
    round = events.find(db, actor, Round, round_id)
    who = entrants.find(db, round.id, actor.id)
    if who is None:
        raise NotJoined
    if round.posting.announced and who.place:
        own = games.of_student(db, round.id, actor.id)
        student = Student(who, own, grade(game.play for game in own), who.place)
    else:
        student = next(s for s in of_round(db, round).students if s.who.player_id == actor.id)
    # Classmates may have been erased since the places were announced.
    return OwnResult(round, student, max(student.place, entrants.count(db, round.id)))
