"""Back up, play on, restore, and press what is still on screen."""

import pytest
from sqlalchemy import delete, func, insert, select, text

from guessbot.chat.connection.clock import now
from guessbot.storage import games as stored
from guessbot.storage import shared_state
from guessbot.storage.tables import events, games, metadata
from tests.chat.classroom import RIGHT, answer, play, results, start_race, start_round
from tests.chat.steps import begin_duel, enter, entered_by, pass_on, start_giveaway, winners

DAY = 86400


async def back_up(world):
    """Returns the way to restore. Rows and counters stand for a file or a dump."""

    def dump(db):
        return {
            table: db.execute(select(table)).mappings().all() for table in metadata.sorted_tables
        }

    copy = await world.env.bot.database.read(dump)

    def load(db):
        for table in reversed(copy):
            db.execute(delete(table))
        if db.dialect.name == "sqlite":
            db.execute(text("DELETE FROM sqlite_sequence"))
        for table, rows in copy.items():
            for row in rows:
                db.execute(insert(table).values(dict(row)))
        for table in (events, games) if db.dialect.name == "postgresql" else ():
            following = 1 + max((row["id"] for row in copy[table]), default=0)
            sequence = func.pg_get_serial_sequence(table.name, "id")
            db.execute(select(func.setval(sequence, following, False)))
        shared_state.mark_as_copy(db, 0)

    async def restore(down_for=600):
        await world.skip(down_for)
        await world.env.bot.database.write(load)
        await world.restart()
        assert "restored" in world.warnings.pop().getMessage()
        await world.wait(20)

    return restore


@pytest.mark.parametrize("drawn", ["at its deadline", "early"])
async def test_a_giveaway_is_not_drawn_again_but_waits_for_a_moderator(world, drawn):
    board = await start_giveaway(world, duration="1m" if drawn == "at its deadline" else "1h")
    await enter(world.ann, board, 4000)
    restore = await back_up(world)
    await enter(world.bob, board, 5000)
    await (world.teacher("giveaway end") if drawn == "early" else world.wait(70))
    (lost,) = winners(world)
    await restore()
    assert "restored from a backup" in board and ("Enter" in board.buttons) == (drawn == "early")
    await world.restart(down_for=3 * DAY)
    await world.wait(10)
    assert len(world.posts()) == 2 and "waits for a moderator" in board and not board.buttons
    assert "comes with the result" in await world.ann.press(lost, "Proof")
    assert "still to be drawn" in await world.teacher("giveaway start", prize="All commands")
    await world.teacher("giveaway end")
    assert "🏆 **ann**" in winners(world)[1]
    assert "winner keeps it" in await world.teacher.press(lost, "Next winner")


async def test_buttons_from_the_lost_time_reach_nothing(world):
    restore = await back_up(world)
    old_board = await start_giveaway(world)
    game, won = await world.ann("play"), await world.bob.guess(1)
    await restore()
    await start_giveaway(world)
    puzzle = await world.ann("daily")
    await world.bob.guess(50)
    for player, card, label in (
        (world.ann, old_board, "Enter"),
        (world.ann, game, "Give up"),
        (world.bob, won, "Review"),
    ):
        assert "no longer stored" in await player.press(card, label)
    assert "Correct" in await world.ann.fill(puzzle, "Guess", number=1)


async def test_a_game_goes_on_and_no_later_card_of_its_makes_a_move(world):
    card = await world.ann("think")
    restore = await back_up(world)
    await world.ann.press(card, "Higher")
    await restore()
    assert "25?" in await world.ann("answer", reply="l")
    assert "out of date" in await world.ann.press(card, "Higher") and "25?" in card


async def test_the_widest_button_still_fits(sqlite_world):
    world, low = sqlite_world, -(10**15)
    await (await back_up(world))(down_for=50 * 365 * DAY)
    await world.ann.guess(50)
    await (await back_up(world))()
    card = await world.ann("practice", low=low, high=low + 50, secret=low)
    assert 90 < len(card.custom_ids["Start over"]) <= 100


async def test_a_race_is_called_off_with_its_series_and_posts_nothing(world):
    board = await start_race(world, 7, prize="Cake", repeat=2)
    restore = await back_up(world)
    await world.ann.guess(7)
    await restore()
    assert board.title == "Race called off" and "backup" in board and len(world.posts()) == 2
    assert "bob's game" in await world.bob.guess(7)


async def test_an_endless_race_goes_on_with_the_next(world):
    world.secrets(7, 8, 9)
    await world.teacher("race endless")
    restore = await back_up(world)
    await world.ann.guess(7)
    await restore()
    first, second = world.posts()
    assert first.title == "Race called off" and "Race 2" in second
    assert "Too Low" in await world.bob.guess(8)


async def test_a_duel_is_called_off_and_can_be_had_again(world):
    public, _anns, _bobs = await begin_duel(world)
    restore = await back_up(world)
    await restore()
    assert "ended before you finished" in await world.bob.guess(25)
    assert "backup" in await world.ann.press(public, "Result") and not public.buttons
    await begin_duel(world)


async def test_a_round_goes_on_and_its_result_goes_on_its_board(world):
    board = await start_round(world, duration="1h", games=1)
    await world.ann.press(board, "Join")
    restore = await back_up(world)
    await world.teacher("class end")
    await restore()
    assert board.buttons == ["Join", "My result"]
    await world.ann.guess(1)
    await world.restart(down_for=3600)
    await world.wait(10)
    assert len(world.posts()) == len(results(world)) == 2
    assert "Place 1 of 1" in await world.ann.press(board, "My result")


async def test_todays_post_is_not_made_twice_and_a_second_start_changes_nothing(world):
    await world.teacher("settings", daily=world.channel)
    await world.wait(70)
    restore = await back_up(world)
    await world.restart(down_for=DAY)
    await world.wait(10)
    posts = len(world.posts())
    await restore()
    assert posts == len(world.posts()) > 0
    board = await start_race(world, 7, duration="3d")
    await world.restart(down_for=DAY)
    await world.wait(10)
    assert board.buttons == ["Guess"] and "Today's puzzle" in world.posts()[-1]


async def test_cancelling_a_held_giveaway_lets_the_lost_result_stand(sqlite_world):
    world = sqlite_world
    await enter(world.ann, await start_giveaway(world), 4000)
    restore = await back_up(world)
    await world.teacher("giveaway end")
    await restore()
    await world.teacher("giveaway cancel")
    await world.wait(4)
    assert "Any earlier result stands" in world.posts()[-1] and len(winners(world)) == 1


async def test_a_round_copied_before_its_board_was_noted_posts_no_second_result(sqlite_world):
    world = sqlite_world
    await start_round(world, duration="1m")
    await world.env.bot.database.write(
        lambda db: db.execute(events.update().values(message_id=None))
    )
    restore = await back_up(world)
    await world.teacher("class end")
    await restore()
    assert len(results(world)) == 1


async def test_a_game_with_one_attempt_gets_another_secret_that_fits_its_hints(world, monkeypatch):
    world.secrets(70)
    homework = await play(world.ann, await start_round(world, homework=True, games=1), 50)
    await world.bob("daily")
    restore = await back_up(world)
    assert "You have finished" in await world.ann.guess(70)
    assert "Correct" in await world.bob.guess(1)
    monkeypatch.setattr("secrets.randbelow", lambda size: size - 1)
    await restore()
    assert "Too Low" in await world.ann.guess(70) and "Too Low" in await world.bob.guess(1)
    assert "Correct" in await world.ann.fill(homework, "Guess", number=100)


async def test_a_quiz_keeps_only_the_questions_that_were_answered(sqlite_world, monkeypatch):
    world = sqlite_world
    card = await world.ann.press(await start_round(world, activity="quiz"), "Join")
    await answer(world.ann, card, RIGHT[0])
    restore = await back_up(world)
    monkeypatch.setattr("secrets.randbelow", lambda size: size - 1)
    await restore()
    game = await world.env.bot.database.read(lambda db: stored.by_id(db, 1))
    assert game.play.right == [True] and game.play.question.answer != RIGHT[1]


async def test_a_prize_that_was_passed_on_in_the_lost_time_can_be_passed_on(sqlite_world):
    world = sqlite_world
    await entered_by(world, await start_giveaway(world), dee=5000, eve=5001, fay=5002)
    await world.teacher("giveaway end")
    await world.wait(10)
    restore = await back_up(world)
    await pass_on(world, winners(world)[0])
    await world.wait(4)
    await restore()
    assert "goes to **eve**" in await pass_on(world, winners(world)[-1])


async def test_a_copy_that_an_earlier_release_has_played_on_is_no_restore(sqlite_world):
    world = sqlite_world
    marked_at = now()
    await world.restart(down_for=DAY)
    board = await start_race(world, 7)
    await world.ann.guess(50)
    await world.env.bot.database.write(
        lambda db: shared_state.write(db, "copied_at", str(marked_at))
    )
    await world.restart()
    await world.wait(4)
    assert board.buttons == ["Guess"]
    await (await back_up(world))()
    assert board.title == "Race called off"
