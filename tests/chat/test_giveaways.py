import pytest

from tests.chat.classroom import results, start_race, start_round
from tests.chat.steps import (
    enter,
    entered_by,
    leave,
    pass_on,
    pinged,
    run_check_command,
    seals,
    start_giveaway,
    winners,
)

DAY = 86400


async def test_the_closest_wins_at_the_deadline_once(world):
    ann, bob, cat = world.ann, world.bob, world.member("cat")
    board = await start_giveaway(world)
    assert "1 to 10,000" in board and "**1 guess**" in board and "<t:1767312000:R>" in board
    entry = await enter(cat, board, 10)
    assert entry.private and "**10**" in entry and "low" not in entry.text.lower()
    await enter(ann, board, 5001)
    await enter(bob, board, 4999)
    assert "no guesses left" in await enter(bob, board, 5000)
    assert "bob's game" in await bob.guess(50)
    await world.restart(down_for=DAY + 5)
    await world.wait(20)
    await world.restart()
    await world.wait(20)
    _board, result = world.posts()
    assert "**ann**" in result and "Prize: Cake" in result and "**5,001**" in result
    assert pinged(world) == (f"<@{ann.id}>", [ann.id])
    assert [run_check_command(await cat.press(result, "Proof"))] == seals(board)
    assert "Race wins: **1**" not in await ann("stats")


async def test_an_exact_hit_waits_and_looks_like_any_other(world):
    board = await start_giveaway(world, guesses=2)
    miss, hit = await enter(world.ann, board, 4000), await enter(world.bob, board, 5000)
    assert hit.text == miss.text.replace("4,000", "5,000") and "1 guess left" in hit
    await world.wait(10)
    assert board.buttons == ["Enter"] and "Players: **2**" in board
    await world.teacher("giveaway end")
    assert "**bob**" in world.posts()[-1]
    assert "giveaway is over" in await world.ann.fill(miss, "Guess", number=1)


async def test_one_at_a_time_beside_a_race_and_cancelling_names_nobody(world):
    await start_race(world, 7)
    board = await start_giveaway(world)
    assert "already has a giveaway" in await world.teacher("giveaway start", prize="All commands")
    await enter(world.ann, board, 5000)
    await world.teacher("giveaway cancel")
    result = world.posts()[-1]
    assert result.title == "Giveaway cancelled" and "ann" not in result and pinged(world)[1] == []
    assert "no giveaway" in await world.teacher("giveaway end")
    await start_giveaway(world)
    await world.teacher("giveaway end")
    assert world.posts()[-1].title == "Nobody entered"


async def test_deleting_gives_the_entry_up(world):
    board = await start_giveaway(world)
    await enter(world.ann, board, 4999)
    await enter(world.bob, board, 1)
    question = await world.ann.press(await world.ann("privacy"), "Delete")
    assert "give up:**\n- your entry in a giveaway" in question
    await world.ann.press(question, "Delete everything")
    assert "gave up your entry" in await enter(world.ann, board, 2)
    await world.teacher("giveaway end")
    assert "🏆 **bob**" in world.posts()[-1] and "ann" not in world.posts()[-1]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"guesses": 101}, "from 1 to 100"),
        ({"duration": "31d"}, "10s to 30d"),
        ({"prize": "\u3164"}, "what the prize is"),
    ],
)
async def test_limits(sqlite_world, options, words):
    assert words in await sqlite_world.teacher("giveaway start", **{"prize": "Cake"} | options)
    assert sqlite_world.posts() == []


async def test_a_prize_shows_a_servers_own_things_and_pings_only_its_winner(sqlite_world):
    world, prize = sqlite_world, "<:big_cake:12> in <#34> for <@&56> @everyone"
    await world.teacher("giveaway start", prize=prize, high="10k", duration="30d")
    (board,) = world.posts()
    assert r"<:big_cake:12> in <#34> for <@&56> \@everyone" in board and pinged(world)[1] == []
    await enter(world.ann, board, 1)
    await world.teacher("giveaway end")
    assert world.requests("POST", "/messages")[-1].json["allowed_mentions"]["parse"] == []


async def test_two_may_pick_one_number_and_the_earlier_wins(world):
    board = await start_giveaway(world, guesses=2)
    dee, _eve = await entered_by(world, board, dee=4990, eve=4990)
    assert "costs you nothing" in await enter(dee, board, 4990)
    await enter(dee, board, 4991)
    await entered_by(world, board, fay=5009, gus=1)
    await world.teacher("giveaway end")
    (result,) = winners(world)
    assert result.embed.description == (
        "🏆 **dee** · **4,991**\nPrize: Cake\nMy number was **5,000**.\n\n"
        "**Other close guesses**\n`2` **5,009** · fay\n`3` **4,990** · eve"
    )


async def test_those_who_left_are_passed_over(world):
    board = await start_giveaway(world, duration="1m")
    *gone, last = await entered_by(world, board, **{f"p{n}": 5000 + n for n in range(13)})
    leave(world, *gone)
    await world.wait(70)
    (result,) = winners(world)
    assert "🏆 **p12**" in result and "p11 (left the server)" in result
    assert pinged(world)[1] == [last.id] and result.buttons == ["Proof"]


async def test_if_all_have_left_nobody_wins(sqlite_world):
    world = sqlite_world
    leave(world, *await entered_by(world, await start_giveaway(world), dee=1))
    await world.teacher("giveaway end")
    assert world.posts()[-1].title == "Nobody is left to win" and pinged(world)[1] == []


@pytest.mark.parametrize(("status", "code"), [(503, 0), (403, 50001), (404, 10004)])
async def test_a_check_that_fails_passes_nobody_over_and_draws_once(sqlite_world, status, code):
    world = sqlite_world
    board = await start_giveaway(world)
    await entered_by(world, board, dee=5000, eve=4000)
    world.env.inject_error("GET", "/guilds/*/members/*", status=status, code=code, times=8)
    await world.teacher("giveaway end")
    await world.wait(6)
    assert "drawing the winner" in board and "5,000" not in board and not board.buttons
    assert "still to be drawn" in await world.teacher("giveaway start", prize="All commands")
    await world.wait(400)
    await world.restart(down_for=3600)
    await world.wait(20)
    (result,) = winners(world)
    assert "🏆 **dee**" in result and "dee" not in board
    world.warnings.clear()


async def test_next_winner_passes_the_prize_down_the_order_once_a_press(world):
    board = await start_giveaway(world)
    dee, eve, fay, _gus = await entered_by(world, board, dee=5000, eve=5001, fay=5002, gus=5003)
    await world.teacher("giveaway end")
    (first,) = winners(world)
    assert "Manage Messages" in await dee.press(first, "Next winner")
    leave(world, eve)
    questions = [await world.teacher.press(first, "Next winner") for _ in range(3)]
    assert questions[0].private and "to **fay** instead?" in questions[0] and "🏆 **dee**" in first
    with world.holding() as held:
        presses = [await world.teacher.press(each, "Pass it on") for each in questions[:2]]
    await world.deliver(held)
    assert sorted("goes to **fay**" in world.seen(press) for press in presses) == [False, True]
    await world.wait(4)
    (second,) = winners(world)
    assert "dee" not in first and not first.buttons
    assert "dee (passed over by a moderator)" in second and "eve (left the server)" in second
    assert "🏆 **fay**" in second and pinged(world)[1] == [fay.id]
    await world.teacher.actor.delete(second.message)
    assert "to **gus** instead?" in await world.teacher.press(questions[2], "Pass it on")
    await world.teacher.press(questions[2], "Pass it on")
    await world.wait(4)
    assert "🏆 **gus** · **5,003**" in winners(world)[-1]


async def test_a_role_admits_only_its_members(world):
    role = world.guild.create_role("Regulars")
    board = await start_giveaway(world, role=role)
    rule = f"Only <@&{role.id}> can enter"
    assert rule in board and rule in await world.ann.press(board, "Enter")
    world.env.backend.add_member_role(world.guild.id, world.ann.id, role.id)
    forms = [await world.ann.open(board, "Enter") for _ in range(2)]
    assert "You're in" in await world.ann.submit(forms[0], number=1)
    world.env.backend.remove_member_role(world.guild.id, world.ann.id, role.id)
    assert rule in await world.ann.submit(forms[1], number=2)


async def test_the_role_everyone_admits_everyone(sqlite_world):
    board = await start_giveaway(sqlite_world, role=sqlite_world.guild.default_role)
    assert "Only" not in board and "You're in" in await enter(sqlite_world.ann, board, 1)


async def test_a_starter_who_is_no_longer_a_moderator_cannot_pass_the_prize_on(sqlite_world):
    world = sqlite_world
    board = await start_giveaway(world)
    await entered_by(world, board, dee=5000, eve=5001)
    await world.teacher("giveaway end")
    world.changes = {"member": {**world.sent[0]["member"], "permissions": "0"}}
    assert "Manage Messages" in await world.teacher.press(winners(world)[0], "Next winner")


@pytest.mark.parametrize("failing", ["PATCH", "POST"])
async def test_an_outage_leaves_one_winner_on_show_and_pings_them(sqlite_world, failing):
    world = sqlite_world
    _dee, eve = await entered_by(world, await start_giveaway(world), dee=5000, eve=5001)
    await world.teacher("giveaway end")
    await world.wait(4)
    world.env.inject_error(failing, "/channels/*/messages*", status=503, times=None)
    await pass_on(world, winners(world)[0])
    await world.wait(150)
    world.env.backend.faults.clear()
    await world.wait(160)
    (result,) = winners(world)
    assert "🏆 **eve**" in result and pinged(world)[1] == [eve.id]
    world.warnings.clear()


async def test_the_winner_keeps_the_prize_if_nobody_else_is_left(sqlite_world):
    world = sqlite_world
    _dee, eve = await entered_by(world, await start_giveaway(world), dee=5000, eve=5001)
    await world.teacher("giveaway end")
    question = await world.teacher.press(winners(world)[0], "Next winner")
    leave(world, eve)
    assert "winner keeps it" in await world.teacher.press(question, "Pass it on")
    await world.wait(4)
    assert "🏆 **dee**" in world.posts()[-1]


async def test_a_ban_on_the_command_holds_for_a_moderators_buttons(sqlite_world):
    world, ban = sqlite_world, {"type": 2, "id": str(sqlite_world.teacher.id), "permission": False}
    await entered_by(world, await start_giveaway(world), dee=5000, eve=5001)
    await world.teacher("giveaway end")
    await start_round(world)
    await world.teacher("class end")
    for name, card, label in (
        ("giveaway", winners(world)[0], "Next winner"),
        ("class", results(world)[0], "Teacher's report"),
    ):
        command_id = world.env.bot.registration.ids[name]
        world.env.backend.set_command_permissions(world.guild.id, command_id, [ban])
        assert f"can use `/{name}`" in await world.teacher.press(card, label)


async def test_one_players_many_guesses_hide_no_runner_up(sqlite_world):
    world = sqlite_world
    board = await start_giveaway(world, guesses=12)
    for number in range(5001, 5013):
        await enter(world.ann, board, number)
    await enter(world.bob, board, 6000)
    await world.teacher("giveaway end")
    assert "`2` **6,000** · bob" in winners(world)[0]
