"""The only dice in the bot."""

import secrets

from guessbot.engine.seal import SALT_BYTES
from guessbot.engine.search import histogram, nth_secret_taking
from guessbot.engine.span import Span


def draw_secret(span: Span) -> int:
    return span.low + secrets.randbelow(span.size)


def draw_even_secret(span: Span) -> int:
    """A secret whose search has the commonest number of rows, so that all get equal work."""
    rows, count = max(histogram(span.size).items(), key=lambda item: (item[1], item[0]))
    return nth_secret_taking(span, rows, secrets.randbelow(count))


def draw_salt() -> str:
    return secrets.token_hex(SALT_BYTES)
