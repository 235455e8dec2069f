import pytest

from guessbot.service import refusals
from guessbot.service.contests import giveaways, tickets
from tests.service.conftest import ANN, BOB, CAT, TEACHER, THERE


def draw(do):
    closed = do(TEACHER, lambda db, actor: giveaways.end(db, actor, with_winner=True))
    do.run(giveaways.decide, closed, dict.fromkeys((ANN, BOB, CAT), True), do.now)
    return do.fresh(closed)


@pytest.mark.parametrize("numbers", [(90, 52, 45), (10, 48, 55), (90, 48, 52), (10, 52, 48)])
def test_the_nearest_wins_from_either_side_and_the_earlier_in_a_tie(do, draws, numbers):
    draws.append(49)
    giveaway = do.giveaway()
    for who, number in zip((ANN, BOB, CAT), numbers, strict=True):
        do(who, giveaways.enter, giveaway.id, number)
    assert draw(do).winner_id == BOB


def test_a_secret_is_revealed_only_after_the_end_and_in_its_channel(do):
    giveaway = do.giveaway()
    with pytest.raises(refusals.NotDecided):
        do(ANN, tickets.revealed, giveaway.id)
    draw(do)
    with pytest.raises(refusals.Erased):
        do(ANN, tickets.revealed, giveaway.id, channel=THERE)
    assert do(ANN, tickets.revealed, giveaway.id).secret == giveaway.secret
