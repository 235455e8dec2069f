"""A player's one ordinary game in a channel: starting it, replacing it, and what ranks."""

from dataclasses import replace

from sqlalchemy import Connection

from guessbot.engine.guessing import Guessing
from guessbot.engine.plays import Kind, twist_of
from guessbot.engine.refusals import Refused
from guessbot.engine.skill import judge_move
from guessbot.engine.span import OutOfRange
from guessbot.engine.thinking import Thinking
from guessbot.engine.twists import TwistKind, usual
from guessbot.service import levels
from guessbot.service.actor import Actor
from guessbot.service.games import moves
from guessbot.service.games.moves import RANKED_SIZE, Input
from guessbot.service.games.turns import NewGame, Turn, Why, turn_of
from guessbot.service.refusals import OnlyInLastRange
from guessbot.storage import games, servers, totals
from guessbot.storage.records import Game, Mode, Status


def _deal(db: Connection, actor: Actor, asked: NewGame) -> Game:
    settings, twist = servers.settings(db, actor.guild_id), usual(asked.twist)
    span = moves.span_for(twist, asked.low, asked.high, settings.span)
    plain = asked.kind is Kind.GUESS and asked.twist is TwistKind.PLAIN
    return moves.deal(
        actor, Mode.SOLO, asked.kind, span, secret=asked.secret, twist=twist
    )._replace(
        public=can_be_watched(asked.kind) and not settings.private_games,
        ranked=plain and actor.guild_id is not None and span.size >= RANKED_SIZE,
    )


def start(
    db: Connection, actor: Actor, asked: NewGame, agreed: tuple[int, int] | None = None
) -> Turn:
    """Start a game, unless that would cost one whose id and version they have not `agreed` to."""
    new = _deal(db, actor, asked) if asked.level is None else levels.deal(db, actor, asked.level)
    old = own_game(db, actor)
    if old and _is_same_game(old, new, asked):
        return turn_of(db, actor, old, Why.OPENED)
    if old and _worth_keeping(old) and agreed != (old.id, old.version):
        return _ask_first(db, actor, old, new, asked)
    return _replace(db, actor, old, new)


def start_level(db: Connection, actor: Actor, nth: int | None) -> Turn:
    nth = levels.next_level(db, actor) if nth is None else nth
    return start(db, actor, NewGame(Kind.GUESS, level=nth))


def first_guess(db: Connection, actor: Actor, number: int) -> Turn:
    """A new game, opened by a guess."""
    asked = NewGame(Kind.GUESS)
    new = _deal(db, actor, asked)
    if old := own_game(db, actor):  # It has gone wrong, but Undo could still mend it.
        return _ask_first(db, actor, old, new, asked)
    if number not in new.play.span:
        last = games.latest_ordinary(db, actor.channel_id, actor.id)
        if last and number in last.play.span:
            raise OnlyInLastRange(OutOfRange(number, new.play.span), last.play.span)
    return _replace(db, actor, None, moves.after(new, number, actor.now))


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
        raise Refused("You have started another game here since, so that one stays over.")
    _cut_short(db, actor, other)
    game = game._replace(
        play=game.play.undo(),
        version=game.version + 1,
        status=Status.PLAYING,
        touched_at=actor.now,
        ended_at=None,
    )
    games.save(db, game)
    return turn_of(db, actor, game, Why.MOVED)


def can_take_back(game: Game) -> bool:
    return game.status is Status.WON and isinstance(game.play, Thinking)


def own_game(db: Connection, actor: Actor) -> Game | None:
    """Their ordinary game here. One that has lain idle too long is ended now."""
    game = games.ordinary(db, actor.channel_id, actor.id)
    return None if game is None or moves.lapse_if_due(db, game, actor.now).over else game


def has_gone_wrong(game: Game) -> bool:
    return isinstance(game.play, Thinking) and game.play.inconsistent


def _rank_last_guess(db: Connection, actor: Actor, game: Game) -> None:
    """Waste is booked at once, so abandoning a game, or leaving it open, hides none."""
    play = game.play
    if game.ranked and game.guild_id and isinstance(play, Guessing) and play.moves:
        wasted, who = judge_move(play, -1).waste, (actor.id, actor.name, actor.username)
        if wasted or play.won:
            totals.add(db, game.guild_id, *who, actor.now, finished=int(play.won), waste=wasted)


def can_be_watched(kind: Kind) -> bool:
    match kind:
        case Kind.GUESS | Kind.SNEAKY | Kind.THINK | Kind.LIES:
            return True
        case Kind.PRACTICE | Kind.QUIZ:
            return False  # Nobody's slips should be on show.


def _ask_first(db: Connection, actor: Actor, old: Game, new: Game, asked: NewGame) -> Turn:
    asked = replace(asked, low=new.play.span.low, high=new.play.span.high)
    return turn_of(db, actor, old, Why.OPENED, asked)


def _replace(db: Connection, actor: Actor, old: Game | None, new: Game) -> Turn:
    _cut_short(db, actor, old)
    _rank_last_guess(db, actor, new)
    return turn_of(db, actor, moves.store(db, new), Why.DEALT)


def _cut_short(db: Connection, actor: Actor, old: Game | None) -> None:
    if old:
        moves.store(db, moves.ended(old, Status.CUT_SHORT, actor.now))


def _worth_keeping(game: Game) -> bool:
    return bool(game.play.moves) and not has_gone_wrong(game)


def _is_same_game(old: Game, new: Game, asked: NewGame) -> bool:
    """A doubled press of Play again is one game, and a level that is asked for again goes on."""
    if Mode.LEVEL in (old.mode, new.mode):
        return (old.mode, old.nth) == (new.mode, new.nth)
    same = (old.kind, old.play.span, old.public) == (new.kind, new.play.span, new.public)
    same = same and twist_of(old.play) == twist_of(new.play)
    return same and not old.play.moves and (asked.secret is None or old.play == new.play)
