"""The demo's scripted classmates."""

from contextlib import asynccontextmanager

import pytest

from guessbot.engine.grading import grade
from guessbot.hosting.demo.classmates import Classmates
from guessbot.hosting.demo.page import Page
from guessbot.hosting.demo.stage import open_stage
from guessbot.storage import events, games, programs


class Room:
    def __init__(self, stage):
        self.stage, self.teacher = stage, stage.visitors[0]
        self.classmates = Classmates(stage, seed=1)

    async def command(self, name, **options):
        return await self.teacher.slash(self.stage.channel, name, **options)

    async def wait(self, seconds, times=1):
        for _ in range(times):
            await self.stage.move_clock_to(self.stage.env.now().timestamp() + seconds)
            await self.classmates.play()

    async def wait_for(self, words, seconds):
        for _ in range(100):
            if words in self.public():
                return
            await self.wait(seconds)
        raise AssertionError(self.public())

    def public(self):
        shown = self.stage.env.backend.messages[self.stage.channel.id].values()
        return repr([message.embeds for message in shown if not message.is_ephemeral])

    async def event(self, event_id=1):
        return await self.stage.database.read(lambda db: events.by_id(db, event_id))


@asynccontextmanager
async def room():
    async with open_stage(dm=False) as stage:
        Page(stage)  # It makes SimCord quicker.
        yield Room(stage)


@pytest.mark.parametrize(
    "options",
    [{}, {"twist": "steep"}, {"activity": "practice"}, {"activity": "quiz", "homework": True}],
    ids=str,
)
async def test_all_finish_a_round_and_some_do_badly(options, draws):
    draws.extend([] if "homework" in options else [36] * 5)
    async with room() as class_:
        await class_.command("class start", games="1", **options)
        await class_.wait_for("Joined: **5** · Finished: **5**", 1.1)
        played = await class_.stage.database.read(lambda db: games.of_event(db, 1))
        marks = {game.player_id: grade([game.play]).mark(1) for game in played}
        ada, *_, eli = class_.stage.classmates
        assert marks[ada.id] == 1 and marks[eli.id] < 0.8


async def test_they_race_slowly_and_go_on_to_the_next():
    async with room() as server:
        await server.command("race endless", high="20")
        await server.wait(1, times=12)
        assert (await server.event()).guesses == 1
        await server.wait_for("Race 3", 9)
        assert (await server.event(2)).winner_name.endswith("(scripted)")


async def test_they_enter_a_giveaway_and_fight_a_duel():
    async with room() as server:
        await server.command("giveaway start", prize="A hat")
        form = await server.command("duel", opponent=server.stage.classmates[0])
        challenge = await server.teacher.submit_modal(form, {"secret": "25"})
        await server.wait_for("Players: **5**", 4)
        await server.wait(4, times=7)
        result = await server.teacher.click(challenge.response, label="Result")
        assert "1 of 2 have finished" in result.response.content


@pytest.mark.parametrize("activity", ["guesser", "game"])
async def test_they_hand_in_programs_with_different_bugs(activity):
    async with room() as class_:
        await class_.command("class start", activity=activity)
        await class_.wait(1.1, times=12)
        handed_in = await class_.stage.database.read(lambda db: programs.of_round(db, 1))
        assert sorted(program.passed for program in handed_in) == [False] * 4 + [True]
        assert len({program.findings.symptom for program in handed_in}) == 5
        assert all(program.mark is not None for program in handed_in)
