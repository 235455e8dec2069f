import secrets
from contextlib import contextmanager

import discord
import pytest

from guessbot.chat.connection.pacer import PER_SECOND, Pacer
from guessbot.service import daily
from guessbot.service.events import jobs
from guessbot.storage import events
from guessbot.storage.connecting import Unavailable
from tests.chat.classroom import results, start_race, start_round
from tests.chat.steps import enter, start_giveaway, winners


@pytest.mark.parametrize("command", ["class start", "race start"])
async def test_a_missing_permission_is_named_and_nothing_starts(sqlite_world, command):
    world = sqlite_world
    muted = {world.guild.me: discord.PermissionOverwrite(send_messages=False)}
    channel = world.guild.create_text_channel("muted", overwrites=muted)
    assert "**Send Messages**" in await world.teacher.at(channel)(command)
    assert await world.rows("SELECT * FROM events") == []


async def test_a_board_that_discord_refuses_leaves_nothing_half_started(world):
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    assert "nothing was started" in await world.teacher("class start")
    world.warnings.pop()
    await start_round(world)


async def test_edits_are_coalesced_and_work_after_15_minutes(world):
    board = await start_round(world, duration="1h")
    await world.wait(16 * 60)
    assert world.requests("PATCH") == []
    for n in range(8):
        await world.member(f"s{n}").press(board, "Join")
        await world.wait(0.5)
    await world.wait(2)
    assert len(world.requests("PATCH", "/channels/")) == 2 and "Joined: **8**" in board


async def test_the_last_edit_waits_its_turn_but_the_result_does_not(world):
    card = await start_race(world, 500)
    await world.ann.guess(500)
    assert world.posts()[-1].title == "We have a winner" and card.buttons == ["Guess"]
    await world.wait(2)
    assert card.buttons == []


@pytest.mark.parametrize("prompt", ["a redraw", "a command", "the deletion itself"])
async def test_a_deleted_board_is_posted_again(world, prompt):
    await world.restart(chat_guesses=prompt == "the deletion itself")
    assert world.env.bot.intents.guild_messages == (prompt == "the deletion itself")
    board = await start_round(world)
    invitation = await world.bob.guess(50)
    await world.wait(20)
    await world.teacher.actor.delete(board.message)
    if prompt == "a redraw":
        await world.bob.press(invitation, "Join")
    elif prompt == "a command":
        await world.bob("stats")
    await world.wait(2)
    (again,) = world.posts()
    assert "game 1 of 3" in await world.ann.press(again, "Join")


async def test_commands_cost_a_board_few_checks_and_the_last_is_not_forgotten(sqlite_world):
    world = sqlite_world
    board = await start_round(world)
    for _ in range(5):
        await world.ann("stats")
        await world.wait(2)
    assert len(world.requests("PATCH")) == 1
    await world.teacher.actor.delete(board.message)
    await world.ann("stats")
    await world.wait(10)
    assert len(world.posts()) == 1


async def test_an_idle_board_costs_no_request_at_a_restart_either(world):
    await start_race(world, 7)
    await world.wait(60)
    await world.restart(down_for=60)
    await world.wait(60)
    assert len(world.requests("POST", "/channels/")) == 1 and not world.requests("PATCH")


async def test_results_go_first_and_a_busy_board_keeps_its_place(sqlite_world):
    world = sqlite_world
    hosts = [world.teacher.at(world.guild.create_text_channel(f"c{n}")) for n in range(6)]
    for host in hosts:
        await host("race start", cooldown="0s", duration="10s" if host is hosts[-1] else "1h")
    busy, *calm, ending = hosts
    world.env.bot.boards._pacer = Pacer(share=1 / PER_SECOND / 2)  # A request every 2 s.
    world.env.settle_timeout = 1.5  # So that SimCord does not sit out those waits.
    await world.wait(10.5)
    before = len(world.env.http_requests)
    for host in (calm[0], calm[1], busy, calm[2], calm[3]):
        await host.guess(500)
        await world.wait(0.1)
    await world.wait(1)  # Now they are all in line.
    for number in range(400, 412):
        await world.wait(1)
        await busy.guess(number)
    sent = [r for r in world.env.http_requests[before:] if r.path.startswith("/channels/")]
    served = [int(request.path.split("/")[2]) for request in sent]
    assert served[:6] == [each.channel.id for each in (*calm[:2], ending, busy, *calm[2:])]


async def test_a_result_that_fails_to_post_is_posted_later_and_once(world):
    await start_round(world)
    world.env.inject_error("POST", "/channels/*/messages", status=503, times=2)
    await world.teacher("class end")
    assert results(world) == []
    await world.wait(30)
    assert len(results(world)) == 1 and len(world.warnings) == 2
    world.warnings.clear()


async def test_a_channel_that_shuts_us_out_is_not_hammered(sqlite_world):
    world = sqlite_world
    await start_round(world)
    world.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    await world.teacher("class end")
    await world.wait(300)
    assert len(world.warnings) <= 9  # The waits double.
    await world.restart(down_for=2 * 86400)
    world.warnings.clear()
    await world.restart(down_for=3600)
    await world.wait(10)
    assert world.warnings == []  # By now they are two hours long.


async def test_a_winner_is_named_though_the_board_is_deleted_and_posts_fail_for_days(sqlite_world):
    world = sqlite_world
    await enter(world.ann, board := await start_giveaway(world), 1)
    await world.teacher.actor.delete(board.message)
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    await world.teacher("giveaway end")
    await world.restart(down_for=2 * 86400)
    world.env.backend.faults.clear()
    await world.restart(down_for=3 * 3600)
    await world.wait(4)
    assert "🏆 **ann**" in winners(world)[0] and len(world.posts()) == 1
    world.warnings.clear()


async def test_each_event_belongs_to_exactly_one_shard(world):
    await start_round(world)

    def due_on(shard):
        return lambda db: events.overdue(db, float("inf"), events.on_shards(3, [shard]))

    found = [shard for shard in range(3) if await world.env.bot.database.read(due_on(shard))]
    assert found == [(world.guild.id >> 22) % 3]


async def test_moves_do_not_cut_a_back_off_short(sqlite_world):
    world = sqlite_world
    await start_race(world, 7)
    world.env.inject_error("PATCH", "/channels/*", status=403, code=50013, times=None)
    for number in range(10, 20):
        await world.ann.guess(number)
        await world.wait(2)
    assert len(world.requests("PATCH")) == 1
    world.warnings.clear()


async def test_an_event_that_cannot_be_closed_holds_up_no_other(world, monkeypatch):
    other = world.guild.create_text_channel("other")
    await world.teacher.at(other)("race start", duration="20s", repeat=2)
    await start_round(world, duration="20s")
    monkeypatch.setattr(secrets, "randbelow", lambda size: 1 / 0)  # The sequel needs a secret.
    await world.wait(26)
    assert len(results(world)) == 1
    assert {record.exc_info[0] for record in world.warnings} == {ZeroDivisionError}
    world.warnings.clear()


async def test_each_result_of_a_reopened_round_has_its_own_nonce(sqlite_world):
    world = sqlite_world
    await start_round(world)
    for _ in range(2):
        await world.teacher("class end")
        await world.wait(1)
        await world.teacher("class extend", duration="10m")
    nonces = [post.json["nonce"] for post in world.requests("POST", "/messages")]
    assert len(set(nonces)) == len(nonces) == 5


async def test_an_ended_board_names_the_winner_though_the_result_is_refused(sqlite_world):
    world = sqlite_world
    board = await start_race(world, 7, prize="Cake")
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    await world.ann.guess(7)
    await world.wait(6)
    assert "🏆 **ann**" in board and "Cake" in board and len(world.posts()) == 1
    world.warnings.clear()


async def test_one_missing_access_does_not_end_a_series(sqlite_world):
    world = sqlite_world
    await start_race(world, 7, repeat=2)
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50001)
    await world.ann.guess(7)
    await world.wait(20)
    assert "Race 2 of 2" in world.posts()[-1] and world.warnings.pop()


async def test_in_an_archived_thread_the_board_closes_soon_after_the_result(sqlite_world):
    world = sqlite_world
    board = await start_race(world, 7, duration="30s")
    world.env.inject_error("PATCH", "/channels/*", status=400, code=50083, times=2)
    await world.ann.guess(1)  # One edit fails before the end, and one before the result wakes it.
    await world.wait(45)
    assert world.posts()[-1].title == "Time's up" and board.buttons == []
    world.warnings.clear()


@contextmanager
def dying_after_the_post(monkeypatch):
    def die(*_arguments):
        raise Unavailable("the power is off")

    with monkeypatch.context() as patch:
        patch.setattr(jobs, "posted", die)
        yield


@pytest.mark.parametrize("event", ["race", "giveaway", "class"])
async def test_a_result_that_may_be_out_goes_on_the_board(world, monkeypatch, event):
    await world.teacher(f"{event} start", **{} if event == "class" else {"prize": "Cake"})
    (board,) = world.posts()
    if event == "giveaway":
        await world.ann.fill(board, "Enter", number=1)
    with dying_after_the_post(monkeypatch):
        await (world.ann.guess(1) if event == "race" else world.teacher(f"{event} end"))
    await world.restart(down_for=3600)
    await world.wait(10)
    _board, result = world.posts()
    assert (board.title, board.buttons) == (result.title, result.buttons)
    assert board.embed.description == result.embed.description and world.warnings.pop()


async def test_a_result_that_was_surely_refused_is_posted_even_after_an_outage(sqlite_world):
    world = sqlite_world
    await start_round(world)
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    await world.teacher("class end")
    await world.restart(down_for=3600)
    await world.wait(4)
    assert [each.id for each in results(world)] == [world.posts()[1].id] and world.warnings.pop()
    assert await world.rows("SELECT message_id FROM events") == [(world.posts()[1].id,)]


@pytest.mark.parametrize(("event", "reads"), [("race", 5), ("class", 6), ("giveaway", 7)])
async def test_a_deadline_reads_its_event_once_a_step(sqlite_world, monkeypatch, event, reads):
    world, read, by_id = sqlite_world, [], events.by_id
    prize = {"prize": "Cake"} if event == "giveaway" else {}
    await world.teacher(f"{event} start", duration="20s", **prize)
    if prize:
        await world.ann.fill(world.posts()[0], "Enter", number=1)
    await world.wait(19)
    monkeypatch.setattr(events, "by_id", lambda db, id: read.append(id) or by_id(db, id))
    await world.wait(15)
    assert len(world.posts()) == 2 and 0 < len(read) <= reads


async def test_daily_posts_go_last(sqlite_world):
    world = sqlite_world
    puzzles = world.guild.create_text_channel("puzzles")
    await world.teacher("settings", daily=puzzles)
    await start_race(world, 7, duration="20s")
    await world.wait(22.5)
    before = len(world.env.http_requests)
    ((deadline,),) = await world.rows("SELECT deadline FROM events WHERE kind = 'race'")

    def due_with_the_result(db):
        db.exec_driver_sql("UPDATE servers SET daily_posted = NULL")
        daily.line_up_posts(db, deadline, 10)

    await world.env.bot.database.write(due_with_the_result)
    world.env.bot.boards._pacer = Pacer(share=1 / PER_SECOND / 2)  # A request every 2 s.
    world.env.settle_timeout = 1.5
    await world.wait(12)
    sent = [r for r in world.env.http_requests[before:] if r.path.startswith("/channels/")]
    served = [int(request.path.split("/")[2]) for request in sent]
    assert served == [world.channel.id, world.channel.id, puzzles.id]
