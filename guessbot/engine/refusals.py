"""The ways a move or a range can break the rules."""

from dataclasses import dataclass
from typing import Any


class Refusal(Exception):
    """Something a player may not do. It costs them nothing and changes nothing."""

    reached: Any = None  # The game that refused, for whoever needs to know.


class Refused(Refusal):
    """One that nobody looks into. It carries its message, in English, for the catalogues."""

    def __init__(self, message: str, /, **fields: Any) -> None:
        super().__init__(message)
        self.message, self.fields = message, fields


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
