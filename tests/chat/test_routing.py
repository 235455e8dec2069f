"""Where /guess goes."""

import pytest

from tests.chat.classroom import start_race, start_round


async def duel(world, challenger, opponent):
    """Returns its public card, and the opponent's own."""
    card = await challenger.submit(
        await challenger("duel", opponent=opponent.actor.user), secret=70
    )
    return card, await opponent.fill(card, "Accept", secret=30)


async def test_a_puzzle_beside_an_endless_race_keeps_the_guess_for_15_idle_minutes(world):
    ann = world.ann
    await world.teacher("race endless")
    assert "Go to the race" in (await ann("daily")).buttons
    for number in (50, 40):
        await world.skip(899)
        assert "Daily puzzle" in await ann.guess(number)
    await world.skip(900)
    assert "Race 1" in await ann.guess(30)


async def test_what_left_the_hand_beside_a_race_does_not_come_back(world):
    await world.ann("daily")
    await start_race(world, 700)
    await world.skip(900)
    await world.teacher("race stop")
    assert "ann's game" in await world.ann.guess(30)


async def test_a_race_takes_its_starter_and_nobody_in_mid_game(world):
    for player in (world.ann, world.bob):
        await player.guess(50)
    await start_race(world, 700, world.ann)
    assert "Race" in await world.ann.guess(500)
    refused = await world.bob.guess(600)
    assert refused.private and "from 1 to 100" in refused
    assert "501 to 1,000" in await world.bob.press(refused, "Go to the race")
    assert "601 to 1,000" in await world.bob.guess(600)
    assert "needs no giving up" in await world.bob("quit")
    await world.ann.guess(800) and await world.ann("race stop")
    assert "2 tries so far" in await world.ann.guess(25)


async def test_nothing_falls_back_to_the_daily_puzzle(world):
    await world.ann("daily")
    await world.ann("play")
    await world.ann.guess(1)
    assert "ann's game" in await world.ann.guess(50)


async def test_homework_is_played_by_command_too(world):
    await start_race(world, 700)
    card = await world.ann.press(await start_round(world, homework=True), "Join")
    await world.ann.fill(card, "Guess", number=50)
    reply = await world.ann.guess(25)
    assert "Homework" in reply and "2 tries so far" in reply and "Go to the race" in reply.buttons
    assert "Homework #1 · game 1 of 3\nForfeit this game?" in await world.ann("quit")


async def test_of_two_duels_the_one_last_moved_in_is_in_hand(world):
    _, first = await duel(world, world.bob, world.ann)
    _, second = await duel(world, world.teacher, world.ann)
    assert "Duel with bob" in first and "Duel with teacher" in second
    await world.ann.fill(first, "Guess", number=50)
    reply = await world.ann.guess(60)
    assert "Duel with bob" in reply and "2 tries so far" in reply


async def test_whoever_lost_a_race_is_told_once_and_its_winner_is_not(world):
    await start_race(world, 700)
    await world.bob.guess(500)
    await world.ann.guess(700)
    await world.wait(60)
    told = await world.bob.guess(50)
    assert told.private and "ann was first" in told
    assert "bob's game" in await world.bob.guess(50) and "ann's game" in await world.ann.guess(50)


async def test_an_endless_series_is_one_game(world):
    world.secrets(700, 800)
    await world.teacher("race endless")
    card = await world.bob.guess(500)
    await world.ann.guess(700)
    assert "The next starts" in await world.bob.guess(600)
    await world.wait(16)
    assert "Race 2" in await world.bob.fill(card, "Guess", number=600)


@pytest.mark.parametrize("homework", [False, True])
@pytest.mark.parametrize("finishes", [True, False])
async def test_a_students_late_guess_starts_no_public_game(world, finishes, homework):
    board = await start_round(world, games=1, duration="1m", homework=homework)
    await world.ann.press(board, "Join")
    await world.ann.guess(1 if finishes else 50)
    await world.wait(85)
    told = await world.ann.guess(25)
    assert told.private and "wasn't played" in told and told.buttons == ["Play my own game"]
    assert await world.rows("SELECT id FROM games WHERE mode = 'solo'") == []
    assert "ann's game" in await world.ann.guess(25)  # They hear it once.


async def test_finished_homework_leaves_the_hand(world):
    await world.ann.press(await start_round(world, games=1, homework=True), "Join")
    await world.ann.guess(1)
    await world.skip(900)
    assert "ann's game" in await world.ann.guess(25)


async def test_a_lesson_invites_and_a_game_beside_it_leads_back(world):
    await start_round(world)
    invitation = await world.ann.guess(40)
    assert invitation.private and "The teacher will see" in invitation
    await world.ann.press(invitation, "Join")
    puzzle = await world.ann("daily")
    assert "Daily puzzle" in await world.ann.guess(25)
    await world.ann.press(puzzle, "Go to the lesson")
    assert "Class round" in await world.ann.guess(25)


@pytest.mark.parametrize("racing", [False, True])
async def test_beside_a_giveaway_a_first_guess_points_to_enter(world, racing):
    await world.teacher("giveaway start", prize="Cake")
    if racing:
        await world.teacher("race endless", cooldown=0)
    reply = await world.ann.guess(5000)
    assert "press **Enter**" in reply
    assert ("Enter" in (await world.ann.guess(50)).buttons) != racing
    assert "Enter" not in (await world.ann.guess(40)).buttons
    assert "You're in" in await world.bob.fill(await world.bob.guess(5000), "Enter", number=5000)
    assert "Enter" not in (await world.bob.guess(30)).buttons


async def test_a_game_in_play_stays_in_hand_when_a_race_ends(world):
    await world.ann("daily")
    await start_race(world, 700)
    for number in (50, 40):
        await world.skip(600)
        await world.ann.guess(number)
    await world.teacher("race stop")
    assert "Daily puzzle" in await world.ann.guess(30)


@pytest.mark.parametrize("slip", [9999, "x"])
async def test_a_guess_that_is_refused_is_a_touch(world, slip):
    puzzle = await world.ann("daily")
    await world.ann.press(await start_round(world, homework=True), "Join")
    await world.ann.fill(puzzle, "Guess", number=slip)
    assert "Daily puzzle" in await world.ann.guess(30)


async def test_so_is_one_that_comes_too_soon_in_a_race(world):
    race = await start_race(world, 7)
    await world.ann.guess(500)
    await world.ann.press(await start_round(world, homework=True), "Join")
    assert "Wait 2 seconds" in await world.ann.fill(race, "Guess", number=50)
    await world.wait(3)
    assert "Race ·" in await world.ann.guess(50)
