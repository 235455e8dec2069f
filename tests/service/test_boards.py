"""A board's life, with things happening between a look at it and the note that it was posted."""

from guessbot.service.classes import rounds, students
from guessbot.service.events import boards, jobs
from guessbot.storage.posting import CLAIM_SECONDS, EDIT_INTERVAL, Job
from tests.service.conftest import ANN, TEACHER


def draw(do, event, message=7):
    do.run(jobs.drawn, do.run(jobs.first_board, event.id).event, message, do.now)


def claim(do, job, event, after=0):
    return do.run(jobs.claim, job, event.id, do.now + after) is not None


def test_a_board_that_is_up_to_date_is_never_due(do):
    round = do.round()
    draw(do, round)
    assert not claim(do, Job.BOARD, round, after=500) and not claim(
        do, Job.RESULT, round, after=500
    )


def test_a_change_during_an_edit_is_drawn_after_it(do):
    round = do.round()
    shown = do.run(jobs.first_board, round.id)
    do(ANN, students.join, round.id)
    do.run(jobs.drawn, shown.event, 7, do.now)
    assert not claim(do, Job.BOARD, round) and claim(do, Job.BOARD, round, after=EDIT_INTERVAL)


def test_a_job_is_one_takers_until_they_may_have_died(do):
    round = do.round()
    do(TEACHER, rounds.end)
    for job in Job:
        taken = [claim(do, job, round, after) for after in (0, 1, CLAIM_SECONDS)]
        assert taken == [True, False, True]


def test_an_event_with_an_entrant_is_not_taken_back(do):
    round = do.round()
    do(ANN, students.join, round.id)
    assert not do.run(jobs.cancel, round) and do.fresh(round)


def test_a_round_reopened_while_its_result_was_posted_gets_another(do):
    round = do.round()
    do(TEACHER, rounds.end)
    posted = do.run(boards.announcement, do.fresh(round))
    do(TEACHER, rounds.extend, 60)
    assert not claim(do, Job.RESULT, round)
    do.now += 30
    do(TEACHER, rounds.end)
    do.run(jobs.announced, posted, 8)
    assert claim(do, Job.RESULT, round)


def test_an_edit_that_lands_after_a_reopening_does_not_bring_the_old_board_back(do):
    round = do.round()
    draw(do, round)
    do(TEACHER, rounds.end)
    shown = do.run(jobs.first_board, round.id)
    do(TEACHER, rounds.extend, 60)
    do.run(jobs.drawn, shown.event, 7, do.now)
    assert do.fresh(round).posting.board_id is None and claim(do, Job.BOARD, round, after=4)


def test_a_refused_result_is_tried_again_soon_and_then_less_often(do):
    round = do.round()
    do(TEACHER, rounds.end)
    waits = []
    for _ in range(9):
        do.run(jobs.failed, Job.RESULT, round, do.now, jobs.Failure.REFUSED)
        waits.append(do.fresh(round).posting.announce_at - do.now)
        do.now += waits[-1]
    assert waits == [4, 4, 8, 16, 32, 64, 128, 256, 300]
