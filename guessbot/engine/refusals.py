"""The ways a move or a range can break the rules."""

from dataclasses import dataclass


class Refusal(Exception):
    """Something a player may not do. It costs them nothing and changes nothing."""


class BoundTooBig(Refusal):
    """A bound lies beyond the limit."""


@dataclass
class NoRange(Refusal):
    """The bounds hold fewer than two numbers."""

    low: int
    high: int


class GameOver(Refusal):
    """The game has ended, so it takes no more moves."""


class NoNumberLeft(Refusal):
    """The answers so far rule out every number."""


class NothingToUndo(Refusal):
    """No answer has been given yet."""


@dataclass
class TooBigForTwist(Refusal):
    twist: str
    most_numbers: int


@dataclass
class NotWithSneaky(Refusal):
    """The twist is about odds, and against a bot that dodges there are none."""

    twist: str
