import pytest

from guessbot.engine.refusals import Refused
from guessbot.service import deletion
from guessbot.service.contests import giveaways, tickets
from tests.service.conftest import ANN, BOB, CAT, TEACHER, THERE


def line(do, giveaway):
    return giveaways.Line(next(iter(do.run(giveaways.in_line, giveaway, [])), None), [])


def draw(do):
    closed = do(TEACHER, lambda db, actor: giveaways.end(db, actor, with_winner=True))
    do.run(giveaways.decide, closed.id, line(do, closed), do.now)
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
    with pytest.raises(Refused, match="comes with the result"):
        do(ANN, tickets.revealed, giveaway.id)
    draw(do)
    with pytest.raises(Refused, match="no longer stored"):
        do(ANN, tickets.revealed, giveaway.id, channel=THERE)
    assert do(ANN, tickets.revealed, giveaway.id).secret == giveaway.secret


def test_a_slow_check_that_was_overtaken_changes_nothing(do):
    giveaway = do.giveaway()
    for number, who in enumerate((ANN, BOB, CAT), 1):
        do(who, giveaways.enter, giveaway.id, number)
    first = draw(do)
    overtaken = line(do, first)
    do.run(giveaways.decide, first.id, overtaken, do.now)
    assert do.fresh(first) == first and first.winner_id == ANN
    do(TEACHER, giveaways.pass_on, first, overtaken)
    with pytest.raises(Refused, match="no longer stands"):
        do(TEACHER, giveaways.pass_on, first, line(do, do.fresh(first)))
    assert do.fresh(first).winner_id == BOB


def test_nobody_wins_before_discord_has_vouched_for_them(do):
    giveaway = do.giveaway()
    for number, who in enumerate((ANN, BOB), 1):
        do(who, giveaways.enter, giveaway.id, number)
    closed = do(TEACHER, lambda db, actor: giveaways.end(db, actor, with_winner=True))
    vouched_for = line(do, closed)
    do(ANN, deletion.erase)
    do.run(giveaways.decide, closed.id, vouched_for, do.now)
    assert do.fresh(closed).awaits_draw
