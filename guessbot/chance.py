"""The only dice in the bot."""

import secrets
from bisect import bisect_right
from collections.abc import Collection
from itertools import accumulate

from guessbot.engine.contests import SALT_BYTES
from guessbot.engine.guessing import Guessing
from guessbot.engine.questions import set_quiz
from guessbot.engine.quiz import Quiz
from guessbot.engine.search import histogram, nth_secret_taking
from guessbot.engine.span import Hint, Span
from guessbot.engine.twists import PLAIN, Twist


def draw_secret(span: Span, twist: Twist = PLAIN) -> int:
    keep = max if twist.strength > 0 else min
    return span.low + keep(secrets.randbelow(span.size) for _ in range(twist.draws))


def draw_again(game: Guessing) -> int:
    """From the numbers that its hints still allow, each as likely as it was at the start."""
    left = game.left
    if game.twist.draws == 1:
        return draw_secret(left)
    odds = list(accumulate(game.twist.weight(game.span, n) for n in range(left.low, left.high + 1)))
    return left.low + bisect_right(odds, secrets.randbelow(odds[-1]))


def draw_span_across_zero() -> Span:
    """Lopsided, so that opening with 0 is not the answer."""
    near, far = 5 + secrets.randbelow(20), 60 + secrets.randbelow(40)
    return Span(-near, far) if secrets.randbelow(2) else Span(-far, near)


def draw_hint() -> Hint:
    return Hint.HIGHER if secrets.randbelow(2) else Hint.LOWER


def draw_even_secret(span: Span, seen: Collection[int | None] = ()) -> int:
    """A secret whose search has the commonest number of rows, so that all get equal work.

    It is none of those already `seen`, while the range has another.
    """
    rows, count = max(histogram(span.size).items(), key=lambda item: (item[1], item[0]))
    first, enough = secrets.randbelow(count), range(len(seen) + 1)
    even = [nth_secret_taking(span, rows, (first + nth) % count) for nth in enough]
    others = [span.low + nth % span.size for nth in enough]
    return next((secret for secret in even + others if secret not in seen), even[0])


def draw_quiz() -> Quiz:
    return set_quiz(secrets.randbelow)


def draw_salt() -> str:
    return secrets.token_hex(SALT_BYTES)


def draw_seed() -> int:
    """The dice of one run of a program."""
    return secrets.randbits(48)
