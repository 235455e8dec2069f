"""A player's one ordinary game in a channel: starting it, replacing it, and what ranks."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from sqlalchemy import Connection

from guessbot.engine.guessing import Guessing, Verdict
from guessbot.engine.plays import Kind, twist_of
from guessbot.engine.refusals import OutOfRange
from guessbot.engine.skill import judge_move
from guessbot.engine.thinking import Thinking
from guessbot.engine.twists import TwistKind, usual
from guessbot.service.actor import Actor
from guessbot.service.games import moves
from guessbot.service.games.moves import Input
from guessbot.service.refusals import AnotherGame, OnlyInLastRange
from guessbot.storage import games, servers, totals
from guessbot.storage.records import Game, Mode, Status

RANKED_SIZE = 100


@dataclass(frozen=True, slots=True)
class Wish:
    """A game that a player asks for. A missing bound takes the server's default."""

    kind: Kind
    low: int | None = None
    high: int | None = None
    secret: int | None = None
    twist: TwistKind = TwistKind.PLAIN
    level: int | None = None  # A level decides all the rest.


@dataclass(frozen=True, slots=True)
class Turn:
    """A game to show, and what its player should hear about it."""

    game: Game
    dealt: bool = False  # It is new, so this is its first card.
    opened: bool = False  # They asked for it, and did not just move in it.
    stale: bool = False  # The button was out of date, so no move was made.
    lapsed: Game | None = None  # Their game before this one, of whose idle end they had not heard.
    wish: Wish | None = None  # They must choose between this game and a new one.
    diverted: bool = False  # /guess leads to a round or a race, not to this game.
    beside_round: bool = False  # It could be mistaken for their game in a class round.
    verdicts: Mapping[Verdict, str] = field(default_factory=dict)
    level_stars: Mapping[int, int] = field(default_factory=dict)


def deal(db: Connection, actor: Actor, wish: Wish) -> Game:
    settings, twist, terms = (
        servers.settings(db, actor.guild_id),
        usual(wish.twist),
        Mode.SOLO.terms,
    )
    span = moves.span_for(twist, wish.low, wish.high, settings.span)
    plain = wish.kind is Kind.GUESS and wish.twist is TwistKind.PLAIN
    return moves.deal(actor, Mode.SOLO, wish.kind, span, secret=wish.secret, twist=twist)._replace(
        current_in=actor.channel_id,
        public=terms.public and _can_be_watched(wish.kind) and not settings.private_games,
        ranked=terms.ranked and plain and actor.guild_id is not None and span.size >= RANKED_SIZE,
    )


def start(
    db: Connection, actor: Actor, new: Game, wish: Wish, agreed: tuple[int, int] | None = None
) -> Turn:
    """Start a game, unless that would cost one whose id and version they have not `agreed` to."""
    old = own_game(db, actor)
    if old and not old.over and _is_same_game(old, new, wish):
        return Turn(moves.reopen(db, actor, old))
    if old and _worth_keeping(old) and agreed != (old.id, old.version):
        return _question(old, new, wish)
    return _replace(db, actor, old, new)


def start_with(db: Connection, actor: Actor, number: int, old: Game | None) -> Turn:
    """A new game, opened by its first guess. `old` is over, or has gone wrong."""
    wish = Wish(Kind.GUESS)
    new = deal(db, actor, wish)
    if old and not old.over:
        return _question(old, new, wish)  # It may be a stray number, and Undo could mend the game.
    if number not in new.play.span:
        last = games.latest_ordinary(db, actor.channel_id, actor.id)
        if last and number in last.play.span:
            raise OnlyInLastRange(OutOfRange(number, new.play.span), last.play.span)
    return _replace(db, actor, old, moves.after(new, number, actor.now))


def move(db: Connection, actor: Actor, game: Game, made: Input) -> Game:
    game = moves.store(db, moves.after(game, made, actor.now))
    if isinstance(made, int):
        _rank_last_guess(db, actor, game)
    return game


def take_back_win(db: Connection, actor: Actor, game: Game) -> Turn:
    """The bot has "found" their number by a slip of their finger, so the search goes on."""
    assert isinstance(game.play, Thinking)
    other = own_game(db, actor)
    if other and _worth_keeping(other):
        raise AnotherGame
    _clear_away(db, actor, other)
    game = game._replace(
        play=game.play.undo(),
        version=game.version + 1,
        status=Status.PLAYING,
        current_in=game.channel_id,
        opened_at=actor.now,
        touched_at=actor.now,
        ended_at=None,
    )
    games.save(db, game)
    return Turn(game)


def can_take_back(game: Game) -> bool:
    return game.status is Status.WON and isinstance(game.play, Thinking)


def show(db: Connection, game: Game) -> Turn:
    if game.over and game.current_in:
        games.save(db, game._replace(current_in=None))  # Now they have been told.
    if game.status is Status.WON:
        return Turn(game, verdicts=servers.settings(db, game.guild_id).verdicts)
    return Turn(game)


def own_game(db: Connection, actor: Actor) -> Game | None:
    """It may have lapsed, if they have yet to hear of that."""
    for game in games.current(db, actor.channel_id, actor.id):
        if game.mode.terms.ordinary:
            return moves.lapse_if_due(db, game, actor.now)
    return None


def has_gone_wrong(game: Game) -> bool:
    return isinstance(game.play, Thinking) and game.play.inconsistent


def _rank_last_guess(db: Connection, actor: Actor, game: Game) -> None:
    """Waste is booked at once, so abandoning a game, or leaving it open, hides none."""
    play = game.play
    if game.ranked and game.guild_id and isinstance(play, Guessing) and play.moves:
        wasted, who = judge_move(play, -1).waste, (actor.id, actor.name, actor.username)
        if wasted or play.won:
            totals.add(db, game.guild_id, *who, actor.now, finished=int(play.won), waste=wasted)


def _can_be_watched(kind: Kind) -> bool:
    match kind:
        case Kind.GUESS | Kind.SNEAKY | Kind.THINK | Kind.LIES:
            return True
        case Kind.PRACTICE | Kind.QUIZ:
            return False  # Nobody's slips should be on show.


def _question(old: Game, new: Game, wish: Wish) -> Turn:
    return Turn(old, wish=replace(wish, low=new.play.span.low, high=new.play.span.high))


def _replace(db: Connection, actor: Actor, old: Game | None, new: Game) -> Turn:
    _clear_away(db, actor, old)
    _rank_last_guess(db, actor, new)
    lapsed = old if old and old.over else None
    return replace(show(db, moves.store(db, new)), dealt=True, lapsed=lapsed)


def _clear_away(db: Connection, actor: Actor, old: Game | None) -> None:
    if old and old.over:
        show(db, old)
    elif old:
        moves.store(db, moves.ended(old, Status.CUT_SHORT, actor.now))


def _worth_keeping(game: Game) -> bool:
    return bool(game.play.moves) and not game.over and not has_gone_wrong(game)


def _is_same_game(old: Game, new: Game, wish: Wish) -> bool:
    """A doubled press of Play again is one game, and a level that is asked for again goes on."""
    if Mode.LEVEL in (old.mode, new.mode):
        return (old.mode, old.nth) == (new.mode, new.nth)
    same = (old.kind, old.play.span, old.public) == (new.kind, new.play.span, new.public)
    same = same and twist_of(old.play) == twist_of(new.play)
    return same and not old.play.moves and (wish.secret is None or old.play == new.play)
