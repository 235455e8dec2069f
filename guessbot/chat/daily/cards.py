"""The daily puzzle's cards: a player's own, the marks that they share, and a server's post."""

from datetime import UTC, datetime

from guessbot.chat.core import actions
from guessbot.chat.core.buttons import Button, button
from guessbot.chat.core.cards import Card, Colour, when
from guessbot.chat.games import rankings
from guessbot.chat.games.cards import Frame, colour, with_twist
from guessbot.chat.games.controls import look_back
from guessbot.engine.daily import DAY, Aim, aims, day_of, end_of, has_passed, puzzle
from guessbot.engine.guessing import Guessing
from guessbot.engine.skill import stars
from guessbot.service.daily import News
from guessbot.service.games.turns import Turn
from guessbot.storage.records import Game
from guessbot.wording import twists
from guessbot.wording.coaching import star_row, streak
from guessbot.wording.language import Language
from guessbot.wording.layout import isolated, lines, names, paragraphs, span_text, told_apart

MARKS = {Aim.BEST: "🟩", Aim.NEAR: "🟡", Aim.FAR: "🔺"}
PLAYERS_ROOM = 1000  # The most stars get it first.
WINNERS_ROOM = 200
ROOM_FOR_ONE = 140  # The longest name, with a username beside it.


def frame(say: Language, turn: Turn, now: float) -> Frame:
    game, day = turn.game, day_of(turn.game.started_at)
    heading = with_twist(say, _heading(say, day), game)
    if not game.over:
        return Frame(heading, _advice(say, turn, day), opening_title=say("Today's puzzle"))
    choices = look_back(say, game)
    if game.play.moves and not game.shared:
        choices = [button(say("Share"), actions.Share(game.id)).primary(), *choices]
    if day < day_of(now):
        return Frame(heading, _streak(say, game), [*choices, _play(say)])
    note = lines(_streak(say, game), say("Next puzzle {when}.", when=when(end_of(day))))
    return Frame(heading, note, choices)


def _advice(say: Language, turn: Turn, day: int) -> str:
    """The idea stays on every card, as each takes the last one's place."""
    span, twist = puzzle(day)
    idea = None if has_passed(twist, turn.level_stars) else twists.idea(say, twist, span)
    if not turn.opened:
        return lines(idea)
    once = say("You get one attempt. The puzzle changes {when}.", when=when(end_of(day)))
    return lines(twists.rule(say, twist) if turn.game.play.moves else None, idea, once)


def _streak(say: Language, game: Game) -> str | None:
    return streak(say, game.streak) if game.streak else None


def shared(say: Language, name: str, game: Game) -> Card:
    assert isinstance(game.play, Guessing)
    marks = "".join(MARKS[aim] for aim in aims(game.play))
    return Card(
        star_row(stars(game.play)) or say("Not solved"),
        lines(marks, _streak(say, game)),
        [_play(say)],
        heading=f"{isolated(name)} · {_heading(say, day_of(game.started_at))}",
        footer=say("🟩 best · 🟡 near · 🔺 far"),
        colour=colour(game),
        private=False,
    )


def post(say: Language, news: News) -> Card:
    span, twist = puzzle(news.day)
    task = say("Find your own number from {span}, in one attempt.", span=span_text(say, span))
    return Card(
        say("Today's puzzle"),
        paragraphs(
            lines(task, twists.rule(say, twist)), _winners(say, news), _yesterday(say, news)
        ),
        [_play(say).primary()],
        heading=_heading(say, news.day),
        colour=Colour.PLAYING,
    )


def _winners(say: Language, news: News) -> str | None:
    rows = []
    for ranking, best in news.winners.items():
        who = names(say, told_apart(best), WINNERS_ROOM)
        rows.append(
            say("{ranking}: {names}", ranking=say(rankings.NAMES[ranking]), names=f"**{who}**")
        )
    return lines(say("🏆 **Last month's winners**"), *rows) if rows else None


def _yesterday(say: Language, news: News) -> str | None:
    by_stars: dict[int, list[str]] = {}
    for entry, name in zip(news.yesterday, told_apart(news.yesterday), strict=True):
        by_stars.setdefault(entry.stars, []).append(name)
    rows, room = [], PLAYERS_ROOM
    for won, players in by_stars.items():
        who = names(say, players, max(room, ROOM_FOR_ONE))
        rows.append(f"{star_row(won)} {who}" if won else say("Also played: {names}", names=who))
        room -= len(who)
    return lines(say("**Yesterday**"), *rows) if rows else None


def _heading(say: Language, day: int) -> str:
    return say("Daily puzzle · {date}", date=say.date(datetime.fromtimestamp(day * DAY, UTC)))


def _play(say: Language) -> Button:
    return button(say("Play"), actions.Daily())
