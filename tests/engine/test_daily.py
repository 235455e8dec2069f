from collections import Counter

import pytest

from guessbot.engine.daily import puzzle
from guessbot.engine.guessing import Guessing
from guessbot.engine.skill import stars
from guessbot.engine.twists import taught_guess


@pytest.mark.parametrize("day", range(20454, 20464))
def test_following_the_idea_earns_two_stars_or_three_and_mostly_three(day):
    span, twist = puzzle(day)
    earned = Counter()
    for secret in range(span.low, span.high + 1):
        game = Guessing(span, secret, (), twist)
        while not game.won:
            game = game.guess(taught_guess(twist, span, game.moves))
        earned[stars(game)] += 1
    assert min(earned) >= 2 and earned[3] > earned[2]
