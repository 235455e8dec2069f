"""The services on a real database, with no Discord, so that they can be called in any order."""

from itertools import count

import pytest

from guessbot.engine.plays import Activity
from guessbot.engine.refusals import Refusal
from guessbot.engine.span import Span
from guessbot.service import upkeep
from guessbot.service.actor import Actor, admit
from guessbot.service.classes import rounds
from guessbot.service.contests import duels, giveaways, races
from guessbot.service.events import jobs
from guessbot.service.games.requests import touching
from guessbot.storage import events
from guessbot.storage.connecting import connect, transaction

ANN, BOB, CAT, TEACHER = 101, 102, 103, 200
SERVER, HERE, THERE = 300, 301, 302


class Services:
    def __init__(self, engine):
        self.engine, self.now, self._requests = engine, 1_767_225_600.0, count(1)

    def actor(self, who, channel=HERE, late=0, language="en"):
        return Actor(
            id=who,
            name=f"Player {who}",
            username=f"user{who}",
            channel_id=channel,
            guild_id=SERVER,
            parent_id=None,
            moderator=who == TEACHER,
            language=language,
            request_id=next(self._requests),
            sent_at=self.now - late,
            now=self.now,
        )

    def __call__(self, who, service, *arguments, **how):
        """As a player. As in the bot, what was written before a refusal is committed."""
        actor = self.actor(who, **how)
        with transaction(self.engine, write=True) as db:
            try:
                admit(db, actor)
                return touching(service)(db, actor, *arguments)
            except Refusal as error:
                refusal = error
        raise refusal

    def run(self, work, *arguments, **options):
        """As the timer."""
        with transaction(self.engine, write=True) as db:
            return work(db, *arguments, **options)

    def rows(self, query):
        return self.run(lambda db: db.exec_driver_sql(query).all())

    def post(self, event, message=7):
        self.run(jobs.posted, self.fresh(event), message, self.now)

    def fresh(self, event):
        return self.run(events.by_id, event.id)

    def race(self, who=TEACHER, channel=HERE, **plan):
        usual = {"low": 1, "high": 100, "hints": True, "seconds": 600, "cooldown": 0, "repeat": 1}
        plan = races.Plan(**{"prize": None} | usual | plan)
        return self(who, races.start, plan, "en", channel=channel)

    def round(self, channel=HERE, **plan):
        usual = {"low": 1, "high": 100, "games": 1, "seconds": 600, "anonymous": False}
        plan = rounds.Plan(**{"activity": Activity.GUESS} | usual | plan)
        return self(TEACHER, rounds.start, plan, "en", channel=channel)

    def giveaway(self, allowance=1):
        return self(TEACHER, giveaways.start, giveaways.Plan("Cake", 600, 1, 100, allowance), "en")

    def challenge(self):
        """Ann's, to Bob, who will have to find 70."""
        return self(ANN, duels.challenge, BOB, Span(1, 100), 70, "en").duel

    def tidy(self, retention_days=365):
        self.run(upkeep.tidy, self.now, retention_days)


@pytest.fixture
def do(url, draws):
    """Unless the dice are loaded, every secret is its range's lowest number."""
    engine = connect(url)
    yield Services(engine)
    engine.dispose()
