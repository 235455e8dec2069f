"""The ways a move or a range can break the rules."""

from typing import Any


class Refusal(Exception):
    """Something a player may not do. It costs them nothing and changes nothing."""

    reached: Any = None  # The game that refused, for whoever needs to know.


class Refused(Refusal):
    """One that nobody looks into. It carries its message, in English, for the catalogues."""

    def __init__(self, message: str, /, **fields: Any) -> None:
        super().__init__(message)
        self.message, self.fields = message, fields


class GameOver(Refusal):
    """The game has ended, so it takes no more moves."""
