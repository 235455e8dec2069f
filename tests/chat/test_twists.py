import pytest

from tests.chat.steps import win


async def test_blind_shows_nothing_of_what_is_left(world):
    ann = world.ann.in_dm()
    world.secrets(3)
    assert "**Blind:**" in await ann("play", twist="blind")
    card = await ann.guess(60, 59, 4, 70)
    form = await ann.open(card, "Guess")
    shown = [card.text, str(card.custom_ids), str(form.modal), (await ann.type("hm")).text]
    assert card.buttons == ["Guess", "Give up"] and "1 to 100" in shown[2]
    for giveaway in ("possible", "ruled", "middle", "░", "1 to 3", ":1:3'"):
        assert giveaway not in "".join(shown)
    assert "💡 Remember just two numbers" in await ann("quit")


async def test_steep_counts_a_high_guess_as_five_and_shows_stars_for_a_verdict(world):
    world.secrets(73)
    assert "too high counts as **5 tries**" in await world.ann("play", twist="steep")
    assert "6 tries so far" in await world.ann.guess(50, 75)
    await world.restart()
    card = await world.ann.guess(62, 68, 71, 73)
    assert (
        "in 10 tries (too high counts as 5): " in card
        and "\n⭐\n" in card
        and "go 1/4 of the way up" in card
    )
    review = await world.ann.press(card, "Review")
    assert "best 21 to 26" in review and "averages 11.95 tries; your choices added 3.21" in review
    assert "**Steep:**" in await world.ann.press(card, "Harder")
    assert "Harder" not in (await world.ann("quit")).buttons


async def test_loaded_keeps_the_largest_of_three_draws(sqlite_world):
    sqlite_world.secrets(20, 81, 45)
    await sqlite_world.ann("play", twist="loaded")
    card = await sqlite_world.ann.guess(81)
    assert "⭐⭐⭐" in card and "lucky" not in card and "💡" not in card


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"twist": "steep", "high": 1001}, "1,000 numbers at most"),
        ({"twist": "loaded", "low": 0, "high": 200}, "200 numbers at most"),
        ({"twist": "loaded", "sneaky": True}, "Only `blind`"),
        ({"twist": "blind", "sneaky": True}, "**no number**"),
    ],
)
async def test_what_a_twist_takes(sqlite_world, options, words):
    assert words in await sqlite_world.ann("play", **options)


async def test_a_servers_default_range_gives_way_to_a_twist(sqlite_world):
    await sqlite_world.teacher("settings", high=5000)
    assert "**1** to **100**" in await sqlite_world.ann("play", twist="loaded")
    assert "**1** to **5,000**" in await sqlite_world.ann("play", twist="blind")
    assert "at most" in await sqlite_world.ann("play", twist="loaded", high=5000)


async def test_twists_and_levels_stay_off_the_skill_board(world):
    await win(world, world.ann, 4)
    await world.ann("play", twist="blind")
    await world.ann.guess(1)
    await world.ann("levels")
    await world.ann.press(await world.ann.guess(5, 2, 1), "Next level")
    await world.ann.halve(1)
    assert "4 of 5 wins" in await world.ann("leaderboard")
