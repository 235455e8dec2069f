import discord
import pytest

from guessbot.engine.search import trace
from guessbot.engine.span import LIMIT, Span
from tests.chat.classroom import results, start_race, start_round


async def test_a_whole_round(world):
    ann, bob, cat = world.ann, world.bob, world.member("cat")
    board = await start_round(world, games=2)
    assert board.buttons == ["Join", "My result"] and "teacher will see" in board and "<t:" in board
    world.secrets(100, 3, 50, 75, 3, 50)
    cards = [await student.press(board, "Join") for student in (ann, bob, cat)]
    assert all(card.private and "Class round #1 · game 1 of 2" in card for card in cards)

    second = await ann.halve(100)
    assert second.private and "7 tries" in second and "Next: game 2 of 2" in second
    assert second.buttons == ["Guess", "Give up"]
    done = await ann.halve(75)
    assert "You have finished" in done and done.buttons == ["Review 1", "Review 2"]
    assert "7 of 7" in await ann.press(done, "Review 1")
    await bob.fill(cards[1], "Guess", number=3)
    await bob.guess(3)
    await cat.guess(60, 70, 50)
    await world.wait(2)
    assert "Joined: **3** · Finished: **2**" in board

    await world.restart()
    await world.wait(606)
    (result,) = results(world)
    assert (
        "🥇 **ann**\nMark **100** of 100 · 2 of 2 completed\n🥈 **bob**" in result
        and "cat" not in result
    )
    assert "50 (2×), 3 (2×), 60 (1×). The best are 37 to 64" in result
    assert "ruled out:** 1 of 14" in result and "perfect" in result
    assert board.buttons == [] and "further down" in board
    own = await cat.press(result, "My result")
    assert own.private and own.title == "Place 3 of 3" and own.buttons == ["Review 1"]
    assert "didn't join" in await world.teacher.press(result, "My result")


async def test_only_teachers_are_offered_the_command_and_their_buttons_check_again(world):
    assert "class start" not in world.ann.actor.available_commands(world.channel)
    controls = await world.teacher("class start")
    assert "The round has ended" in await world.teacher.press(controls, "End round")
    (result,) = results(world)
    assert "Manage Messages" in await world.ann.press(result, "Teacher's report")
    moderator = world.member("mod", discord.Permissions(manage_messages=True))
    assert (await moderator.press(result, "Teacher's report")).files
    only = str(discord.Permissions(use_application_commands=True).value)
    world.changes = {"member": {**world.sent[0]["member"], "permissions": only}}
    assert (await world.teacher.press(result, "Teacher's report")).files


async def test_joining_again_brings_back_the_card_and_no_second_attempt(world):
    board = await start_round(world, games=1)
    await world.ann.press(board, "Join")
    await world.ann.guess(50)
    assert "1 try so far" in await world.ann.press(board, "Join")
    await world.ann.guess(1)
    assert "You have finished" in await world.ann.press(board, "Join")


async def test_quit_asks_then_forfeits_only_the_current_game(world):
    board = await start_round(world, games=2)
    card = await world.ann.press(board, "Join")
    assert (await world.ann.press(card, "Give up")).title == "Forfeit this game?"
    assert "game 1 of 2" in await world.ann.press(card, "Go on")
    question = await world.ann("quit")
    with world.holding() as presses:
        for _ in range(2):
            await world.ann.press(question, "Forfeit")
    await world.deliver(presses)
    assert "1 of 2 completed" in await world.ann.guess(1)


async def test_a_review_stays_locked_until_the_student_has_finished(world):
    card = await world.ann.press(await start_round(world), "Join")
    await world.ann.guess(1)
    for game_id in (1, 2):
        world.changes = {"data": {"custom_id": f"review:{game_id}", "component_type": 2}}
        assert "unlock" in await world.ann.press(card, "Guess")


async def test_the_deadline_goes_by_the_interactions_own_time(world):
    board = await start_round(world, games=1, duration="10s")
    for student in (world.ann, world.bob):
        await student.press(board, "Join")
    await world.wait(9.9)
    with world.holding() as in_time:
        slow = await world.ann.guess(1)
    await world.wait(2.5)
    await world.deliver(in_time)
    assert "Correct!" in world.seen(slow)
    assert "round is over" in await world.bob.guess(1)
    assert results(world) == []
    await world.wait(2)
    assert "ann" in results(world)[0]


async def test_a_deadline_missed_while_down_fires_exactly_once(world):
    await start_round(world)
    await world.restart(down_for=3600)
    await world.wait(4)
    await world.restart()
    await world.wait(20)
    assert len(results(world)) == 1 and "No medals" in results(world)[0]
    assert "round is over" in await world.teacher("class end")


async def test_extending_adds_time_and_reopens(world):
    assert "no such class round" in await world.teacher("class extend", duration="5m")
    board = await start_round(world, duration="1m")
    await world.ann.press(board, "Join")
    await world.ann.guess(50)
    await world.teacher("class extend", duration="1m")
    assert "at most 7 days" in await world.teacher("class extend", duration="7d")
    await world.wait(100)
    assert results(world) == []
    await world.wait(30)
    assert "must stay on" in await world.teacher("class extend", duration="3d")
    assert world.posts()[-1].buttons == ["Join", "My result"]
    assert "2 tries so far" in await world.ann.guess(25)
    await world.teacher("class end")
    assert results(world)[0].id == world.posts()[-1].id and len(world.posts()) == 4


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"games": 11}, "`games` must be from 1 to 10"),
        ({"games": 0}, "`games` must be from 1 to 10"),
        ({"duration": "8d"}, "from 10s to 7d"),
        ({"duration": "soon"}, "length of time"),
        ({"low": 500}, "two numbers or more"),
    ],
)
async def test_a_bad_option_starts_nothing(sqlite_world, options, cause):
    assert cause in await sqlite_world.teacher("class start", **options)
    assert await sqlite_world.rows("SELECT * FROM events") == []


async def test_a_second_start_points_to_the_first(world):
    board = await start_round(world)
    for command in ("class start", "race start"):
        assert f"{world.channel.id}/{board.id}" in await world.teacher(command)


async def test_a_teacher_may_stop_a_race_after_being_asked(world):
    await start_race(world, 500, world.ann)
    question = await world.teacher(
        "class start", activity="practice", low=-LIMIT, high=1 - LIMIT, games=10, duration="7d"
    )
    assert len(world.posts()) == 1
    await world.teacher.press(question, "Stop the race")
    assert {post.title for post in world.posts()[1:]} == {"Race stopped", "Press Join to play"}


async def test_a_round_takes_500_students_and_then_refuses_clearly(sqlite_world):
    world = sqlite_world
    board = await start_round(world)
    await world.ann.press(board, "Join")
    with world.holding() as joins:
        for n in range(499):
            await world.member(f"s{n}").press(board, "Join")
    await world.deliver(joins)
    assert "round is full: it takes 500" in await world.bob.press(board, "Join")
    assert "game 1 of 3" in await world.ann.press(board, "Join")
    report = await world.teacher("class report")
    assert "Playing (500)" in report and report.files["students.csv"].count(b"\n") == 501


async def test_a_thread_is_a_channel_of_its_own(sqlite_world):
    world = sqlite_world
    await world.env.bot.get_channel(world.channel.id).create_thread(
        name="t", type=discord.ChannelType.public_thread
    )
    (thread,) = world.channel.threads
    await world.teacher.at(thread)("class start")
    assert world.posts(thread)[-1].buttons == ["Join", "My result"]
    assert (await world.ann.at(thread).guess(50)).buttons[0] == "Join"
    assert "ann's game" in await world.ann.guess(50)


@pytest.mark.parametrize(
    ("size", "anonymous", "named"), [(5, False, 5), (5, True, 0), (6, False, 0)]
)
async def test_perfect_players_share_first_place(sqlite_world, size, anonymous, named):
    world = sqlite_world
    board = await start_round(world, games=1, anonymous=anonymous)
    for n in range(size):
        student = world.member(f"{n:02}" + "_*" * 15)
        world.secrets(50)
        await student.press(board, "Join")
        await student.guess(50)
    await world.teacher("class end")
    (result,) = results(world)
    assert result.text.count(r"\_\*" * 15) == named
    assert (f"{size} students" in result) == (not named)
    assert world.requests("GET", "/users/") == world.requests("GET", "/users/@me")


async def test_a_practice_round_gives_equal_work_and_ranks_by_rows_right(world, draws):
    board = await start_round(world, activity="practice", games=1)
    draws.extend([0, 20, 36])
    for student, slips in [(world.ann, 1), (world.bob, 0), (world.teacher, 2)]:
        card = await student.press(board, "Join")
        rows = trace(Span(1, 100), int(card.text.split("**")[1]))
        assert len(rows) == 7
        for low, high, mid, answer in [(1, 100, 51, "h")] * slips + rows:
            await student.fill(card, "Fill in row", low=low, high=high, mid=mid, answer=answer)
    await world.teacher("class end")
    (result,) = results(world)
    assert (
        "🥇 **bob**\nMark **100** of 100 · 7 of 7 rows right first time\n🥈 **ann**\nMark **86**"
        in result
        and "3× rounded up" in result
    )


async def test_an_onlooker_does_not_lift_the_last_player_onto_the_podium(world):
    board = await start_round(world, games=1)
    for student in (world.ann, world.bob, world.teacher):
        await student.press(board, "Join")
    await world.ann.halve(1)
    await world.bob.guess(3, 2, 1)
    await world.teacher.press(await world.teacher("class report"), "End round")
    (result,) = results(world)
    assert "ann" in result and "bob" not in result
    assert "    6  50% █████  32% ███\n    7   0%        37% ████" in result


async def test_pressing_join_again_shows_the_teachers_own_verdict(sqlite_world):
    world = sqlite_world
    await world.teacher("settings", slow="Keep going!")
    board = await start_round(world, games=1)
    await world.ann.press(board, "Join")
    await world.ann.halve(1)
    assert "Keep going!" in await world.ann.press(board, "Join")


@pytest.mark.parametrize("high", [100, 3])
async def test_practice_deals_nobody_the_same_secret_twice(sqlite_world, high):
    world = sqlite_world
    card = await world.ann.press(await start_round(world, activity="practice", high=high), "Join")
    for _ in range(2):
        await world.ann.press(await world.ann.press(card, "Give up"), "Forfeit")
    assert len(await world.rows("SELECT DISTINCT secret FROM games")) == 3
    await world.teacher("class end")
    assert "slip" not in results(world)[0]


async def test_a_round_with_a_twist(world):
    assert "only with" in await world.teacher("class start", activity="quiz", twist="steep")
    assert "200 numbers" in await world.teacher("class start", twist="loaded", high=500)
    board = await start_round(world, twist="steep", games=2)
    assert "**Steep:**" in board and "**Steep:**" in await world.ann.press(board, "Join")
    assert "💡" not in await world.ann.guess(50, 1)  # It would help with their next game.
    await world.teacher("class end")
    assert "The best are 21 to 26" in results(world)[0] and "💡" in results(world)[0]


async def test_a_long_rounds_reviews_are_behind_one_button(sqlite_world):
    ann = sqlite_world.ann
    await ann.press(await start_round(sqlite_world, games=5), "Join")
    done = await ann.guess(*[1] * 5)
    assert done.buttons == ["My result"] and len((await ann.press(done, "My result")).buttons) == 5
