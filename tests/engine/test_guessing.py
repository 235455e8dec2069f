from fractions import Fraction
from functools import cache, reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

from guessbot.engine.grading import grade, places
from guessbot.engine.guessing import Guessing, Verdict
from guessbot.engine.refusals import GameOver
from guessbot.engine.search import mean_guesses, total_guesses, trace
from guessbot.engine.skill import best_guesses, judgements, luck, skill, waste
from guessbot.engine.span import LIMIT, Span

HUNDRED = Span(1, 100)


def played(span, secret, guesses):
    return reduce(Guessing.guess, guesses, Guessing(span, secret))


def perfectly(secret):
    return played(HUNDRED, secret, [row.mid for row in trace(HUNDRED, secret)])


@st.composite
def won_games(draw):
    low = draw(st.integers(-LIMIT, LIMIT - 1))
    span = Span(low, draw(st.integers(low + 1, low + 200) | st.integers(low + 1, LIMIT)))
    secret, *misses = draw(
        st.lists(st.integers(span.low, span.high), min_size=1, max_size=15, unique=True)
    )
    return played(span, secret, [*misses, secret])


@pytest.mark.parametrize(
    ("high", "tries", "verdict"),
    [
        (100, 1, Verdict.LUCKY),
        (100, 2, Verdict.GOOD),
        (100, 5, Verdict.GOOD),
        (100, 6, Verdict.SLOW),
        (10, 5, Verdict.GOOD),
        (10, 6, Verdict.SLOW),
        (1000, 8, Verdict.GOOD),
        (1000, 9, Verdict.SLOW),
    ],
)
def test_verdicts(high, tries, verdict):
    assert played(Span(1, high), tries, range(1, tries + 1)).verdict is verdict


def test_the_200th_try_is_the_last_and_may_still_win():
    lost = played(Span(1, 1000), 999, range(1, 201))
    assert lost.out_of_tries
    with pytest.raises(GameOver):
        lost.guess(999)
    assert not played(Span(1, 1000), 200, range(1, 201)).out_of_tries


def test_the_worked_example():
    game = played(Span(0, 99), 8, [35, 15, 10, 5, 7, 8])
    assert [step.waste for step in judgements(game)] == [
        Fraction(1, 100),
        0,
        Fraction(1, 5),
        0,
        0,
        0,
    ]
    best = [(step.best.low, step.best.high) for step in judgements(game)]
    assert best == [(36, 63), (15, 19), (7, 7), (3, 6), (7, 8), (8, 9)]
    assert luck(game) == Fraction(-1, 100)


def test_best_openings():
    openings = [best_guesses(Span(1, high)) for high in (100, 10, 127, 1000)]
    assert openings == [Span(37, 64), Span(4, 7), Span(64, 64), Span(489, 512)]
    assert [waste(HUNDRED, guess) * 100 for guess in (1, 25, 75)] == [93, 19, 17]


def test_the_best_guesses_are_exactly_those_that_waste_nothing():
    for high in range(1, 140):
        span = Span(1, high)
        for guess in range(1, high + 1):
            assert 0 <= waste(span, guess) < 1
            assert (waste(span, guess) == 0) == (guess in best_guesses(span))


def test_perfect_play_earns_the_last_verdict_69_times_in_100():
    games = [perfectly(secret) for secret in range(1, 101)]
    assert all(skill(game).perfect for game in games)
    assert sum(game.verdict is Verdict.SLOW for game in games) == 69


@given(won_games())
def test_luck_is_the_sum_of_what_each_hint_gave_or_took(game):
    by_hint = Fraction(0)
    for move, faced, _, _ in judgements(game):
        assert game.secret in faced
        if move.guess in faced:
            remain = 0 if move.guess == game.secret else faced.after([move]).size
            sides = total_guesses(move.guess - faced.low) + total_guesses(faced.high - move.guess)
            by_hint += mean_guesses(remain) - Fraction(sides, faced.size)
    assert luck(game) == by_hint


def test_no_strategy_corners_the_sneaky_bot_in_under_seven():
    @cache
    def fewest(span):
        games = [Guessing(span, None).guess(guess) for guess in range(span.low, span.high + 1)]
        return 1 + min(0 if game.won else fewest(Span(1, game.left.size)) for game in games)

    assert fewest(HUNDRED) == 7


@given(st.permutations(range(1, 41)))
def test_the_sneaky_bot_never_contradicts_itself_and_each_slip_costs_one_try(order):
    game = Guessing(Span(1, 40), None)
    for guess in order:
        if not game.won:
            game = game.guess(guess)
            assert game.left.size >= 1
    assert game.won
    assert len(game.moves) == 6 + skill(game).waste
    assert (game.verdict is Verdict.GOOD) == skill(game).perfect


def test_a_class_is_ranked_on_games_then_waste_and_never_on_luck():
    unlucky, lucky = grade([perfectly(100)]), grade([perfectly(50)])
    wild_hit = grade([played(HUNDRED, 3, [3])])
    unfinished = grade([played(HUNDRED, 3, [50])])
    assert places([wild_hit, unlucky, unfinished, lucky]) == [3, 1, 4, 1]


def test_waste_is_compared_exactly():
    span = Span(1, LIMIT)
    edge = best_guesses(span).low
    assert places([grade([played(span, 1, [edge - by])]) for by in (2, 1, 0)]) == [
        3,
        2,
        1,
    ]


def test_marks():
    perfect, forfeit = perfectly(100), played(HUNDRED, 3, [50])
    opened_with_25 = played(HUNDRED, 12, [25, 12])
    assert grade([perfect] * 3).mark(3) == 1
    assert grade([perfect, perfect, forfeit]).mark(3) == Fraction(2, 3)
    assert grade([forfeit]).mark(3) == 0
    assert round(100 * grade([opened_with_25]).mark(1)) == 93
    assert grade([played(HUNDRED, 9, range(1, 10))]).mark(1) == 0


def test_the_mark_comes_before_games_completed_and_the_old_order_breaks_ties():
    wild = played(HUNDRED, 9, range(1, 10))
    grades = [grade([wild, wild]), grade([perfectly(1)]), grade([wild]), grade([])]
    assert places(grades) == [2, 1, 3, 4]
