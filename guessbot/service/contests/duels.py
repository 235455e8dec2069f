"""A duel: each picks the other's secret, and fewer tries wins. It posts nothing by itself."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from sqlalchemy import Connection

from guessbot.engine.contests import quickest
from guessbot.engine.daily import DAY
from guessbot.engine.guessing import Guessing
from guessbot.engine.plays import Kind
from guessbot.engine.refusals import Refusal, Refused
from guessbot.engine.span import Span, choose_span
from guessbot.service import refusals
from guessbot.service.actor import Actor
from guessbot.service.events import lifecycle
from guessbot.service.games import moves
from guessbot.service.games.turns import Turn, Why, turn_of
from guessbot.storage import entrants, games, servers, waits
from guessbot.storage import events as stored
from guessbot.storage.connecting import lock
from guessbot.storage.records import Duel, Ending, Entrant, Game, Mode, Status
from guessbot.storage.waits import Chance


@dataclass
class DuelOpen(Refusal):
    """Two people have one duel at a time, and a challenger has one challenge that waits."""

    duel: Duel


class Side(NamedTuple):
    who: Entrant
    game: Game | None  # None until the challenge is accepted.


@dataclass(frozen=True)
class DuelView:
    """A duel and its players, the challenger first. One who has deleted their data is missing."""

    duel: Duel
    sides: list[Side]
    turn: Turn | None = None  # Their own game, if they have opened it or made the last move.
    pings: bool = False

    @property
    def ended_by_a_move(self) -> bool:
        """Then the reply to that move has shown the result."""
        ended = (side.game for side in self.sides if side.game and side.game.over)
        return any(g.ended_at == self.duel.ended_at and not g.ended_for_them for g in ended)


def span_to_challenge(
    db: Connection, actor: Actor, opponent_id: int, low: int | None, high: int | None
) -> Span:
    """It writes nothing, so that a challenge can be refused before its form is filled in."""
    for duel in stored.open_duels(db, actor.id, actor.now):
        is_waiting = duel.starter_id == actor.id and not duel.accepted
        if is_waiting or opponent_id in (duel.starter_id, duel.opponent_id):
            raise DuelOpen(duel)
    if until := waits.until(db, actor.id, Chance.CHALLENGE, opponent_id, actor.now):
        raise Refused("You can challenge them again {when}.", when=until)
    return choose_span(low, high, servers.settings(db, actor.guild_id).span)


def challenge(
    db: Connection, actor: Actor, opponent_id: int, span: Span, secret: int, language: str
) -> DuelView:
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
    # Taking a challenge back costs nothing, so the ping is what has to be rationed.
    pings = not waits.until(db, actor.id, Chance.PING, opponent_id, actor.now)
    if pings:
        waits.impose(db, actor.id, Chance.PING, opponent_id, actor.now + DAY)
    return replace(_view(db, duel), pings=pings)


def awaits_answer(db: Connection, actor: Actor, duel_id: int) -> bool:
    duel = lifecycle.find(db, actor, Duel, duel_id)
    return duel.open_at(actor.sent_at) and not duel.accepted


def accept(db: Connection, actor: Actor, duel_id: int, secret: int) -> DuelView:
    duel = _as_it_stands(db, actor, duel_id)
    if actor.id != duel.opponent_id:
        raise refusals.not_your_duel()
    if not (duel.over or duel.accepted):
        duel.span.require(secret)
        entrants.save(db, actor.entering(duel.id))
        for player_id, theirs in ((duel.starter_id, secret), (actor.id, duel.secret)):
            assert player_id  # A challenger's deletion ends the duel.
            game = moves.deal(actor, Mode.DUEL, Kind.GUESS, duel.span, secret=theirs)
            moves.store(db, game._replace(player_id=player_id, event_id=duel.id, nth=1))
            waits.lift(db, player_id, Chance.PING, actor.id)
        duel = stored.save(db, duel, replace(duel, accepted=True, deadline=actor.now + DAY))
    return _view(db, duel) if duel.over else play(db, actor, duel_id)


def decline(db: Connection, actor: Actor, duel_id: int) -> DuelView:
    """By the opponent, or by the challenger, who may be in another channel by now."""
    duel = stored.locked(db, duel_id)
    if not isinstance(duel, Duel):
        raise refusals.erased()
    if actor.id not in (duel.starter_id, duel.opponent_id):
        raise refusals.not_your_duel()
    if not (duel.over or duel.accepted):
        duel = lifecycle.close(db, duel, actor.now, ending=Ending.STOPPED)
        if duel.starter_id and actor.id == duel.opponent_id:
            waits.impose(db, duel.starter_id, Chance.CHALLENGE, actor.id, actor.now + DAY)
    return _view(db, duel)


def play(db: Connection, actor: Actor, duel_id: int) -> DuelView:
    duel = _as_it_stands(db, actor, duel_id)
    for game in games.of_entrant(db, duel.id, actor.id):
        return _view(db, duel, turn_of(db, actor, game, Why.OPENED))
    raise refusals.not_your_duel()


def move(db: Connection, actor: Actor, game: Game, made: moves.Input) -> Turn | DuelView:
    duel = lifecycle.find(db, actor, Duel, game.event_id)
    lifecycle.check_open(actor, duel)
    game = moves.store(db, moves.after(game, made, actor.now))
    turn = turn_of(db, actor, game, Why.MOVED)
    if game.over and not game.play.won:
        return _view(db, forfeit(db, duel, actor.id, actor.now), turn)
    if game.over and all(each.over for each in games.of_event(db, duel.id)):
        return _view(db, decide(db, duel, actor.now), turn)
    return turn


def look(db: Connection, actor: Actor, duel_id: int) -> DuelView:
    return _view(db, _as_it_stands(db, actor, duel_id))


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


def _view(db: Connection, duel: Duel, turn: Turn | None = None) -> DuelView:
    played = {game.player_id: game for game in games.of_event(db, duel.id)}
    players = sorted(
        entrants.of_event(db, duel.id), key=lambda who: who.player_id != duel.starter_id
    )
    return DuelView(duel, [Side(who, played.get(who.player_id)) for who in players], turn)
