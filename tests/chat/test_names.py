"""People can be told apart, and their names stay text."""

import pytest

from guessbot.wording.layout import escaped
from tests.chat.classroom import start_race
from tests.chat.steps import win


async def test_two_sams_differ_and_a_new_name_shows_after_any_move(world):
    first, second = world.member("Sam"), world.member("sam")
    for player in (first, second):
        await win(world, player, 5)
    board = await world.ann("leaderboard")
    assert f"**Sam ({first.actor.name})**" in board and f"**sam ({second.actor.name})**" in board
    await second("help")
    world.changes = {"member": {**world.sent[-1]["member"], "nick": "Samira"}}
    await second("play")
    world.changes = {}
    for period in ("week", "all"):
        board = await world.ann("leaderboard", period=period)
        assert "**Sam**" in board and "**Samira**" in board


@pytest.mark.parametrize("name", ["\u3164", "\u2800\u2800", "\u200b"])
async def test_a_name_that_shows_as_nothing_gives_way_to_the_username(sqlite_world, name):
    player = sqlite_world.member(name)
    assert f"{player.actor.name}'s game" in await player.guess(50)


async def test_a_right_to_left_name_does_not_reorder_its_line(sqlite_world):
    player = sqlite_world.member("\u202eשרה")
    assert "\u2068שרה\u2069's game · 1 to 100" in await player.guess(50)
    await start_race(sqlite_world, 7)
    await sqlite_world.skip(901)
    await player.guess(7)
    assert "🏆 **\u2068שרה\u2069**" in sqlite_world.posts()[-1]


@pytest.mark.parametrize(
    ("name", "shown"),
    [("12. Anna", r"12\. Anna"), ("discord.gg/x", r"discord\.gg/x"), ("Ann B.", "Ann B.")],
)
def test_no_list_and_no_link(name, shown):
    assert escaped(name) == shown
