"""A seeded random walk, against a model of the two rules of where /guess goes."""

import random
from contextlib import suppress
from dataclasses import replace

from sqlalchemy import Connection

from guessbot.engine.plays import Kind
from guessbot.engine.refusals import Refused
from guessbot.engine.span import Span
from guessbot.service import daily, refusals, solo
from guessbot.service.classes import rounds, students
from guessbot.service.classes.students import RoundTurn
from guessbot.service.contests import duels, races
from guessbot.service.contests.races import RaceTurn
from guessbot.service.games import playing, requests, routing
from guessbot.service.games.moves import Control
from guessbot.service.games.routing import NotPlaying
from guessbot.service.games.turns import NewGame, Why
from guessbot.storage import events, games
from guessbot.storage.connecting import connect
from guessbot.storage.records import Mode, Race
from guessbot.storage.tables import metadata
from tests.service.conftest import ANN, BOB, TEACHER, Services

IDLE, SPAN = 15 * 60, Span(1, 100)


class Walk:
    """Ann's games have names: ("game", id), or ("event", id) for a round or a race."""

    def __init__(self, do, dice):
        self.do, self.dice = do, dice
        self.hand, self.since = None, 0
        self.holder = self.ordinary = self.homework = None
        self.ended, self.joined, self.cards = set(), set(), []
        self.numbers = iter(range(60, 1, -1))  # Every secret is 1, so none of these wins.
        self.reached = set()

    def take(self, name):
        self.hand, self.since = name, self.do.now

    def open(self, game):
        if not game.over:
            self.take(("game", game.id))
            self.cards.append(game.id)

    def put_down_if_idle(self):
        if self.holder and self.hand != self.holder and self.do.now >= self.since + IDLE:
            self.hand = None

    def end_holder(self):
        self.put_down_if_idle()
        self.ended.add(self.holder)
        self.holder = None

    def play(self):
        game = self.do(ANN, solo.start, NewGame(Kind.GUESS)).game
        self.ordinary = ("game", game.id)
        self.open(game)

    def puzzle(self):
        self.open(self.do(ANN, daily.open_today).game)

    def duel(self):
        challenger = self.dice.randrange(10**6) + 1000
        duel = self.do(challenger, duels.challenge, ANN, SPAN, 1, "en").duel
        self.open(self.do(ANN, duels.accept, duel.id, 1).turn.game)

    def press(self):
        """A guess or Give up, on any card."""
        if not self.cards:
            return
        game = self.do.run(games.by_id, self.dice.choice(self.cards))
        name, how = ("game", game.id), self.dice.choice(["guess", "guess", "quit"])
        if game.over:
            return
        if how == "guess":
            self.do(ANN, playing.press, game.id, game.version, next(self.numbers))
            self.take(name)
        else:
            self.do(ANN, playing.press, game.id, game.version, Control.GIVE_UP)
            self.hand = None
            self.ordinary = None if self.ordinary == name else self.ordinary

    def opponent_gives_up(self):
        game = self.cards and self.do.run(games.by_id, self.cards[-1])
        if game and game.mode is Mode.DUEL and not game.over:
            duel = self.do.run(events.by_id, game.event_id)
            self.do.run(duels.forfeit, duel, duel.starter_id, self.do.now)
            self.ended.add(("game", game.id))

    def race(self):
        if not self.holder:
            starter = self.dice.choice([ANN, TEACHER])
            self.holder = ("event", self.do.race(starter, seconds=3600).id)
            self.take(self.holder) if starter == ANN else None
        elif isinstance(race := self.do.run(events.by_id, self.holder[1]), Race):
            self.do(BOB, races.guess_by_button, race.id, 1)
            self.end_holder()

    def lesson(self):
        if not self.holder:
            self.holder = ("event", self.do.round(seconds=86400).id)
        elif not isinstance(self.do.run(events.by_id, self.holder[1]), Race):
            self.do(TEACHER, rounds.end)
            self.end_holder()

    def join(self):
        self.homework = self.homework or ("event", self.do.round(homework=True, seconds=86400).id)
        name = self.dice.choice([self.homework, self.holder or self.homework])
        with suppress(Refused):  # It is a race.
            self.do(ANN, students.join, name[1])
            self.joined.add(name)
            self.take(name)

    def wait(self):
        holder = self.holder and self.do.run(events.by_id, self.holder[1])
        seconds = self.dice.choice([120, 600, IDLE])
        if not holder or self.do.now + seconds < holder.deadline:
            self.do.now += seconds

    def guess(self):
        self.put_down_if_idle()
        expected = self.hand or self.holder or self.ordinary
        name, was_played = self.send(next(self.numbers))
        if expected is None:
            assert name[0] == "game" and name[1] not in self.cards
            self.ordinary = expected = name
            self.cards.append(name[1])
        is_lesson = name[0] == "event" and not isinstance(self.do.run(events.by_id, name[1]), Race)
        playable = name not in self.ended and (name in self.joined or not is_lesson)
        assert (name, was_played) == (expected, playable)
        self.take(name if playable else None)
        self.reached.add((name[0], was_played))

    def send(self, number):
        try:
            match outcome := self.do(ANN, routing.guess, number):
                case RaceTurn():
                    return ("event", outcome.race.id), True
                case RoundTurn() | NotPlaying():
                    return ("event", outcome.round.id), isinstance(outcome, RoundTurn)
                case _:
                    return ("game", outcome.game.id), outcome.why is not Why.TOO_LATE
        except refusals.EventOver as over:
            return ("event", over.reached.id), False


def test_guess_follows_the_two_rules(do):
    reached = set()
    for seed in range(8):
        walk = Walk(do, dice := random.Random(seed))
        steps = [walk.play, walk.puzzle, walk.duel, walk.race, walk.lesson, walk.join]
        steps += [walk.press, walk.wait, walk.opponent_gives_up] * 2 + [walk.guess] * 4
        for _ in range(110):
            do.now += 1
            dice.choice(steps)()
        reached |= walk.reached
        for table in reversed(metadata.sorted_tables):
            do.run(Connection.execute, table.delete())
    assert len(reached) == 4  # Games and events, in play and ended.


def test_a_channels_past_makes_no_work_for_a_guess(sqlite_url, draws):
    do = Services(connect(sqlite_url))

    def steps_of(who):
        """SQLite's own count of its work, for a first guess and a second."""
        steps = []

        def counted(db, actor, number):
            driver = db.connection.driver_connection
            driver.set_progress_handler(lambda: steps.append(1), 1)
            requests.guess(db, actor, number)
            driver.set_progress_handler(None, 1)

        for number in (50, 25):
            do(who, counted, number)
        return len(steps)

    race = do.race()
    do(TEACHER, races.stop)
    do.now += 60
    few = steps_of(ANN)
    do.run(lambda db: [events.add(db, replace(race, ended_at=n + 1.0)) for n in range(500)])
    assert steps_of(BOB) < few + 100
    do.engine.dispose()
