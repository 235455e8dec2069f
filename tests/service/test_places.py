"""A round's places, with things happening while its result is drawn up or amended."""

from guessbot.service import deletion
from guessbot.service.classes import results, rounds, students
from guessbot.service.classes.rounds import Named
from guessbot.service.events import jobs
from guessbot.service.games import playing
from guessbot.storage.posting import EDIT_INTERVAL, REPEAT_WITHIN, Job
from tests.service.conftest import ANN, BOB, CAT, TEACHER
from tests.service.steps import win_a_game


def three_placed(do):
    """A round that has ended with Ann first, Bob second and Cat third."""
    round = do.round()
    for who, guesses in ((ANN, (50, 25, 12, 6, 3, 1)), (BOB, (30, 15, 7, 3, 1)), (CAT, (99, 1))):
        game = do(who, students.join, round.id).games[-1]
        for guess in guesses:
            do(who, playing.press, game.id, game.version, guess)
    return do(TEACHER, rounds.end)


def draw_up(do, round):
    return do.run(results.of_round, do.fresh(round))


def announce(do, drawn_up):
    do.run(jobs.note_places, drawn_up)
    do.run(jobs.posted, drawn_up.round, 8, do.now)


def place(do, round, who):
    own = do(who, results.own_result, round.id)
    return own.student.place, own.class_size


def test_amending_a_result_closes_the_gaps_of_those_who_have_deleted_their_data(do):
    round = three_placed(do)
    announce(do, draw_up(do, round))
    do(ANN, deletion.erase)
    do(TEACHER, rounds.remove, BOB, Named())
    do.run(jobs.note_places, draw_up(do, round))
    assert place(do, round, CAT) == (1, 1)


def test_a_removal_while_the_result_is_drawn_up_takes_effect(do):
    round = three_placed(do)
    drawn_up = draw_up(do, round)
    do(TEACHER, rounds.remove, ANN, Named())
    announce(do, drawn_up)
    assert [place(do, round, who) for who in (BOB, CAT)] == [(1, 2), (2, 2)]
    assert do.run(jobs.claim, Job.EDIT, round.id, do.now + EDIT_INTERVAL).posting.stale_ids == (8,)


def test_a_reopened_round_whose_result_goes_on_its_board_is_placed_afresh(do):
    round = do.round()
    announce(do, draw_up(do, do(TEACHER, rounds.end)))
    do(TEACHER, rounds.extend, 60)
    win_a_game(do, round, ANN)
    do(TEACHER, rounds.end)
    for after in (0, REPEAT_WITHIN + 1):  # The first try ends in a crash.
        do.run(jobs.claim, Job.POST, round.id, do.now + after)
    do.run(jobs.note_places, draw_up(do, round))
    assert place(do, round, ANN) == (1, 1)
