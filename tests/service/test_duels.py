import pytest

from guessbot.engine.daily import DAY
from guessbot.engine.refusals import Refused
from guessbot.service import deletion
from guessbot.service.contests import duels
from guessbot.service.games import routing
from guessbot.storage.records import Ending
from tests.service.conftest import ANN, BOB, CAT


@pytest.mark.parametrize("who", [ANN, CAT])
def test_only_the_one_who_was_challenged_accepts(do, who):
    duel = do.challenge()
    with pytest.raises(Refused, match="t for you"):
        do(who, duels.accept, duel.id, 30)
    assert not do.fresh(duel).accepted


def test_a_second_form_changes_no_secret_and_loses_no_move(do):
    duel = do.challenge()
    do(BOB, duels.accept, duel.id, 30)
    do(BOB, routing.guess, 50)
    view = do(BOB, duels.accept, duel.id, 99)
    assert [side.game.play.secret for side in view.sides] == [30, 70] and view.turn.game.play.moves


def test_declining_is_no_way_out_of_a_duel_that_is_on(do):
    duel = do.challenge()
    do(BOB, duels.accept, duel.id, 30)
    assert not do(BOB, duels.decline, duel.id).duel.over


def test_a_challenge_that_ran_out_is_not_then_called_off(do):
    duel = do.challenge()
    do.now += DAY + 1
    do(BOB, duels.look, duel.id)
    assert do(BOB, duels.decline, duel.id).duel.ending is Ending.TIME


def test_the_day_to_play_counts_from_the_answer(do):
    duel = do.challenge()
    do.now += DAY - 60
    do(BOB, duels.accept, duel.id, 30)
    do.now += DAY - 60
    assert do(BOB, routing.guess, 70).game.play.won


def test_a_challenge_past_its_time_blocks_no_other_though_the_timer_is_behind(do):
    first = do.challenge()
    do.now += DAY + 1
    assert do.challenge().id != first.id


def test_an_opponent_who_deletes_calls_the_challenge_off(do):
    duel = do.challenge()
    do(BOB, deletion.erase)
    assert (do.fresh(duel).ending, do.fresh(duel).opponent_id) == (Ending.STOPPED, None)
