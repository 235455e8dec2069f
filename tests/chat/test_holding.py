"""No move is lost, doubled or falsely confirmed."""

import asyncio
import secrets
from pathlib import Path

import pytest
from sqlalchemy import create_engine

from guessbot.engine.refusals import Refusal
from guessbot.storage import connecting, games


@pytest.mark.parametrize("when", ["at once", "later", "after a restart"])
async def test_the_same_interaction_twice_is_one_move(world, when):
    await world.ann("think")
    with world.holding() as held:
        await world.ann("answer", reply="h")
    await world.deliver(held * 2 if when == "at once" else held)
    if when == "after a restart":
        await world.restart()
    await world.deliver(held)
    assert (await world.ann("answer", reply="l")).title == "Is your number 62?"


async def test_a_winning_guess_delivered_twice_starts_no_new_game(world):
    await world.ann.guess(1)
    await world.deliver(world.sent[-1:])
    assert await world.rows("SELECT status FROM games") == [("won",)]


async def test_simultaneous_moves_apply_one_after_the_other(world):
    with world.holding() as held:
        results = [await world.ann.guess(number) for number in range(50, 70)]
    await world.deliver(held)
    for tries, result in enumerate(results, 1):
        assert f". {tries} tr" in world.seen(result)


async def test_a_bug_gets_an_apology_and_spares_the_moves_that_shared_its_commit(
    world, monkeypatch
):
    await world.ann.guess(50)
    monkeypatch.setattr(secrets, "randbelow", lambda size: 1 / 0)
    with world.holding() as held:
        anns, bobs = await world.ann.guess(40), await world.bob.guess(40)
    await world.deliver(held)
    assert "2 tries so far" in world.seen(anns)
    assert world.seen(bobs).private and "Sorry" in world.seen(bobs)
    assert world.warnings.pop().exc_info[0] is ZeroDivisionError


async def test_a_locked_database_confirms_nothing_and_recovers(world, url, monkeypatch):
    monkeypatch.setattr(connecting, "LOCK_WAIT", 0.05)
    await world.restart()
    await world.ann.guess(50)
    engine = create_engine(url)
    with engine.begin() as other:
        other.exec_driver_sql("UPDATE games SET version = version")
        reply = await world.ann.guess(40)
    engine.dispose()
    assert reply.private and "try again" in reply
    assert "2 tries so far" in await world.ann.guess(40)
    assert "unavailable" in world.warnings.pop().getMessage()


async def test_a_lost_database_file_confirms_nothing_and_recovers(sqlite_world, sqlite_url):
    ann, path = sqlite_world.ann, Path(sqlite_url.database)
    await ann.guess(50)
    away = path.rename(path.with_name("away"))
    assert "try again" in await ann.guess(40)
    assert not path.exists()
    away.rename(path)
    assert "2 tries so far" in await ann.guess(40)
    sqlite_world.warnings.clear()


async def test_a_move_whose_reply_fails_is_kept(world):
    world.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062)
    await world.ann.guess(50)
    assert "**50** too high" in await world.ann.guess(50)
    assert "not delivered" in world.warnings.pop().getMessage()


async def test_a_card_that_discord_turns_down_becomes_an_apology(sqlite_world):
    sqlite_world.env.inject_error("POST", "/interactions/*/callback", status=400, code=50035)
    assert "Sorry" in await sqlite_world.ann("help")
    sqlite_world.warnings.pop()


async def test_a_move_that_cannot_be_shown_is_not_asked_for_again(sqlite_world):
    sqlite_world.env.inject_error("POST", "/interactions/*/callback", status=400, code=50035)
    assert "That counted" in await sqlite_world.ann.guess(50)
    sqlite_world.warnings.pop()


async def test_a_bug_in_a_query_is_no_outage(world, monkeypatch):
    await world.ann.guess(50)
    monkeypatch.setattr(games, "add", lambda db, game: db.exec_driver_sql("SELECT no_such_column"))
    with world.holding() as held:
        anns, bobs = await world.ann.guess(40), await world.bob.guess(40)
    await world.deliver(held)
    assert "2 tries so far" in world.seen(anns) and "Sorry" in world.seen(bobs)
    assert "no_such_column" in str(world.warnings.pop().exc_info[1])


async def test_a_refusal_without_words_gets_an_apology(sqlite_world, monkeypatch):
    class Unheard(Refusal): ...

    def refuse(*_arguments):
        raise Unheard

    card = await sqlite_world.ann("play")
    monkeypatch.setattr(games, "by_id", refuse)
    assert "Sorry" in await sqlite_world.ann.press(card, "Give up")
    assert sqlite_world.warnings.pop().exc_info[0] is TypeError


@pytest.fixture
def slow_world(sqlite_world, monkeypatch):
    database = sqlite_world.env.bot.database
    write = database.write

    async def slowly(work):
        await asyncio.sleep(2.5)
        return await write(work)

    monkeypatch.setattr(database, "write", slowly)
    return sqlite_world


async def test_a_slow_command_is_deferred_privately(slow_world):
    world = slow_world
    result = await world.ann.actor.slash(world.channel, "guess", number="101")
    await world.wait(3)
    assert world.requests("POST", "/callback")[0].json == {"type": 5, "data": {"flags": 64}}
    assert world.seen(result).private and "outside the range" in world.seen(result)


async def test_interactions_that_can_no_longer_be_answered_make_no_move(world):
    await world.ann("think")
    with world.holding() as retries:
        for _ in range(3):
            await world.ann("answer", reply="h")
    await world.wait(30)
    before = len(world.env.http_requests)
    await world.deliver(retries)
    assert len(world.env.http_requests) == before
    assert (await world.ann("answer", reply="l")).title == "Is your number 25?"
    assert "too late" in world.warnings.pop().getMessage()


@pytest.mark.parametrize("accepted", [True, False])
async def test_with_little_time_left_a_move_waits_for_its_deferral(world, accepted):
    with world.holding() as held:
        await world.ann.guess(50)
    await world.wait(2.5)
    if not accepted:
        world.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062)
    await world.deliver(held)
    assert len(await world.rows("SELECT * FROM games")) == accepted
    assert accepted or "too late" in world.warnings.pop().getMessage()


async def test_a_move_whose_deferral_fails_while_it_waits_is_not_made(slow_world):
    world = slow_world
    world.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062)
    await world.ann.guess(50)
    assert await world.rows("SELECT * FROM games") == []
    world.warnings.pop()


async def test_a_form_still_opens_with_little_time_left(sqlite_world):
    world = sqlite_world
    card = await world.ann("play")
    with world.holding() as held:
        form = await world.ann.open(card, "Guess")
    await world.wait(2.5)
    await world.deliver(held)
    assert "Too High!" in await world.ann.submit(form, number=50)


async def test_a_second_copy_on_the_same_token_is_warned_of_once(sqlite_world):
    world = sqlite_world
    world.env.inject_error("POST", "/interactions/*/callback", status=400, code=40060, times=2)
    await world.ann.guess(50, 40)
    assert "Another copy" in world.warnings.pop().getMessage()


async def test_a_repeat_of_what_we_answered_is_no_second_copy(sqlite_world):
    world = sqlite_world
    await world.ann("help")
    await world.deliver(world.sent[-1:])
    assert len(world.requests("POST", "/callback")) == 2 and not world.warnings


async def test_a_direct_reply_goes_by_the_clients_proxy(sqlite_world, monkeypatch):
    world, sent = sqlite_world, []
    http, adapter = world.env.bot.http, world.env._webhook_adapter
    http.proxy, http.proxy_auth = "the proxy", "its password"
    request = adapter.request
    monkeypatch.setattr(adapter, "request", lambda *a, **k: sent.append(k) or request(*a, **k))
    await world.ann.guess(50)
    assert [(each["proxy"], each["proxy_auth"]) for each in sent] == [("the proxy", "its password")]


async def test_our_own_messages_are_dropped_unparsed(sqlite_world, monkeypatch):
    world, events = sqlite_world, []
    await world.restart(chat_guesses=True)
    state = world.env.bot._connection
    dispatch = state.dispatch
    monkeypatch.setattr(state, "dispatch", lambda *a: events.append(a[0]) or dispatch(*a))
    await world.ann("race start")
    await world.ann.guess(50)
    await world.wait(4)
    await world.bob.type("hello")
    assert world.requests("PATCH") and [e for e in events if "message" in e] == ["message"]
