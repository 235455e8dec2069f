"""SimCord sends no Date header, so only a real process makes the bare request of a reply."""

import pytest

from benchmarks.players import Player, is_hint
from benchmarks.processes import running, until
from benchmarks.rest import Error


async def test_a_reply_is_public_private_or_an_edit(discord, tmp_path):
    player = Player(discord, 0)
    async with running(discord, tmp_path):
        card, refusal = await player.command("think"), await player.command("guess", number="x")
        edited = await player.press(card.message, "Higher")
    assert (card.message["flags"], refusal.message["flags"]) == (0, 64)
    assert edited.message["id"] == card.message["id"] and "75" in edited.text


async def test_every_request_says_that_it_is_a_bots(discord, tmp_path):
    player = Player(discord, 0)
    async with running(discord, tmp_path):
        review = await player.press((await player.win()).message, "Review")
    assert review.files  # Which discord.py sends, unlike a plain reply.
    assert {agent.split()[0] for agent in discord.user_agents} == {"DiscordBot"}


@pytest.mark.parametrize("statuses", [[429], [502], [502, 429]])
async def test_a_passing_failure_is_tried_again(discord, tmp_path, statuses):
    async with running(discord, tmp_path) as bot:
        failures = iter(statuses)
        discord.fail_with = lambda: next(failures, None)
        assert is_hint(await Player(discord, 0).halve())
    assert "not delivered" not in bot.log and discord.statuses[statuses[-1]] == 1


async def test_a_second_copy_is_noticed(discord, tmp_path, monkeypatch):
    def taken(*_request):
        raise Error.ALREADY_ANSWERED.refusal()

    monkeypatch.setattr(discord.interactions, "_find", taken)
    async with running(discord, tmp_path) as bot:
        await Player(discord, 0).halve()
        await until(lambda: "Another copy" in bot.log, 10)
    assert discord.statuses[400] == 1
