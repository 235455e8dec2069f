import discord
import pytest

from tests.chat.steps import begin_duel, challenge, delete_data

DAY = 86400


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
    assert "winner\n🏆 **ann** · 1 try ⭐⭐⭐ (the number was 50)\n**bob** · 2 tries" in result
    assert (await cat.press(public, "Result")).text == result.text
    assert "isn't for you" in await cat.press(result, "Rematch")
    assert "**bob** challenges" in await bob.fill(result, "Rematch", secret=1)
    await world.wait(10)
    assert world.requests("POST", "/channels/") == world.requests("PATCH", "/channels/") == []


async def test_equal_tries_draw_and_guess_is_borrowed_and_nothing_ranks(world):
    await world.ann.guess(60)
    await begin_duel(world)
    assert (await world.ann.guess(40, 50)).private
    assert (await world.bob.guess(50, 25)).title == "A draw"
    assert "2 tries so far" in await world.ann.guess(30)
    assert await world.rows("SELECT * FROM totals WHERE finished > 0 OR race_wins > 0") == []


async def test_one_unanswered_challenge_at_a_time(world):
    ann, bob, cat = world.ann, world.bob, world.member("cat")
    forms = [await ann("duel", opponent=bob.actor.user) for _ in range(2)]
    first = await ann.submit(forms[0], secret=1)
    refusal = await ann.submit(forms[1], secret=1)
    assert "One at a time" in refusal
    await ann.press(refusal, "Take it back")
    assert "called off" in first and not first.buttons
    declined = await cat.press(await challenge(ann, cat), "Decline")
    assert declined.title == "No duel" and declined.buttons == []
    lapsed = await challenge(ann, world.teacher)
    await world.skip(DAY + 1)
    assert "Nobody answered" in await world.teacher.press(lapsed, "Accept") and not lapsed.buttons
    assert (await challenge(ann, world.teacher)).title == "A challenge!"


async def test_after_a_no_the_challenger_waits_a_day_even_after_delete(world):
    ann, bob = world.ann, world.bob
    await bob.press(await challenge(ann, bob), "Decline")
    await delete_data(ann)
    await world.skip(DAY - 60)
    assert "again <t:1767312000:R>" in await ann("duel", opponent=bob.actor.user)
    await bob.press(await challenge(bob, ann), "Decline")
    await world.skip(61)
    assert (await challenge(ann, bob)).title == "A challenge!"


async def test_two_people_have_one_duel_at_a_time(world):
    ann, bob = world.ann, world.bob
    form = await bob("duel", opponent=ann.actor.user)
    public = await challenge(ann, bob)
    assert "Finish that one first" in await bob.submit(form, secret=1)
    await bob.fill(public, "Accept", secret=50)
    for one, other in ((ann, bob), (bob, ann)):
        assert "Finish that one first" in await one("duel", opponent=other.actor.user)
    assert (await challenge(ann, world.teacher)).title == "A challenge!"


async def play_out(world):
    public, anns, _bobs = await begin_duel(world)
    await world.bob.guess(50, 25)
    return public, anns, await world.ann.fill(anns, "Guess", number=50)


async def test_the_end_reaches_the_duels_card_and_the_last_finishers(world):
    public, anns, result = await play_out(world)
    assert not result.private and "🏆 **ann**" in result
    assert public.title == "The duel is over." and "ann" not in public
    assert anns.private and "Guess" not in anns.buttons and "Review" in anns.buttons


async def test_a_card_out_of_reach_is_left_alone_and_says_so_before_any_form(sqlite_world):
    world = sqlite_world
    public = await challenge(world.ann, world.bob)
    await world.skip(15 * 60)
    await world.ann.press(await world.ann("duel", opponent=world.bob.actor.user), "Take it back")
    assert world.requests("PATCH") == [] and "Accept" in public.buttons
    assert "called off" in await world.bob.press(public, "Accept") and not public.buttons


async def test_a_challenge_that_is_slow_to_store_still_appears(sqlite_world):
    world = sqlite_world
    form = await world.ann("duel", opponent=world.bob.actor.user)
    with world.holding() as held:
        sent = await world.ann.submit(form, secret=1)
    await world.wait(2.2)
    await world.deliver(held)
    assert world.requests("POST", "/callback")[-1].json["type"] == 5  # It promises a new message.
    public = world.seen(sent)
    assert not public.private and public.buttons == ["Accept", "Decline"]
    await world.ann.press(await world.ann("duel", opponent=world.bob.actor.user), "Take it back")
    assert "called off" in public


async def test_rematch_obeys_the_servers_rules_for_the_command(sqlite_world):
    world = sqlite_world
    *_cards, result = await play_out(world)
    everyone, here, everywhere = (1, world.guild.id), (3, world.channel.id), (3, world.guild.id - 1)
    bob, bot = (2, world.bob.id), world.env.bot

    async def may(command, app):
        for owner, rules in ((bot.registration.ids["duel"], command), (bot.application_id, app)):
            listed = [{"type": t, "id": str(id), "permission": p} for (t, id), p in rules.items()]
            world.env.backend.set_command_permissions(world.guild.id, int(owner), listed)
        return (await world.bob.open(result, "Rematch")).modal is not None

    assert await may({}, {})
    assert not await may({everyone: False}, {})
    assert not await may({}, {bob: False})
    assert await may({everyone: True}, {bob: False})
    assert not await may({bob: True}, {everywhere: False})
    assert await may({}, {everywhere: False, here: True})
    assert not await may({here: False}, {here: True})
    world.env.inject_error("GET", "*/permissions", status=403, code=50001, times=2)
    assert not await may({}, {})


@pytest.mark.parametrize("lacks", ["use_external_apps", "use_application_commands"])
async def test_rematch_needs_what_the_command_needs_from_the_opponent_too(sqlite_world, lacks):
    world = sqlite_world
    *_cards, result = await play_out(world)
    await world.bob("help")
    may = discord.Permissions.text() | discord.Permissions(use_external_apps=True)
    may.update(**{"use_application_commands": True, lacks: False})
    world.changes = {
        "guild_id": "999",
        "member": {**world.sent[-1]["member"], "permissions": str(may.value)},
        "authorizing_integration_owners": {"1": str(world.ann.id)},
    }
    refusal = await world.bob.press(result, "Rematch")
    assert ("wouldn't see" if lacks == "use_external_apps" else "can use `/duel`") in refusal


async def test_giving_up_forfeits(world):
    _public, anns, bobs = await begin_duel(world)
    result = await world.ann.press(await world.ann.press(anns, "Give up"), "Forfeit")
    assert not result.private and "🏆 **bob**" in result and "**ann** · gave up" in result
    assert "ended before you finished" in await world.bob.fill(bobs, "Guess", number=25)


async def test_deleting_forfeits(world):
    public, _anns, _bobs = await begin_duel(world)
    await world.ann.guess(50)
    assert (await delete_data(world.ann.in_dm())).text == "Your data is deleted."
    await world.bob.press(public, "Result")
    assert "🏆 **bob**" in public and "ann" not in public and public.buttons == ["My game"]
    assert "did not finish" not in public


@pytest.mark.parametrize("timer", [True, False])
@pytest.mark.parametrize(("guess", "title"), [(25, "The duel has a winner"), (26, "Time's up")])
async def test_after_a_day_a_sole_finisher_wins(world, guess, title, timer):
    public, _anns, _bobs = await begin_duel(world)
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
    _public, anns, _bobs = await begin_duel(world)
    await world.ann.press(await world.ann.press(anns, "Give up"), "Forfeit")
    assert "ended before you finished" in await world.bob.guess(25)
    assert "2 tries so far" in await world.bob.guess(30)


async def test_a_challenge_is_a_touch_and_a_refusal_stores_nothing(world):
    await world.ann.guess(60)
    public = await challenge(world.ann, world.bob)
    await world.bob.fill(public, "Accept", secret=101)
    assert await world.rows("SELECT name FROM entrants") == [("ann",)]
    await world.bob.fill(public, "Accept", secret=50)
    assert "Duel with bob" in await world.ann.guess(30)


async def test_a_challenge_that_waits_takes_no_guess(sqlite_world):
    world = sqlite_world
    await challenge(world.ann, world.bob)
    assert "ann's game" in await world.ann.guess(30)


async def test_a_late_answer_brings_the_duel_to_hand_beside_a_race(world):
    await world.teacher("race endless")
    public = await challenge(world.ann, world.bob)
    await world.restart(down_for=3600)
    await world.bob.fill(public, "Accept", secret=50)
    assert "Duel with bob" in await world.ann.guess(30)


async def test_a_duel_whose_card_is_deleted_can_still_be_reached(sqlite_world):
    world, ann, bob = sqlite_world, sqlite_world.ann, sqlite_world.bob
    await world.teacher.actor.delete((await challenge(ann, bob)).message)
    await bob.fill(await bob("duel", opponent=ann.actor.user), "Accept", secret=50)
    assert "Duel with bob" in await ann.press(await ann("duel", opponent=bob.actor.user), "Play")


@pytest.mark.parametrize("way_out", ["take it back", "delete"])
async def test_a_challenge_again_costs_no_wait_and_pings_no_more(world, way_out):
    ann, bob = world.ann, world.bob
    first = await challenge(ann, bob)
    assert first.text.startswith(f"<@{bob.id}>")
    await (delete_data(ann) if way_out == "delete" else ann.press(first, "Decline"))
    assert (await challenge(ann, bob)).title == "A challenge!"
    assert "users" not in world.requests("POST", "/callback")[-1].json["data"]["allowed_mentions"]


@pytest.mark.parametrize("label", ["Play", "Result"])
async def test_an_ended_duels_card_catches_up_when_it_is_pressed(sqlite_world, label):
    world = sqlite_world
    public, _anns, _bobs = await begin_duel(world)
    await world.restart()
    await world.bob.guess(25)
    await world.ann.guess(50)
    assert (await world.ann.press(public, label)).private and public.title == "The duel is over."


async def test_commands_beside_a_duel_look_for_no_board_of_its(world):
    await begin_duel(world)
    await world.ann("help")
    await world.wait(20)
    assert await world.rows("SELECT version FROM events") == [(0,)]
