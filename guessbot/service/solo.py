"""A player's own game in a channel."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from sqlalchemy import Connection

from guessbot.engine.guessing import Guessing, Verdict
from guessbot.engine.plays import Kind
from guessbot.engine.skill import waste
from guessbot.engine.span import choose_span
from guessbot.engine.thinking import Thinking
from guessbot.service import moves
from guessbot.service.actor import Actor
from guessbot.service.moves import Control, Input
from guessbot.service.refusals import NoGame
from guessbot.storage import games, servers, totals
from guessbot.storage.records import Game, Mode, ServerSettings, Status

IDLE_DAYS = 7
IDLE_SECONDS = IDLE_DAYS * 86400
RANKED_SIZE = 100


@dataclass(frozen=True, slots=True)
class Wish:
    """A game that a player asks for. A missing bound takes the server's default."""

    kind: Kind
    low: int | None = None
    high: int | None = None
    secret: int | None = None


@dataclass(frozen=True, slots=True)
class Turn:
    """A game to show, and what its player should hear about it."""

    game: Game
    stale: bool = False  # The button was out of date, so no move was made.
    lapsed: Game | None = None  # Their game before this one, which ended while they were away.
    wish: Wish | None = None  # They must choose between this game and a new one.
    diverted: bool = False  # /guess leads to a round or a race, not to this game.
    beside_round: bool = False  # It could be mistaken for their game in a class round.
    verdicts: Mapping[Verdict, str] = field(default_factory=dict)


def start(db: Connection, actor: Actor, wish: Wish, agreed: tuple[int, int] | None = None) -> Turn:
    """Start a game, unless that would cost one whose id and version they have not `agreed` to."""
    new = _deal(actor, wish, servers.settings(db, actor.guild_id))
    old = own_game(db, actor)
    if old and _worth_keeping(old) and agreed != (old.id, old.version):
        return Turn(old, wish=replace(wish, low=new.play.span.low, high=new.play.span.high))
    if old and not (old.over or old.play.moves) and _alike(old, new, wish):
        return Turn(old)  # A doubled press of Play again is one game.
    return _replace(db, actor, old, new)


def guess(db: Connection, actor: Actor, number: int) -> Turn:
    """Guess in their game, or in a new one."""
    game = own_game(db, actor)
    if game and not (game.over or _is_stuck(game)):
        return move(db, actor, game, number)
    new = _deal(actor, Wish(Kind.GUESS), servers.settings(db, actor.guild_id))
    return _replace(db, actor, game, moves.after(new, number, actor.now))


def move_in_own_game(db: Connection, actor: Actor, made: Input) -> Turn:
    game = own_game(db, actor)
    if game is None:
        raise NoGame
    return show(db, game) if game.over else move(db, actor, game, made)


def move(db: Connection, actor: Actor, game: Game, made: Input) -> Turn:
    game = moves.store(db, moves.after(game, made, actor.now))
    if isinstance(made, int):
        _rank_last_guess(db, actor, game)
    return show(db, game)


def _rank_last_guess(db: Connection, actor: Actor, game: Game) -> None:
    """Waste is booked at once, so abandoning a game, or leaving it open, hides none."""
    play = game.play
    if game.ranked and game.guild_id and isinstance(play, Guessing) and play.moves:
        wasted = waste(play.span.after(play.moves[:-1]), play.moves[-1].guess)
        if wasted or play.won:
            totals.add(
                db,
                game.guild_id,
                actor.id,
                actor.name,
                actor.now,
                finished=int(play.won),
                waste=wasted,
            )


def show(db: Connection, game: Game) -> Turn:
    if game.over and game.current:
        games.save(db, game._replace(current=False))  # Now they have been told.
    if game.status is Status.WON:
        return Turn(game, verdicts=servers.settings(db, game.guild_id).verdicts)
    return Turn(game)


def own_game(db: Connection, actor: Actor) -> Game | None:
    game = games.current(db, actor.channel_id, actor.id)
    return game and lapse_if_idle(db, game, actor.now)


def game_in_play(db: Connection, actor: Actor) -> Game | None:
    game = games.current(db, actor.channel_id, actor.id)
    return None if game is None or game.over or _is_idle(game, actor.now) else game


def _is_idle(game: Game, now: float) -> bool:
    return now >= game.touched_at + IDLE_SECONDS


def lapse_if_idle(db: Connection, game: Game, now: float) -> Game:
    if game.over or not _is_idle(game, now):
        return game
    return moves.store(db, moves.ended(game, Status.IDLE, now))


def _deal(actor: Actor, wish: Wish, settings: ServerSettings) -> Game:
    span = choose_span(wish.low, wish.high, settings.span)
    terms = Mode.SOLO.terms
    counts = wish.kind is Kind.GUESS and actor.guild_id is not None and span.size >= RANKED_SIZE
    return moves.deal(actor, Mode.SOLO, wish.kind, span, wish.secret)._replace(
        current=True,
        public=terms.public and _can_be_watched(wish.kind) and not settings.private_games,
        ranked=terms.ranked and counts,
    )


def _can_be_watched(kind: Kind) -> bool:
    match kind:
        case Kind.GUESS | Kind.SNEAKY | Kind.THINK | Kind.LIES:
            return True
        case Kind.PRACTICE:
            return False  # Nobody's slips should be on show.


def _replace(db: Connection, actor: Actor, old: Game | None, new: Game) -> Turn:
    lapsed = None
    if old and old.over:
        lapsed = show(db, old).game
    elif old:
        move(db, actor, old, Control.GIVE_UP)
    _rank_last_guess(db, actor, new)
    turn = show(db, moves.store(db, new))
    return replace(turn, lapsed=lapsed) if lapsed else turn


def _is_stuck(game: Game) -> bool:
    return isinstance(game.play, Thinking) and game.play.inconsistent


def _worth_keeping(game: Game) -> bool:
    return bool(game.play.moves) and not game.over and not _is_stuck(game)


def _alike(old: Game, new: Game, wish: Wish) -> bool:
    same = (old.kind, old.play.span, old.public) == (new.kind, new.play.span, new.public)
    return same and (wish.secret is None or old.play == new.play)
