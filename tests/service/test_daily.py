import pytest

from guessbot.engine.daily import DAY
from guessbot.service import daily, settings, solo
from guessbot.service.events import endings, jobs
from guessbot.service.games import playing, routing
from guessbot.service.games.moves import Control
from guessbot.storage.posting import Job
from tests.service.conftest import ANN, HERE, SERVER, TEACHER


def open_puzzle(do):
    return do(ANN, daily.open_today).game


def press(do, game, made):
    do(ANN, playing.press, game.id, game.version, made)


def subscribe(do):
    change = settings.Change(None, None, None, None, None, {}, HERE, daily_off=False)
    do(TEACHER, settings.change, change, "en")


def posts(do):
    do.tidy()
    return [row.id for row in do.rows("SELECT id FROM events")]


def test_two_days_won_in_the_wrong_order_are_a_streak(do):
    do.now += DAY - 60
    yesterdays = open_puzzle(do)
    do.now += 120
    press(do, open_puzzle(do), 1)
    press(do, yesterdays, 1)
    assert do.run(daily.streak, ANN, do.now) == 2


@pytest.mark.parametrize(
    ("days", "streak"),
    [
        ("ww-", 2),
        ("w-w-w", 3),
        ("wl", 1),
        ("wlw", 2),
        ("w--", 1),  # Today's can still be won.
        ("w-l", 0),
        ("w---", 0),
        ("wwl-w", 1),
    ],
)
def test_a_streak_ends_after_two_days_without_a_win(do, days, streak):
    for day in days:
        do.now += DAY
        if day != "-":
            press(do, open_puzzle(do), 1 if day == "w" else Control.GIVE_UP)
    assert do.run(daily.streak, ANN, do.now) == streak


def test_stars_won_after_midnight_count_in_no_month_that_has_closed(do):
    do.now += 31 * DAY - 60
    game = open_puzzle(do)
    do.now += 120
    press(do, game, 1)
    periods = {row.period for row in do.rows("SELECT period FROM totals WHERE stars > 0")}
    assert periods == {"2026-W05", "all"}


def test_guess_goes_to_the_game_opened_last_and_not_the_newest(do):
    puzzle = open_puzzle(do)
    do.now += 1
    level = do(ANN, solo.start_level, 1).game
    assert do(ANN, routing.guess, 5).game.id == level.id
    do.now += 1
    open_puzzle(do)
    assert do(ANN, routing.guess, 6).game.id == puzzle.id


def test_a_post_that_missed_its_day_is_dropped(do):
    subscribe(do)
    (post,) = posts(do)
    assert do.run(jobs.claim, Job.POST, post, do.now)
    assert not do.run(jobs.claim, Job.POST, post, do.now + DAY)


def test_a_server_gets_no_post_while_the_bot_is_out_of_it(do):
    subscribe(do)
    do.run(endings.server_left, SERVER, do.now)
    assert not posts(do)
    do.run(endings.server_joined, SERVER)
    assert posts(do)


def test_a_deleted_channel_gets_no_post(do):
    subscribe(do)
    do.run(endings.channel_gone, HERE, do.now)
    assert not posts(do)
