"""One student's extension or removal, before and after the rest of the class."""

import pytest

from guessbot.engine.refusals import Refused
from guessbot.service.classes import results, rounds, students
from guessbot.service.classes.rounds import Named
from guessbot.service.events import jobs
from guessbot.service.games import playing
from tests.service.conftest import ANN, BOB, CAT, TEACHER
from tests.service.steps import win_a_game


def give_time(do, round, who):
    do(TEACHER, rounds.extend, 600, Named(id=round.id), who)


def test_play_after_the_end_counts_for_no_place(do):
    round = do.round()
    win_a_game(do, round, ANN)
    do(BOB, students.join, round.id)
    do(TEACHER, rounds.end)
    do.now += 1
    for who in (BOB, CAT):
        give_time(do, round, who)
    win_a_game(do, round, BOB)
    do(CAT, students.join, round.id)
    listed = do.run(results.of_round, do.fresh(round)).students
    assert {each.who.player_id: each.place for each in listed} == {ANN: 1, BOB: None, CAT: None}


def test_the_channel_hears_nothing_of_a_late_student(do):
    round = do.round()
    ended = do(TEACHER, rounds.end)
    give_time(do, round, ANN)
    win_a_game(do, round, ANN)
    assert do.fresh(round).posting == ended.posting


def test_more_time_locks_the_review_until_their_last_game(do):
    round = do.round(games=2)
    first = win_a_game(do, round, ANN)
    do(TEACHER, rounds.end)
    assert do(ANN, playing.reviewable, first.id)
    give_time(do, round, ANN)
    with pytest.raises(Refused, match="Reviews unlock"):
        do(ANN, playing.reviewable, first.id)
    win_a_game(do, round, ANN)
    assert do(ANN, playing.reviewable, first.id)


def test_a_removal_takes_their_extension_too(do):
    round = do.round()
    give_time(do, round, ANN)
    do(TEACHER, rounds.remove, ANN, Named(id=round.id))
    assert do.rows("SELECT * FROM extensions") == []


def test_neither_a_removed_student_nor_a_later_one_is_absent(do):
    held = []
    for present in ([ANN, BOB], [], [CAT]):
        held.append(do.round())
        for who in present:
            do(who, students.join, held[-1].id)
        do(TEACHER, rounds.end)
    do(TEACHER, rounds.remove, BOB, Named(id=held[1].id))
    assert [who.player_id for who in do(TEACHER, results.report, Named(id=held[1].id)).absent] == [
        ANN
    ]


def test_places_drawn_up_before_a_reopening_are_not_noted(do):
    round = do.round()
    win_a_game(do, round, ANN)
    do(TEACHER, rounds.end)
    drawn_up = do.run(results.of_round, do.fresh(round))
    do(TEACHER, rounds.extend, 60)
    do.run(jobs.note_places, drawn_up)
    assert do(ANN, results.own_result, round.id).student.place is None
