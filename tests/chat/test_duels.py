import discord
import pytest

from tests.chat.test_daily import delete_data

DAY = 86400


async def challenge(challenger, opponent, secret=30, **options):
    form = await challenger("duel", opponent=opponent.actor.user, **options)
    return await challenger.submit(form, secret=secret)


async def begin(world):
    """Ann must find 50 and Bob 25. Returns the public card, and then theirs."""
    public = await challenge(world.ann, world.bob, 25)
    bobs = await world.bob.fill(public, "Accept", secret=50)
    return public, await world.ann.press(public, "Play"), bobs


async def test_a_duel_by_buttons_where_the_bot_is_no_member(world):
    may = discord.Permissions(use_external_apps=True)
    ann, bob, cat = (world.member(name, may) for name in ("ann", "bob", "cat"))
    owners = {"1": str(ann.id)}
    world.changes = {"guild_id": "999", "authorizing_integration_owners": owners}
    public = await challenge(ann, bob, 25)
    sent = world.requests("POST", "/callback")[-1].json["data"]
    assert (sent["content"], sent["allowed_mentions"]["users"]) == (f"<@{bob.id}>", [str(bob.id)])
    assert not public.private and public.buttons == ["Accept", "Decline"]
    assert public.custom_ids["Accept"] == f"accept:1:{bob.id}:1:100"  # And no secret.
    for player, label in ((ann, "Accept"), (cat, "Accept"), (cat, "Decline")):
        assert "isn't for you" in await player.press(public, label)
    assert "outside the range" in await bob.fill(public, "Accept", secret=101)
    bobs = await bob.fill(public, "Accept", secret=50)
    assert bobs.private and public.buttons == ["Play", "Result"]
    assert "isn't for you" in await cat.press(public, "Play")
    await world.restart()
    for number in (50, 25):
        await bob.fill(bobs, "Guess", number=number)
    waiting = await ann.press(public, "Result")
    assert waiting.private and "1 of 2 have finished" in waiting and "tries" not in waiting
    result = await ann.fill(await ann.press(public, "Play"), "Guess", number=50)
    assert not result.private and result.buttons == ["Rematch", "My game"]
    assert (
        f"🏆 **ann** <@{ann.id}>\n\n**ann** · 1 try ⭐⭐⭐ (the number was 50)\n**bob** · 2 tries"
        in result
    )
    assert (await cat.press(public, "Result")).text == result.text
    assert "isn't for you" in await cat.press(result, "Rematch")
    assert "**bob** challenges" in await bob.fill(result, "Rematch", secret=1)
    await world.wait(10)
    assert world.requests("POST", "/channels/") == world.requests("PATCH", "/channels/") == []


async def test_equal_tries_draw_and_guess_is_borrowed_and_nothing_ranks(world):
    await world.ann.guess(60)
    await begin(world)
    assert (await world.ann.guess(40, 50)).private
    assert (await world.bob.guess(50, 25)).title == "A draw"
    assert "2 tries so far" in await world.ann.guess(30)
    assert await world.rows("SELECT * FROM totals WHERE finished > 0 OR race_wins > 0") == []


async def test_one_unanswered_challenge_at_a_time(world):
    ann, bob = world.ann, world.bob
    forms = [await ann("duel", opponent=bob.actor.user) for _ in range(2)]
    first = await ann.submit(forms[0], secret=1)
    refusal = await ann.submit(forms[1], secret=1)
    assert "One at a time" in refusal
    await ann.press(refusal, "Take it back")
    assert "called off" in await bob.fill(first, "Accept", secret=1) and not first.buttons
    declined = await bob.press(await challenge(ann, bob), "Decline")
    assert declined.title == "No duel" and declined.buttons == []
    lapsed = await challenge(ann, bob)
    await world.skip(DAY + 1)
    assert "Nobody answered" in await bob.fill(lapsed, "Accept", secret=1)
    assert (await challenge(ann, bob)).title == "A challenge!"


async def test_giving_up_forfeits(world):
    _public, anns, bobs = await begin(world)
    result = await world.ann.press(await world.ann.press(anns, "Give up"), "Forfeit")
    assert not result.private and "🏆 **bob**" in result and "**ann** · gave up" in result
    assert "ended before you finished" in await world.bob.fill(bobs, "Guess", number=25)


async def test_deleting_forfeits(world):
    public, _anns, _bobs = await begin(world)
    await world.ann.guess(50)
    assert (await delete_data(world.ann.in_dm())).text == "Your data is deleted."
    await world.bob.press(public, "Result")
    assert "🏆 **bob**" in public and "ann" not in public and public.buttons == ["My game"]


@pytest.mark.parametrize("timer", [True, False])
@pytest.mark.parametrize(("guess", "title"), [(25, "We have a winner"), (26, "Time's up")])
async def test_after_a_day_a_sole_finisher_wins(world, guess, title, timer):
    public, _anns, _bobs = await begin(world)
    await world.bob.guess(guess)
    await (world.restart(down_for=DAY + 5) if timer else world.skip(DAY + 1))
    assert (await world.ann.press(public, "Result")).title == title and world.posts() == []


async def test_a_challenge_that_nobody_could_see_is_refused(sqlite_world):
    world, bob = sqlite_world, sqlite_world.bob.actor.user
    assert "another person" in await world.ann("duel", opponent=world.ann.actor.user)
    assert "wouldn't see" in await world.ann.in_dm()("duel", opponent=bob)
    await world.ann("help")
    muted = discord.Permissions(send_messages=True, use_external_apps=False)
    world.changes = {
        "member": {**world.sent[-1]["member"], "permissions": str(muted.value)},
        "authorizing_integration_owners": {"1": str(world.ann.id)},
    }
    assert "wouldn't see" in await world.ann("duel", opponent=bob)


async def test_whoever_is_left_hears_of_a_forfeit_before_guess_goes_back(world):
    await world.bob.guess(60)
    _public, anns, _bobs = await begin(world)
    await world.ann.press(await world.ann.press(anns, "Give up"), "Forfeit")
    assert "ended before you finished" in await world.bob.guess(25)
    assert "2 tries so far" in await world.bob.guess(30)


async def test_accepting_takes_no_challenger_from_their_game_and_a_refusal_stores_nothing(world):
    await world.ann.guess(60)
    public = await challenge(world.ann, world.bob)
    await world.bob.fill(public, "Accept", secret=101)
    assert await world.rows("SELECT name FROM entrants") == [("ann",)]
    await world.bob.fill(public, "Accept", secret=50)
    assert "ann's game" in await world.ann.guess(30)


async def test_commands_beside_a_duel_look_for_no_board_of_its(world):
    await begin(world)
    await world.ann("help")
    await world.wait(20)
    assert await world.rows("SELECT version FROM events") == [(0,)]
