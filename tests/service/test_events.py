import pytest

from guessbot.engine.plays import Activity
from guessbot.engine.refusals import Refused
from guessbot.service import refusals
from guessbot.service.classes import results, rounds, students
from guessbot.service.classes.rounds import Named
from guessbot.service.contests import races
from guessbot.service.events import endings
from guessbot.service.games import routing
from guessbot.storage import events as stored
from tests.service.conftest import ANN, BOB, HERE, TEACHER, THERE


def test_a_button_reaches_no_event_of_another_channel_or_kind(do):
    round, race = do.round(), do.race(channel=THERE)
    for service, *arguments in [
        (students.join, round.id),
        (rounds.choose, Named(id=round.id)),
        (results.own_result, round.id),
        (students.join, race.id),
        (races.guess_by_button, round.id, 1),
    ]:
        with pytest.raises(Refused, match="no longer stored"):
            do(TEACHER, service, *arguments, channel=THERE)
    with pytest.raises(Refused, match="no longer stored"):
        do(ANN, races.guess_by_button, race.id, 1)


def test_the_next_race_of_a_series_is_like_the_first(do):
    first = do.race(hints=False, repeat=2, cooldown=7, prize="Cake", high=200, seconds=90)
    do(ANN, routing.guess, 1)
    second = do.run(stored.holder, HERE)
    assert (second.hints, second.cooldown, second.prize, second.nth) == (False, 7, "Cake", 2)
    assert (second.span, second.deadline - second.starts_at) == (first.span, 90)
    assert second.salt != first.salt and second.starter_id == TEACHER


def test_a_round_is_not_reopened_over_a_running_race(do):
    round = do.round()
    do(TEACHER, rounds.end)
    do.race()
    with pytest.raises(Refused, match="already has"):
        do(TEACHER, rounds.extend, 60)
    assert do.fresh(round).over


def test_agreeing_to_stop_one_race_stops_no_other(do):
    agreed = do.race()
    do(TEACHER, races.stop)
    other = do.race()
    plan = rounds.Plan(Activity.GUESS, 1, 100, games=1, seconds=600, anonymous=False)
    asked = do(TEACHER, rounds.start, plan, "en", agreed.id)
    assert asked.race == other and not do.fresh(other).over


def test_a_deadline_that_was_extended_meanwhile_does_not_close(do):
    round = do.round()
    do(TEACHER, rounds.extend, 60)
    do.run(endings.close_if_due, round.id, round.deadline + 10)
    assert not do.fresh(round).over


def test_closing_twice_lines_up_one_sequel(do):
    race = do.race(repeat=3)
    for _ in range(2):
        do.run(endings.close_if_due, race.id, race.deadline + 10)
    assert do.rows("SELECT nth FROM events ORDER BY id") == [(1,), (2,)]


def test_a_guess_counts_by_when_it_was_sent(do):
    race = do.race()
    do.now = race.deadline + 2
    do.run(endings.close_if_due, race.id, do.now)
    with pytest.raises(refusals.EventOver):
        do(BOB, routing.guess, 1, late=1)
    assert do(ANN, routing.guess, 1, late=2.5).race.winner_id == ANN
