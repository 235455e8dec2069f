from functools import partial

import pytest

from guessbot.service.contests import races
from tests.chat.classroom import start_race
from tests.chat.steps import delete_data, run_check_command


async def test_a_whole_race_across_a_restart(world):
    card = await start_race(world, 700, prize="Cake")
    assert "1 to 1,000" in card
    hint = await world.ann.guess(500)
    assert hint.private and hint.title == "Too Low!" and "501 to 1,000" in hint
    assert (await world.bob.fill(card, "Guess", number=800)).title == "Too High!"
    await world.restart()
    await world.wait(2)
    assert "**501 to 799**" in card and "Guesses: **2** · Players: **2**\nann, bob" in card
    won = await world.bob.guess(700)
    await world.wait(4)
    assert won.private and "You win the race" in won and "bob" not in card
    result = world.posts()[-1]
    assert "bob" in result and "**700**" in result
    proof = await world.ann.press(result, "Proof")
    assert card.embed.footer.text == f"Seal {run_check_command(proof)}"


async def test_of_many_simultaneous_right_guesses_exactly_one_wins(world):
    await start_race(world, 7, repeat=2)
    players = [world.member(f"p{n}") for n in range(20)]
    with world.holding() as held:
        sent = [await player.guess(7) for player in players]
    await world.wait(0.1)
    await world.deliver(held)
    winner, *others = map(world.seen, sent)
    assert "win the race" in winner
    assert all(reply.private and "p0 was first" in reply for reply in others)
    assert await world.rows("SELECT * FROM games") == []
    assert len(await world.rows("SELECT * FROM contest_guesses")) == 1


async def test_the_next_race_begins_after_the_pause(world):
    first = await start_race(world, 7, repeat=2, prize="@everyone **cake**")
    assert r"\@everyone \*\*cake\*\*" in first
    form = await world.bob.open(first, "Guess")
    world.secrets(9)
    await world.ann.guess(7)
    await world.wait(14)
    assert "The next starts" in await world.bob.guess(9)
    assert len(world.posts()) == 2
    await world.wait(2)
    assert "Race 2 of 2" in world.posts()[-1]
    assert "win the race" in await world.bob.submit(form, number=9)
    await world.wait(16)
    assert "bob's game" in await world.bob.guess(9)


async def test_the_result_is_posted_even_if_the_winners_reply_fails(world):
    await start_race(world, 7)
    world.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062)
    await world.ann.guess(7)
    assert "🏆 **ann**" in world.posts()[-1]
    world.warnings.pop()


async def test_cooldowns_and_repeats_cost_nothing(world):
    await start_race(world, 7)
    await world.ann.guess(500)
    assert "Wait 2 seconds" in await world.ann.guess(7)
    refusals = [await world.bob.guess(500), await world.bob.guess(5000)]
    assert all(reply.private for reply in refusals) and "already tried" in refusals[0]
    assert "was ruled out" in await world.bob.guess(600)
    await world.wait(2)
    assert "win the race" in await world.ann.guess(7)


async def test_without_hints_nothing_gives_the_number_away(world):
    card = await start_race(world, 7, hints=False, cooldown=0)
    miss = await world.ann.guess(500, 400)
    await world.wait(2)
    assert miss.private and miss.title == "Not it" and "Guesses: **2**" in card
    shown = str(world.env.http_requests) + str((await world.ann.open(card, "Guess")).modal)
    assert "1 to 399" not in shown and ":399" not in shown and "lower" not in miss


async def test_a_race_ends_at_its_deadline_showing_the_number(world):
    await start_race(world, 7)
    await world.restart(down_for=3604)
    assert "Time's up" in world.posts()[-1] and "**7**" in world.posts()[-1]


async def test_who_may_stop_a_race(world):
    assert "no race" in await world.ann("race stop")
    for stopper in (world.ann, world.teacher):
        await start_race(world, 7, world.ann)
        assert "Manage Messages" in await world.bob("race stop")
        await stopper("race stop")
        await world.restart(down_for=60)
        assert world.posts()[-1].title == "Race stopped"


async def test_stopping_in_the_pause_ends_the_series(world):
    await start_race(world, 7, repeat=5)
    await world.ann.guess(7)
    await world.teacher("race stop")
    await world.wait(30)
    assert not any("Guess" in post.buttons for post in world.posts())
    assert "remaining races are cancelled" in world.posts()[-1]


async def test_a_guess_on_its_way_does_not_land_in_a_rematch(world):
    await start_race(world, 7)
    with world.holding() as on_its_way:
        late = await world.bob.guess(7)
    await world.wait(1)
    await world.ann.guess(7)
    await start_race(world, 9)
    await world.deliver(on_its_way)
    assert "ann was first" in world.seen(late)
    assert "win the race" in await world.bob.guess(9)


@pytest.mark.parametrize("options", [{"prize": "cake"}, {"repeat": 2}, {"duration": "61m"}])
async def test_extras_need_manage_messages(sqlite_world, options):
    assert "need Manage Messages" in await sqlite_world.ann("race start", **options)
    await start_race(sqlite_world, 7, **options)


@pytest.mark.parametrize("options", [{"repeat": 101}, {"cooldown": "2d"}])
async def test_limits_name_their_option(sqlite_world, options):
    assert f"`{next(iter(options))}`" in await sqlite_world.teacher("race start", **options)


async def test_chat_guesses_get_reactions_and_other_chat_leaves_no_trace(world):
    await world.restart(chat_guesses=True)

    async def reaction(player, words):
        await player.type(words)
        typed = [message for message in world.channel.history() if not message.author.bot]
        return "".join(str(each.emoji) for each in typed[-1].reactions)

    assert await reaction(world.ann, "500") == ""
    await start_race(world, 7)
    assert await reaction(world.ann, "is it 7 today") == ""
    assert len(await world.rows("SELECT * FROM receipts")) == 1
    assert await reaction(world.ann, "500") == "⬇️"
    assert await reaction(world.ann, "7") == "⏳"
    assert await reaction(world.bob, "500") == "🔁"
    assert await reaction(world.bob, "7") == "🎉"
    assert "🏆 **bob**" in world.posts()[-1]
    assert await reaction(world.teacher, "7") == "🏁"
    assert await world.rows("SELECT * FROM games") == []


async def test_the_board_says_how_to_guess_and_how_often(sqlite_world):
    board = await start_race(sqlite_world, 7, cooldown="1d", duration="2d")
    assert "Press **Guess**, or use `/guess`.\nWait between your guesses: 1 day." in board
    await sqlite_world.ann.guess(1)
    assert "again <t:1767312000:R>" in await sqlite_world.ann.guess(2)


async def test_stopping_a_series_always_says_that_the_rest_are_cancelled(sqlite_world):
    for repeat in (1, 2):
        await start_race(sqlite_world, 7, repeat=repeat)
        told = [await sqlite_world.teacher("race stop"), sqlite_world.posts()[-1]]
        assert ["cancelled" in each for each in told] == [repeat > 1] * 2


@pytest.mark.parametrize("prize", ["", "Cake"])
async def test_a_result_names_its_winner_once_and_pings_only_for_a_prize(sqlite_world, prize):
    await start_race(sqlite_world, 7, prize=prize)
    await sqlite_world.ann.guess(7)
    post, tag = sqlite_world.requests("POST", "/messages")[-1].json, f"<@{sqlite_world.ann.id}>"
    assert tag not in post["embeds"][0]["description"]
    assert post.get("content") == ((prize and tag) or None)


async def test_a_winner_who_deletes_before_the_result_is_not_named(world):
    await start_race(world, 7, prize="Cake")
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    await world.ann.guess(7)
    await delete_data(world.ann)
    await world.wait(10)
    assert "A player has left" in world.posts()[-1] and world.warnings.pop()
    assert not any("ann" in post for post in world.posts())


async def test_deleting_costs_nobody_else_a_ranked_win(world):
    await start_race(world, 7)
    await world.ann.guess(1)
    await delete_data(world.ann)
    await world.bob.guess(7)
    assert "**bob** · 1 win" in await world.bob("leaderboard", by="races")


async def test_delete_stops_a_members_own_race_but_not_a_moderators(world):
    await start_race(world, 7, world.ann)
    await delete_data(world.ann)
    await world.wait(4)
    assert world.posts()[-1].title == "Race stopped"
    await start_race(world, 7)
    await delete_data(world.teacher)
    assert "win the race" in await world.bob.guess(7)
    assert await world.rows("SELECT starter_id FROM events") == [(None,)] * 2


async def test_a_losers_first_guess_counts_in_the_next_race(world):
    await start_race(world, 7, repeat=2)
    await world.bob.guess(8)
    world.secrets(9)
    await world.ann.guess(7)
    await world.wait(16)
    assert "win the race" in await world.bob.guess(9)


async def test_a_form_that_shows_a_new_range_has_a_new_id(sqlite_world):
    board = await start_race(sqlite_world, 700)
    first = await sqlite_world.ann.open(board, "Guess")
    second = await sqlite_world.ann.open(await sqlite_world.ann.guess(500), "Guess")
    assert first.modal["custom_id"] != second.modal["custom_id"]


async def test_a_member_has_one_race_in_a_server_and_a_short_cooldown(world):
    other = world.guild.create_text_channel("other")
    assert "more than a minute" in await world.ann("race start", cooldown="61s")
    board = await start_race(world, 7, world.ann, cooldown="1m")
    refusal = await world.ann.at(other)("race start")
    assert "One race at a time" in refusal and str(board.id) in refusal
    assert "race is on" in await world.bob.at(other)("race start")
    await world.bob.at(other)("race stop")
    await world.bob.guess(7)
    await world.restart(down_for=60)
    assert "race is on" in await world.ann.at(other)("race start")


async def test_members_races_can_be_stopped_and_a_moderators_goes_on(world):
    other = world.guild.create_text_channel("other")
    await start_race(world, 7, world.ann)
    await world.teacher.at(other)("race start")
    ((started_at,),) = await world.rows("SELECT max(starts_at) FROM events")
    stop = partial(races.stop_members_races, guild_id=world.guild.id, now=started_at)
    assert len(await world.env.bot.database.write(stop)) == 1
    await world.wait(4)
    assert world.posts()[-1].title == "Race stopped"
    assert world.posts(other)[-1].buttons == ["Guess"]


@pytest.mark.parametrize("command", ["race start", "race endless"])
async def test_a_lone_racer_who_deletes_and_comes_back_is_one_player(world, command):
    world.secrets(7)
    await world.teacher(command, cooldown=0)
    for number in (1, 2):
        await world.ann.guess(number)
        await delete_data(world.ann)
    await world.ann.guess(3)
    await world.wait(2)
    assert "Players: **1**" in world.posts()[0]
    assert "win the race" in await world.ann.guess(7)
    assert "**ann**" not in await world.ann("leaderboard", by="races")


async def test_a_member_starts_one_race_a_minute(world):
    await start_race(world, 7, world.ann)
    await world.ann("race stop")
    await delete_data(world.ann)
    assert "another race <t:1767225660:R>" in await world.ann("race start")
    await world.restart(down_for=61)
    await start_race(world, 7, world.ann)


async def test_a_second_press_of_race_joins_and_posts_no_second_board(sqlite_world):
    world = sqlite_world
    card = await world.ann("help")
    for _ in range(2):
        assert (await world.ann.press(card, "Race")).title == "You're in the race"
    assert len(world.posts()) == 1
