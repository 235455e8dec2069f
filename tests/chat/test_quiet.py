"""A channel sees a game's start and its end, and each card says each thing once."""

import pytest

from tests.chat.classroom import start_race
from tests.chat.steps import DAY, win_race


async def test_a_public_game_shows_its_start_and_its_end(world):
    world.secrets(37)
    start, *between, end = [await world.ann.guess(n) for n in (50, 25, 40, 37)]
    assert not (start.private or end.private) and all(card.private for card in between)
    assert end.embed.description.startswith("You guessed it in 4 tries: 50 → 25 → 40 → 37\n")
    assert len(end.text.replace("→", "").split()) <= 40


async def test_so_does_the_bots_search_and_a_game_given_up(sqlite_world):
    ann = sqlite_world.ann
    cards = [await ann("think"), await ann("answer", reply="h"), await ann("answer", reply="c")]
    assert [card.private for card in cards] == [False, True, False]
    await ann.guess(50, 25)
    assert "50 → 25" in (end := await ann("quit")) and not end.private


async def test_a_game_won_on_a_private_card_still_ends_in_public(sqlite_world):
    ann = sqlite_world.ann
    between = await ann.guess(50, 25)
    await ann.fill(between, "Guess", number=12)
    assert between.private and "You guessed **12**" in between
    end = await ann.fill(between, "Guess", number=1)
    assert not end.private and "Correct!" in end and between.buttons == []


async def test_a_dm_is_as_it_was(sqlite_world):
    assert not (await sqlite_world.ann.in_dm().guess(50, 25)).private


async def test_play_again_on_a_friends_card_starts_a_game_of_your_own(sqlite_world):
    world = sqlite_world
    won = await world.ann.guess(1)
    assert "bob's game" in await world.bob.press(won, "Play again") and "ann's game" in won


async def test_a_first_try_hit_is_not_told_what_was_better(sqlite_world):
    won = await sqlite_world.ann.guess(1)
    assert won.embed.description == "You guessed it in 1 try.\n**That was lucky!** ⭐"


async def test_race_again_keeps_the_range_and_the_second_press_joins(world):
    await start_race(world, 7, high=50, prize="Cake")
    await world.ann.guess(7)
    result = world.posts()[-1]
    for player in (world.ann, world.bob):
        assert "You're in the race" in await player.press(result, "Race again")
    (board,) = [post for post in world.posts() if post.id > result.id]
    assert "1 to 50" in board and "Cake" not in board


async def test_a_win_that_will_not_count_says_so_and_stats_agree(world):
    ann = world.ann
    await start_race(world, 7)
    assert "isn't on the leaderboard" in await ann.guess(7)
    assert "Race wins" not in await ann("stats")
    await win_race(world, ann, world.bob)
    assert "Race wins: **1**" in await ann("stats") and "1 win" in await ann("leaderboard")
    await ann("play", high=20)
    assert "not for the leaderboard" in await ann.guess(1)
    assert "leaderboard" not in await ann.guess(1)


async def test_a_leaderboard_says_what_it_ranks_by_and_whom_it_left_out(sqlite_world):
    world = sqlite_world
    for name in "abcde":
        await win_race(world, world.member(name), world.bob)
    card = await world.ann("leaderboard")
    assert "…and 2 more" in card and "Most races won" in card
    assert "More wins break a tie" in await world.ann("leaderboard", by="skill")


async def test_settings_show_that_the_daily_post_has_paused(sqlite_world):
    world = sqlite_world
    assert "Paused" not in await world.teacher("settings", daily=world.channel)
    await world.skip(3 * DAY)
    assert "Paused" in await world.teacher("settings")
    await world.ann("daily")
    assert "Paused" not in await world.teacher("settings")


async def test_an_unreadable_row_is_not_answered_with_the_last_slip(sqlite_world):
    ann = sqlite_world.ann
    card = await ann("practice", secret=75)
    await ann.fill(card, "Fill in row", low=1, high=100, mid=51, answer="h")
    await ann.fill(card, "Fill in row", low=1, high=100, mid="x", answer="h")
    assert card.title == "Row 1" and "You wrote" not in card and "can't read" in card


@pytest.mark.parametrize("word", ["stop", "cancel"])
async def test_a_dm_shows_the_way_out(sqlite_world, word):
    ann = sqlite_world.ann.in_dm()
    await ann.type("50")
    assert (await ann.type("eh?")).buttons == ["Give up"]
    assert (await ann.type(word)).title == "Give up this game?"
    await ann.type("og on")
    assert (await ann.type("go on")).title == "Too High!"


async def test_a_label_on_screen_outlasts_a_review_and_a_typo(sqlite_world):
    ann = sqlite_world.ann.in_dm()
    assert (await ann.type("I'll guess yours")).title == "Is your number 50?"
    await ann.type("quit")
    for typed in ("50", "1", "review", "swpa roles"):
        await ann.type(typed)
    assert (await ann.type("swap roles")).title == "Is your number 50?"
