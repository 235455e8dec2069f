"""Where /guess, /quit and typed numbers go.

1. To the game in the player's hand.
2. With none in hand, to the channel's race or lesson, or else to their ordinary game or a new one.
"""

from dataclasses import dataclass

from sqlalchemy import Connection

from guessbot.engine.refusals import Refusal, Refused
from guessbot.engine.span import Hint
from guessbot.service import refusals, solo
from guessbot.service.actor import Actor
from guessbot.service.classes import students
from guessbot.service.classes.students import Assigned
from guessbot.service.contests import races
from guessbot.service.contests.races import RaceTurn
from guessbot.service.games import hand, moves, playing
from guessbot.service.games.hand import Held
from guessbot.service.games.moves import Control
from guessbot.service.games.playing import AskToGiveUp, Moved, Shown
from guessbot.service.games.turns import Why
from guessbot.storage import entrants, events, games
from guessbot.storage.records import Game, Race, Round


@dataclass(frozen=True)
class NotPlaying:
    """They have reached a round, but have no game in it. No public one starts unasked."""

    round: Round
    why_not: Refusal | None  # None if they could join.
    guessed: bool
    joined: bool


Outcome = Moved | RaceTurn | Race | Assigned | NotPlaying | AskToGiveUp


def destination(db: Connection, actor: Actor) -> Held | None:
    """It writes nothing. For a round it is their game there, if they have one in play."""
    found = hand.held(db, actor) or events.holder_at(db, actor.channel_id, actor.sent_at)
    if isinstance(found, Round):
        return students.game_in_play(db, actor, found) or found
    if found:
        return found
    game = games.ordinary(db, actor.channel_id, actor.id)
    return game if game and moves.is_live(game, actor.now) else None


def guess(db: Connection, actor: Actor, number: int) -> Outcome:
    match found := destination(db, actor):
        case Game() if not moves.is_live(found, actor.now):
            return _too_late(db, actor, found)
        case Game() if not solo.has_gone_wrong(found):
            return playing.move(db, actor, found, number)
        case Game() | None:
            return solo.first_guess(db, actor, number)
        case Race():
            return races.guess(db, actor, found, number)
        case Round():
            return _not_playing(db, actor, found, guessed=True)


def give_up(db: Connection, actor: Actor, sure: bool = True) -> Outcome:
    """It asks first, unless the game is an ordinary one and they are sure."""
    match found := destination(db, actor):
        case Game() if not moves.is_live(found, actor.now):
            return _too_late(db, actor, found)
        case Game() if sure and found.mode.is_ordinary:
            return playing.move(db, actor, found, Control.GIVE_UP)
        case Game():
            return AskToGiveUp(found, playing.pick_up(db, actor, found))
        case Race() if not found.over:
            raise Refused(
                "You're in the race, which needs no giving up. `/play` opens a game of your own."
            )
        case Race() | Round() | None:
            raise refusals.no_game()


def answer(db: Connection, actor: Actor, made: Hint | Control) -> Moved:
    """Only an ordinary game can be the bot's search, so an answer goes there."""
    if game := solo.own_game(db, actor):
        return playing.move(db, actor, game, made)
    last = games.latest_ordinary(db, actor.channel_id, actor.id)
    if made is Control.UNDO and last and solo.can_take_back(last):
        return solo.take_back_win(db, actor, last)
    if isinstance(found := destination(db, actor), Game):
        if found.over:
            return _too_late(db, actor, found)
        raise refusals.wrong_game(found.kind)
    raise refusals.no_game()


def typed_answer(db: Connection, actor: Actor, made: Hint | Control) -> Moved:
    """A bare word could be meant for any game, so it reaches only the one in hand."""
    if isinstance(found := destination(db, actor), Game) and not found.mode.is_ordinary:
        raise refusals.wrong_game(found.kind)
    return answer(db, actor, made)


def switch(db: Connection, actor: Actor) -> Outcome:
    """Put down the game in hand, for the channel's race or lesson."""
    match holder := events.holder(db, actor.channel_id):
        case None:
            raise Refused("No race or lesson is on here any more.")
        case Race():
            return holder
        case Round():
            game = students.game_in_play(db, actor, holder)
            if game:
                return playing.pick_up(db, actor, game)
            return _not_playing(db, actor, holder, guessed=False)


def is_racing(db: Connection, actor: Actor) -> bool:
    """Whether a number typed in a server's channel is a guess, and not just chat."""
    return isinstance(destination(db, actor), Race)


def guess_in_chat(db: Connection, actor: Actor, number: int) -> RaceTurn:
    """Like /guess, but only a race can be answered with a reaction."""
    if isinstance(found := destination(db, actor), Race):
        return races.guess(db, actor, found, number)
    raise refusals.no_race()


def _too_late(db: Connection, actor: Actor, game: Game) -> Shown:
    return playing.pick_up(db, actor, moves.lapse_if_due(db, game, actor.now), Why.TOO_LATE)


def _not_playing(db: Connection, actor: Actor, round: Round, *, guessed: bool) -> NotPlaying:
    joined = entrants.find(db, round.id, actor.id) is not None
    return NotPlaying(round, students.why_not(db, actor, round), guessed, joined)
