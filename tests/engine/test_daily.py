from collections import Counter

import pytest

from guessbot.engine.daily import puzzle
from guessbot.engine.guessing import Guessing
from guessbot.engine.skill import stars
from guessbot.engine.span import Hint
from guessbot.engine.twists import TwistKind, rule_of_thumb


def by_the_idea(game):
    """The next guess of somebody who does what the card's 💡 says."""
    twist, left = game.twist, game.left
    upward = (twist.strength > 0) == (twist.kind is TwistKind.STEEP)
    overshot = (Hint.LOWER if upward else Hint.HIGHER) in (move.hint for move in game.moves)
    if twist.blind or (twist.kind is TwistKind.LOADED and overshot):
        return left.mid
    step = (left.high - left.low) // rule_of_thumb(twist)
    return left.low + step if upward else left.high - step


@pytest.mark.parametrize("day", range(20454, 20464))
def test_following_the_idea_earns_two_stars_or_three_and_mostly_three(day):
    span, twist = puzzle(day)
    earned = Counter()
    for secret in range(span.low, span.high + 1):
        game = Guessing(span, secret, (), twist)
        while not game.won:
            game = game.guess(by_the_idea(game))
        earned[stars(game)] += 1
    assert min(earned) >= 2 and earned[3] > earned[2]
