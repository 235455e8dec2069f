"""A duel: each picks the other's secret, and fewer tries wins. It posts nothing by itself."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from sqlalchemy import Connection

from guessbot.engine.contests import quickest
from guessbot.engine.daily import DAY
from guessbot.engine.guessing import Guessing
from guessbot.engine.plays import Kind
from guessbot.engine.span import Span, choose_span
from guessbot.service import refusals
from guessbot.service.actor import Actor
from guessbot.service.events import lifecycle
from guessbot.service.games import moves
from guessbot.service.games.turns import Turn, Why, hand_over
from guessbot.storage import entrants, games, servers
from guessbot.storage import events as stored
from guessbot.storage.connecting import lock
from guessbot.storage.records import Duel, Ending, Entrant, Game, Mode, Status

WAIT_AFTER_NO = DAY  # Each challenge pings its opponent.


class Side(NamedTuple):
    who: Entrant
    game: Game | None  # None until the challenge is accepted.


@dataclass(frozen=True)
class Bout:
    """A duel and its players, the challenger first. One who has deleted their data is missing."""

    duel: Duel
    sides: list[Side]
    last_turn: Turn | None = None  # If a move has just ended it.


def span_to_challenge(
    db: Connection, actor: Actor, opponent_id: int, low: int | None, high: int | None
) -> Span:
    """It writes nothing, so that a challenge can be refused before its form is filled in."""
    if waiting := stored.unanswered_challenge(db, actor.id, actor.now):
        raise refusals.ChallengeUnanswered(waiting)
    made = stored.challenges(db, actor.id, opponent_id, actor.now - WAIT_AFTER_NO)
    received = stored.challenges(db, opponent_id, actor.id, actor.now)
    if any(duel.open_at(actor.now) for duel in made + received):
        raise refusals.AlreadyDuelling
    for duel in made:
        if duel.ended_at and duel.ending is Ending.STOPPED:
            raise refusals.ChallengeTooSoon(duel.ended_at + WAIT_AFTER_NO)
    return choose_span(low, high, servers.settings(db, actor.guild_id).span)


def challenge(
    db: Connection, actor: Actor, opponent_id: int, span: Span, secret: int, language: str
) -> Bout:
    lock(db, opponent_id)  # Who may be challenging them in another process.
    span_to_challenge(db, actor, opponent_id, span.low, span.high).require(secret)
    language = servers.settings(db, actor.guild_id).language or language
    duel = Duel(
        **lifecycle.opening(actor, language, span, DAY, board=False),
        holds_channel=False,
        opponent_id=opponent_id,
        secret=secret,
    )
    duel = stored.add(db, duel)
    entrants.save(db, actor.entering(duel.id))
    return _bout(db, duel)


def awaits_answer(db: Connection, actor: Actor, duel_id: int) -> bool:
    duel = lifecycle.find(db, actor, Duel, duel_id)
    return duel.open_at(actor.sent_at) and not duel.accepted


def accept(db: Connection, actor: Actor, duel_id: int, secret: int) -> Bout:
    duel = _as_it_stands(db, actor, duel_id)
    if actor.id != duel.opponent_id:
        raise refusals.NotYourDuel
    if duel.over:
        return _bout(db, duel)
    if not duel.accepted:
        duel.span.require(secret)
        entrants.save(db, actor.entering(duel.id))
        for player_id, theirs in ((duel.starter_id, secret), (actor.id, duel.secret)):
            assert player_id  # A challenger's deletion ends the duel.
            game = moves.deal(actor, Mode.DUEL, Kind.GUESS, duel.span, secret=theirs)
            moves.store(db, game._replace(player_id=player_id, event_id=duel.id, nth=1))
        duel = stored.save(db, duel, replace(duel, accepted=True, deadline=actor.now + DAY))
    return _bout(db, duel)


def decline(db: Connection, actor: Actor, duel_id: int) -> Bout:
    """By the opponent, or by the challenger, who may be in another channel by now."""
    duel = stored.locked(db, duel_id)
    if not isinstance(duel, Duel):
        raise refusals.Erased
    if actor.id not in (duel.starter_id, duel.opponent_id):
        raise refusals.NotYourDuel
    if not (duel.over or duel.accepted):
        duel = lifecycle.close(db, duel, actor.now, ending=Ending.STOPPED)
    return _bout(db, duel)


def play(db: Connection, actor: Actor, duel_id: int) -> Turn:
    duel = _as_it_stands(db, actor, duel_id)
    for game in games.of_entrant(db, duel.id, actor.id):
        return hand_over(db, actor, game, Why.OPENED)
    raise refusals.NotYourDuel


def move(db: Connection, actor: Actor, game: Game, made: moves.Input) -> Turn | Bout:
    duel = lifecycle.find(db, actor, Duel, game.event_id)
    lifecycle.check_open(actor, duel)
    game = moves.store(db, moves.after(game, made, actor.now))
    turn = hand_over(db, actor, game, Why.MOVED)
    if game.over and not game.play.won:
        return _bout(db, forfeit(db, duel, actor.id, actor.now), turn)
    if game.over and all(each.over for each in games.of_event(db, duel.id)):
        return _bout(db, decide(db, duel, actor.now), turn)
    return turn


def look(db: Connection, actor: Actor, duel_id: int) -> Bout:
    return _bout(db, _as_it_stands(db, actor, duel_id))


def forfeit(db: Connection, duel: Duel, loser_id: int, now: float) -> Duel:
    if not duel.accepted:
        return lifecycle.close(db, duel, now, ending=Ending.STOPPED)
    others = [who for who in (duel.starter_id, duel.opponent_id) if who and who != loser_id]
    return _close(db, duel, others, now)


def decide(db: Connection, duel: Duel, now: float) -> Duel:
    played = games.of_event(db, duel.id)
    plays = {game.player_id: game.play for game in played if isinstance(game.play, Guessing)}
    return _close(db, duel, quickest(plays), now)


def call_off(db: Connection, duel: Duel, now: float) -> Duel:
    _cut_short(db, duel, now)
    return lifecycle.close(db, duel, now, ending=Ending.RESTORED)


def _cut_short(db: Connection, duel: Duel, now: float) -> None:
    for game in games.of_event(db, duel.id):
        if not game.over:
            moves.store(db, moves.ended(game, Status.CUT_SHORT, now))


def _close(db: Connection, duel: Duel, best: list[int], now: float) -> Duel:
    _cut_short(db, duel, now)
    if len(best) == 1 and (winner := entrants.find(db, duel.id, best[0])):
        named = {"winner_id": winner.player_id, "winner_name": winner.name}
        return lifecycle.close(db, duel, now, ending=Ending.WON, **named)
    return lifecycle.close(db, duel, now, ending=Ending.DRAWN if best else Ending.TIME)


def _as_it_stands(db: Connection, actor: Actor, duel_id: int) -> Duel:
    duel = lifecycle.find(db, actor, Duel, duel_id)
    return duel if duel.over or duel.open_at(actor.sent_at) else decide(db, duel, actor.now)


def _bout(db: Connection, duel: Duel, last_turn: Turn | None = None) -> Bout:
    played = {game.player_id: game for game in games.of_event(db, duel.id)}
    players = sorted(
        entrants.of_event(db, duel.id), key=lambda who: who.player_id != duel.starter_id
    )
    return Bout(duel, [Side(who, played.get(who.player_id)) for who in players], last_turn)
