from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from guessbot import chance
from guessbot.engine.daily import Aim, aims, puzzle
from guessbot.engine.guessing import Guessing
from guessbot.engine.levels import LEVELS
from guessbot.engine.search import trace
from guessbot.engine.skill import best_now, judgements, luck, needs_coaching, par, skill, stars
from guessbot.engine.span import Hint, Span
from guessbot.engine.twists import PLAIN, BestPlay, Twist, TwistKind, taught_guess, usual

STEEP, LOADED = TwistKind.STEEP, TwistKind.LOADED
HUNDRED = Span(1, 100)


def played(twist, secret, choose, span=HUNDRED):
    game = Guessing(span, secret, twist=twist)
    while not game.won:
        game = game.guess(choose(game))
    return game


@pytest.mark.parametrize(
    ("twist", "high", "mean", "openings", "most"),
    [
        (Twist(STEEP, 5), 100, "239/20", (21, 26), 15),
        (Twist(STEEP, -5), 100, "239/20", (75, 80), 15),
        (Twist(STEEP, 3), 100, "469/50", (28, 41), 12),
        (Twist(STEEP, 10), 100, "841/50", (13, 16), 22),
        (Twist(STEEP, 5), 10, "24/5", (3, 3), None),
        (Twist(STEEP, 5), 1000, "2493/125", (245, 245), None),
        (Twist(LOADED, 3), 100, "5.163413", (81, 81), 16),
        (Twist(LOADED, -3), 100, "5.163413", (20, 20), 16),
        (Twist(LOADED, 3), 10, "2.359", (9, 9), None),
        (Twist(LOADED, 3), 200, "6.11465025", (161, 161), None),
    ],
)
def test_known_values(twist, high, mean, openings, most):
    span = Span(1, high)
    best = BestPlay(twist, span)
    assert (best.par, best.best_guesses(span)) == (Fraction(mean), Span(*openings))
    assert most in (None, most and best.most_tries())


@pytest.mark.parametrize("strength", [3, -4, 7, -10])
@pytest.mark.parametrize("kind", [STEEP, LOADED])
def test_every_range_agrees_with_trying_every_guess(kind, strength):
    twist, span = Twist(kind, strength), Span(-5, 19)

    def weight(low, high):
        ranks = [n - span.low if strength > 0 else span.high - n for n in range(low, high + 1)]
        return sum((rank + 1) ** twist.draws - rank**twist.draws for rank in ranks)

    def cost(low, high, guess):
        below = twist.price(Hint.LOWER) * weight(low, guess - 1) + total(low, guess - 1)
        above = twist.price(Hint.HIGHER) * weight(guess + 1, high) + total(guess + 1, high)
        return below + weight(guess, guess) + above

    @cache
    def total(low, high):
        return min((cost(low, high, guess) for guess in range(low, high + 1)), default=0)

    best = BestPlay(twist, span)
    for low in range(span.low, span.high + 1):
        for high in range(low, span.high + 1):
            for guess in range(low, high + 1):
                waste = Fraction(cost(low, high, guess) - total(low, high), weight(low, high))
                assert best.waste(Span(low, high), guess) == waste
                assert (guess in best.best_guesses(Span(low, high))) == (waste == 0)


def test_halving_in_steep():
    game = played(usual(STEEP), 73, lambda game: game.left.mid)
    assert (game.tries, skill(game).waste, stars(game)) == (10, Fraction(77, 24), 1)
    assert next(judgements(game)).waste == Fraction(27, 50)


def test_a_ruled_out_guess_wastes_its_price():
    game = Guessing(HUNDRED, 5, twist=usual(STEEP)).guess(25).guess(30).guess(3).guess(2)
    assert [judged.waste for judged in judgements(game)][1::2] == [5, 1]


@pytest.mark.parametrize("twist", [usual(STEEP), usual(LOADED), Twist(LOADED, -5)])
def test_luck_averages_out_whatever_the_player_does(twist):
    span, draws = Span(1, 30), twist.draws
    weights = [x**draws - (x - 1) ** draws for x in range(1, 31)][
        :: 1 if twist.strength > 0 else -1
    ]
    games = [played(twist, secret, lambda game: game.left.mid, span) for secret in range(1, 31)]
    assert sum(weight * luck(game) for weight, game in zip(weights, games, strict=True)) == 0


def by_the_idea(game):
    return taught_guess(game.twist, game.span, game.moves)


@pytest.mark.parametrize("kind", [STEEP, LOADED])
def test_the_idea_on_the_card_always_earns_three_stars(kind):
    assert {stars(played(usual(kind), secret, by_the_idea)) for secret in range(1, 101)} == {3}


def test_the_idea_on_the_card_passes_on_every_days_puzzle():
    for span, twist in map(puzzle, range(20450, 20480)):
        if twist.skewed:
            secrets = range(1, span.high + 1, 7)
            assert min(stars(played(twist, s, by_the_idea, span)) for s in secrets) >= 2, twist


@given(st.integers(1, 100))
def test_halving_earns_three_stars_in_the_plain_game(secret):
    game = played(PLAIN, secret, lambda game: game.left.mid)
    assert stars(game) == 3 and len(game.moves) == len(trace(HUNDRED, secret))


def test_the_middle_is_advised_only_where_it_is_a_best_guess():
    def after_two_slips(twist):
        return needs_coaching(Guessing(HUNDRED, 90, twist=twist).guess(1).guess(2))

    assert [after_two_slips(usual(kind)) for kind in TwistKind] == [True, False, False, False]


def test_each_levels_limit():
    limits = [level.limit(level.span or Span(-10, 70)) for level in LEVELS.values()]
    assert limits == [6, 9, 12, 9, 9, 7, 22, 17, 18, 7]


def test_the_puzzle_follows_from_the_date_and_differs_from_yesterdays():
    puzzles = [puzzle(day) for day in range(20454, 21454)]
    assert [(span.high, *twist) for span, twist in puzzles[:3]] == [
        (60, "loaded", -8),
        (490, "steep", 5),
        (60, "loaded", 8),
    ]
    for before, today in pairwise(puzzles):
        assert before.span != today.span and before.twist.kind != today.twist.kind
        assert today.twist.fits(today.span)
    for kind, strengths in ((STEEP, range(5, 11)), (LOADED, range(3, 11))):
        seen = {twist.strength for _span, twist in puzzles if twist.kind is kind}
        assert seen == {way * each for each in strengths for way in (1, -1)}


def test_squares():
    game = Guessing(HUNDRED, 5).guess(50).guess(10).guess(60)
    assert aims(game) == [Aim.BEST, Aim.NEAR, Aim.FAR]
    assert best_now(game) == Span(4, 6) and par(game) == Fraction(29, 5)


def test_a_loaded_secret_is_drawn_again_by_its_first_odds(draws):
    game = Guessing(Span(1, 4), 4, twist=usual(TwistKind.LOADED)).guess(2)
    draws.extend(range(19 + 37))
    assert Counter(chance.draw_again(game) for _ in range(19 + 37)) == {3: 19, 4: 37}
