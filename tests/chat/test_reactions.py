"""Guesses typed in a server's chat."""

import asyncio

import pytest

from tests.chat.classroom import start_race


@pytest.fixture
async def race(sqlite_world):
    await sqlite_world.restart(chat_guesses=True)
    await start_race(sqlite_world, 7, cooldown="0s")
    return sqlite_world


def reactions(world):
    typed = [message for message in world.channel.history() if not message.author.bot]
    return ["".join(str(each.emoji) for each in message.reactions) for message in typed]


async def test_a_guess_may_be_dressed_up_but_talk_is_no_guess(race):
    for words in ("**500**", "400 🤞", "is it 300?", "I have 200 cats"):
        await race.ann.type(words)
    assert reactions(race) == ["⬇️", "⬇️", "⬇️", ""]


async def test_a_hint_that_would_come_late_is_dropped_and_its_guess_counts(race):
    with race.holding() as held:
        await race.ann.type("500")
    await race.wait(4)
    await race.deliver(held)
    await race.bob.type("500")
    assert reactions(race) == ["", "🔁"]


async def test_the_winners_reaction_does_not_wait_behind_the_others(race, monkeypatch):
    sent, won = [], asyncio.Event()

    async def held_up_until_the_win(_channel_id, _message_id, emoji):
        if emoji != "🎉":
            await won.wait()
        won.set()
        sent.append(emoji)

    monkeypatch.setattr(race.env.bot.http, "add_reaction", held_up_until_the_win)
    with race.holding() as held:
        for number in ("500", "400", "7"):
            await race.ann.type(number)
    await race.deliver(held)
    assert sent == ["🎉", "⬇️", "⬇️"]


async def test_a_hint_that_waits_too_long_for_its_turn_is_dropped(race, monkeypatch):
    monkeypatch.setattr(race.env.bot.pacer, "turn", lambda _rank: asyncio.sleep(6))
    race.env.settle_timeout = 2  # So that SimCord does not sit out the wait.
    await race.ann.type("500")
    race.env.settle_timeout = 30
    await race.wait(10)
    assert reactions(race) == [""]
