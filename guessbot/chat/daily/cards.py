"""The daily puzzle's cards: a player's own, the squares that they share, and a server's post."""

from datetime import UTC, datetime

from guessbot.chat.core import actions
from guessbot.chat.core.buttons import Button, button
from guessbot.chat.core.cards import Card, Colour, when
from guessbot.chat.games.cards import Frame, colour, with_twist
from guessbot.chat.games.controls import look_back
from guessbot.engine.daily import DAY, Aim, aims, day_of, end_of, puzzle
from guessbot.engine.guessing import Guessing
from guessbot.engine.skill import stars
from guessbot.service.daily import News
from guessbot.service.games.turns import Turn
from guessbot.storage.records import Game
from guessbot.wording import twists
from guessbot.wording.coaching import star_row, streak
from guessbot.wording.language import Language
from guessbot.wording.layout import isolated, lines, names, paragraphs, span_text, told_apart

SQUARES = {Aim.BEST: "🟩", Aim.NEAR: "🟨", Aim.FAR: "🟥"}
NAMES_ROOM = 300


def frame(say: Language, turn: Turn, now: float) -> Frame:
    game, day = turn.game, day_of(turn.game.started_at)
    heading = with_twist(say, _heading(say, day), game)
    if not game.over:
        once = say("You get one attempt. The puzzle changes {when}.", when=when(end_of(day)))
        rule = twists.rule(say, puzzle(day).twist) if game.play.moves else None
        note = lines(rule, once) if turn.opened else None
        return Frame(heading, note, opening_title=say("Today's puzzle"))
    share = [button(say("Share"), actions.Share(game.id)).primary()] if game.play.moves else []
    if day < day_of(now):
        return Frame(heading, streak(say, game.streak), [*share, *look_back(say, game), _play(say)])
    note = lines(streak(say, game.streak), say("Next puzzle {when}.", when=when(end_of(day))))
    return Frame(heading, note, [*share, *look_back(say, game)])


def shared(say: Language, name: str, game: Game) -> Card:
    assert isinstance(game.play, Guessing)
    squares = "".join(SQUARES[aim] for aim in aims(game.play))
    return Card(
        star_row(stars(game.play)) or say("Not solved"),
        lines(squares, streak(say, game.streak) if game.streak else None),
        [_play(say)],
        heading=f"{isolated(name)} · {_heading(say, day_of(game.started_at))}",
        footer=say("🟩 best · 🟨 near · 🟥 far"),
        colour=colour(game),
        private=False,
    )


def post(say: Language, news: News) -> Card:
    span, twist = puzzle(news.day)
    task = say("Find your own number from {span}, in one attempt.", span=span_text(say, span))
    return Card(
        say("Today's puzzle"),
        paragraphs(lines(task, twists.rule(say, twist)), _yesterday(say, news)),
        [_play(say).primary()],
        heading=_heading(say, news.day),
        colour=Colour.PLAYING,
    )


def _yesterday(say: Language, news: News) -> str | None:
    most = news.yesterday[0].stars if news.yesterday else 0
    if not most:
        return None
    best = told_apart([entry for entry in news.yesterday if entry.stars == most])
    title = say("**Yesterday's best** {stars}", stars=star_row(most))
    return lines(title, names(say, best, NAMES_ROOM))


def _heading(say: Language, day: int) -> str:
    return say("Daily puzzle · {date}", date=say.date(datetime.fromtimestamp(day * DAY, UTC)))


def _play(say: Language) -> Button:
    return button(say("Play"), actions.Daily())
