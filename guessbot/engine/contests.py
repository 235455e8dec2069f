"""Who wins where players meet. In a race, it is simply the first to hear "correct"."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from guessbot.engine.guessing import Guessing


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
