import pytest

from tests.chat.classroom import start_race
from tests.chat.test_coaching import run_check_command, seals
from tests.chat.test_daily import delete_data

DAY = 86400


async def start(world, secret=5000, **options):
    world.secrets(secret)
    assert "giveaway is on" in await world.teacher("giveaway start", prize="Cake", **options)
    return world.posts()[-1]


async def enter(player, board, number):
    return await player.fill(board, "Enter", number=number)


def pinged(world):
    """By the last thing that the bot posted."""
    post = world.requests("POST", "/messages")[-1].json
    return post.get("content"), [*map(int, post["allowed_mentions"].get("users", []))]


async def test_the_closest_wins_at_the_deadline_once(world):
    ann, bob, cat = world.ann, world.bob, world.member("cat")
    board = await start(world)
    assert "1 to 10,000" in board and "**1 guess**" in board and "<t:1767312000:R>" in board
    entry = await enter(cat, board, 10)
    assert entry.private and "**10**" in entry and "low" not in entry.text.lower()
    assert "costs you nothing" in await enter(ann, board, 10)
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
    board = await start(world, guesses=2)
    miss, hit = await enter(world.ann, board, 4000), await enter(world.bob, board, 5000)
    assert hit.text == miss.text.replace("4,000", "5,000") and "1 guess left" in hit
    await world.wait(10)
    assert board.buttons == ["Enter"] and "Players: **2**" in board
    await world.teacher("giveaway end")
    assert "**bob**" in world.posts()[-1]
    assert "giveaway is over" in await world.ann.fill(miss, "Guess", number=1)


async def test_one_at_a_time_beside_a_race_and_cancelling_names_nobody(world):
    await start_race(world, 7)
    board = await start(world)
    assert "already has a giveaway" in await world.teacher("giveaway start", prize="More")
    await enter(world.ann, board, 5000)
    await world.teacher("giveaway cancel")
    result = world.posts()[-1]
    assert result.title == "Giveaway cancelled" and "ann" not in result and pinged(world)[1] == []
    assert "no giveaway" in await world.teacher("giveaway end")
    await start(world)
    await world.teacher("giveaway end")
    assert world.posts()[-1].title == "Nobody entered"


async def test_deleting_gives_no_extra_guess_and_the_winner_is_still_named(world):
    board = await start(world)
    await enter(world.ann, board, 1)
    await delete_data(world.ann)
    assert "no guesses left" in await enter(world.ann, board, 2)
    await world.teacher("giveaway end")
    await world.wait(4)
    assert "**ann**" in world.posts()[-1]
    assert await world.rows("SELECT * FROM entrants") == []
    assert await world.rows("SELECT winner_id, winner_name FROM events") == [(None, None)]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"guesses": 101}, "from 1 to 100"),
        ({"duration": "2w"}, "10s to 7d"),
        ({"prize": "\u3164"}, "what the prize is"),
    ],
)
async def test_limits(sqlite_world, options, words):
    assert words in await sqlite_world.teacher("giveaway start", **{"prize": "Cake"} | options)
    assert sqlite_world.posts() == []


async def test_a_prize_shows_a_servers_own_things_and_pings_only_its_winner(sqlite_world):
    world, prize = sqlite_world, "<:big_cake:12> in <#34> for <@&56> @everyone"
    await world.teacher("giveaway start", prize=prize, high="10k", duration="1w")
    (board,) = world.posts()
    assert r"<:big_cake:12> in <#34> for <@&56> \@everyone" in board and pinged(world)[1] == []
    await enter(world.ann, board, 1)
    await world.teacher("giveaway end")
    assert world.requests("POST", "/messages")[-1].json["allowed_mentions"]["parse"] == []
