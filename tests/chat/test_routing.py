"""Where /guess goes."""

import pytest

from tests.chat.classroom import start_race, start_round


async def test_a_new_race_does_not_take_a_player_from_their_game(world):
    await world.ann.guess(50)
    await start_race(world, 700, world.bob)
    await world.wait(100)
    assert "ann's game" in await world.ann.guess(25)
    await world.wait(121)
    assert "Race" in await world.ann.guess(12)
    await world.bob("race stop")
    await world.wait(16)
    assert "3 tries so far" in await world.ann.guess(12)


async def test_whoever_has_guessed_in_the_race_stays_in_it(world):
    own = await world.ann.guess(50)
    board = await start_race(world, 700, cooldown=0)
    await world.ann.fill(board, "Guess", number=500)
    await world.ann.fill(own, "Guess", number=25)
    assert "Race" in await world.ann.guess(600)


async def test_quit_during_a_race_asks_before_it_ends_the_waiting_game(world):
    await world.ann.guess(50)
    await world.ann.fill(await start_race(world, 700), "Guess", number=500)
    question = await world.ann("quit")
    assert question.private and question.title == "Give up this game?"
    assert "1 try so far" in await world.ann.press(question, "Go on")


@pytest.mark.parametrize("finishes", [True, False])
async def test_a_students_late_guess_starts_no_public_game(world, finishes):
    await world.ann.press(await start_round(world, games=1, duration="1m"), "Join")
    await world.ann.guess(1 if finishes else 50)
    await world.wait(30 if finishes else 85)
    told = await world.ann.guess(25)
    assert told.private and "wasn't played" in told and told.buttons == ["Play my own game"]
    assert await world.rows("SELECT id FROM games WHERE mode = 'solo'") == []
    assert "ann's game" in await world.ann.guess(25)  # They hear it once.


async def test_ten_minutes_after_a_round_a_guess_is_a_game_of_ones_own(world):
    await world.ann.press(await start_round(world), "Join")
    await world.teacher("class end")
    await world.wait(14)
    assert "round is over" in await world.bob.guess(25)
    await world.wait(2)
    assert "bob's game" in await world.bob.guess(25)
    await world.skip(585)
    assert "ann's game" in await world.ann.guess(25)


async def test_an_unfinished_round_comes_before_the_daily_puzzle(world):
    await world.ann.press(await start_round(world), "Join")
    assert "use this card's buttons" in await world.ann("daily")
    assert "Class round" in await world.ann.guess(25)
