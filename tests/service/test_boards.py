"""An event's message, with things happening between a look at it and the note that it is out."""

from guessbot.service.classes import rounds, students
from guessbot.service.events import jobs
from guessbot.storage.posting import CLAIM_SECONDS, EDIT_INTERVAL, Job
from tests.service.conftest import ANN, BOB, TEACHER


def claim(do, job, event, after=0):
    return do.run(jobs.claim, job, event.id, do.now + after)


def test_a_message_that_is_up_to_date_is_never_due(do):
    do.post(round := do.round())
    assert not any(claim(do, job, round, after=500) for job in Job)


def test_a_change_during_a_post_or_an_edit_is_drawn_after_it(do):
    round = do.round()
    do(ANN, students.join, round.id)
    do.run(jobs.posted, round, 7, do.now)
    assert not claim(do, Job.EDIT, round)
    shown = claim(do, Job.EDIT, round, after=EDIT_INTERVAL)
    do(BOB, students.join, round.id)
    do.run(jobs.edited, shown, do.now)
    assert claim(do, Job.EDIT, round, after=EDIT_INTERVAL).posting.stale_ids == (7,)


def test_a_job_is_one_takers_until_they_may_have_died(do):
    do.post(round := do.round())
    do(TEACHER, rounds.end)
    for job in Job:
        taken = [bool(claim(do, job, round, after)) for after in (4, 5, 4 + CLAIM_SECONDS)]
        assert taken == [True, False, True]


def test_an_event_with_an_entrant_is_not_taken_back(do):
    round = do.round()
    do(ANN, students.join, round.id)
    assert not do.run(jobs.cancel, round) and do.fresh(round)


def test_a_round_reopened_while_its_result_was_posted_gets_another(do):
    round = do.round()
    ended = do(TEACHER, rounds.end)
    do(TEACHER, rounds.extend, 60)
    assert not claim(do, Job.POST, round)
    do.now += 30
    do(TEACHER, rounds.end)
    do.run(jobs.posted, ended, 8, do.now)
    assert claim(do, Job.POST, round)


def test_an_edit_that_lands_after_a_newer_post_leaves_its_message_to_be_closed(do):
    do.post(round := do.round())
    do(TEACHER, rounds.end)
    shown = claim(do, Job.EDIT, round, after=4)
    do.post(round, 8)
    do.run(jobs.edited, shown, do.now)
    posting = claim(do, Job.EDIT, round, after=4).posting
    assert (posting.message_id, posting.stale_ids) == (8, (7,))


def test_a_refused_result_is_tried_again_soon_and_then_less_often(do):
    round = do.round()
    do(TEACHER, rounds.end)
    waits = []
    for _ in range(9):
        do.run(jobs.failed, Job.POST, round, do.now, jobs.Failure.REFUSED)
        waits.append(do.fresh(round).posting.post_at - do.now)
        do.now += waits[-1]
    assert waits == [4, 4, 8, 16, 32, 64, 128, 256, 300]
