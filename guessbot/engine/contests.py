"""Who wins where players meet. In a race, it is simply the first to hear "correct"."""

from collections.abc import Iterable, Mapping
from hashlib import sha256
from typing import NamedTuple

from guessbot.engine.guessing import Guessing

SALT_BYTES = 16
SEAL_DIGITS = 32  # 128 bits


class Ticket(NamedTuple):
    """A guess in a giveaway."""

    nth: int
    number: int
    player_id: int


def closest_first(secret: int, tickets: Iterable[Ticket]) -> list[Ticket]:
    """Each player's best. The earlier wins a tie."""
    best: dict[int, Ticket] = {}
    for ticket in sorted(tickets, key=lambda each: (abs(each.number - secret), each.nth)):
        best.setdefault(ticket.player_id, ticket)
    return list(best.values())


def quickest(games: Mapping[int, Guessing]) -> list[int]:
    """Of the players who have won their games, those with the fewest tries."""
    tries = {player: game.tries for player, game in games.items() if game.won}
    return [player for player in tries if tries[player] == min(tries.values())]


def seal(secret: int, salt: str) -> str:
    """A fingerprint shown before play, so that anyone can check that the secret never moved."""
    return sha256(f"{secret}:{salt}".encode()).hexdigest()[:SEAL_DIGITS]


def check_command(python: str, secret: int, salt: str) -> str:
    """A line that prints the seal in any shell, Windows' too."""
    digest = f"hashlib.sha256(b'{secret}:{salt}').hexdigest()[:{SEAL_DIGITS}]"
    return f'{python} -c "import hashlib; print({digest})"'
