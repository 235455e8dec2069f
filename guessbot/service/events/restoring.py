"""The first start on a restored copy.

All play since the copy was made is lost, but its messages are still in Discord. Anything that was
open may have ended in that time, shown its secret and posted its result.
"""

import sys
from dataclasses import replace

from sqlalchemy import Connection

from guessbot import chance
from guessbot.engine.daily import day_of
from guessbot.engine.guessing import Guessing
from guessbot.engine.practice import Practice
from guessbot.engine.quiz import Quiz
from guessbot.engine.thinking import Thinking
from guessbot.service.contests import duels, races
from guessbot.service.events import lifecycle
from guessbot.storage import dailies, games, shared_state
from guessbot.storage import events as stored
from guessbot.storage.admin import restoring
from guessbot.storage.connecting import lock
from guessbot.storage.posting import ANY_TIME
from guessbot.storage.records import DailyPost, Duel, Ending, Event, Game, Giveaway, Race, Round
from guessbot.storage.shared_state import last_move_in

COPYING_SECONDS = 60  # An earlier release's mark is from before the copy, which a move can enter.
RESTORING = 0  # A lock that is no channel's and no player's.


def copied_at(db: Connection) -> float | None:
    """None for a copy that an earlier release has played on, as that does not clear the mark."""
    marked = shared_state.copied_at(db)
    is_in_use = marked is not None and (last_move_in(db) or 0) > marked + COPYING_SECONDS
    return None if is_in_use else marked


def resume(db: Connection, now: float) -> None:
    """Of processes that start together, the first does this, and the others wait for it."""
    lock(db, RESTORING)
    if copied_at(db) is None:
        return
    restoring.skip_ahead(db, now)
    for event in stored.unsettled(db):
        _resume(db, event, now)
    for game in games.single_attempts_in_play(db):
        _deal_again(db, game)
    dailies.take_due(db, day_of(now), sys.maxsize)  # Today's posts may be out.
    shared_state.clear_copied_at(db)


def _deal_again(db: Connection, game: Game) -> None:
    """Its player may have finished it in the lost time, and so know the answers."""
    match play := game.play:
        case Guessing():
            games.replace_deal(db, game, replace(play, secret=chance.draw_again(play)))
        case Quiz(questions, moves):
            questions = (*questions[: len(moves)], *chance.draw_quiz().questions[len(moves) :])
            games.replace_deal(db, game, Quiz(questions, moves))
        case Practice() | Thinking():
            pass  # Its player knows the secret anyway.


def _resume(db: Connection, event: Event, now: float) -> None:
    if isinstance(event, Giveaway) and event.ending is None:
        # Even one that is not due may have been ended early, which only its moderators know.
        lifecycle.changed(db, event, now, restored=True)
        return
    in_doubt = replace(event.posting, tried_at=ANY_TIME)
    event = stored.save(db, event, replace(event, posting=in_doubt))
    if event.over:
        return
    match event:
        case Race():
            races.close(db, event, Ending.RESTORED, now)
        case Duel():
            duels.call_off(db, event, now)
        case Round():
            lifecycle.changed(db, event, now)  # Each student has their own secrets, so it goes on.
        case Giveaway() | DailyPost():
            pass
