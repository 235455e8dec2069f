"""/daily and its cards: a player's own, the marks that they share, and a server's post."""

from datetime import UTC, datetime

from discord import app_commands

from guessbot.chat.core import actions, delivery
from guessbot.chat.core.buttons import Button, button
from guessbot.chat.core.call import Call, InteractionCall
from guessbot.chat.core.cards import Card, Colour, notice, when
from guessbot.chat.core.delivery import Reply
from guessbot.chat.core.dispatch import dispatched, on
from guessbot.chat.core.permissions import can_be_seen
from guessbot.chat.games import rankings
from guessbot.chat.games.cards import Frame, colour, with_twist
from guessbot.chat.games.controls import look_back
from guessbot.chat.games.showing import play, play_anew
from guessbot.engine.daily import DAY, Aim, aims, day_of, end_of, puzzle
from guessbot.engine.guessing import Guessing
from guessbot.engine.skill import stars
from guessbot.service.daily import News, claim_share, give_share_back, open_today
from guessbot.service.games import playing
from guessbot.service.games.turns import Turn
from guessbot.storage.records import Game
from guessbot.wording import guessing, twists
from guessbot.wording.coaching import star_row, streak
from guessbot.wording.language import Language, _
from guessbot.wording.layout import (
    escaped,
    isolated,
    lines,
    names,
    paragraphs,
    span_text,
    told_apart,
)

MARKS = {Aim.BEST: "🟩", Aim.NEAR: "🟡", Aim.FAR: "🔺"}
PLACES_SHOWN, OTHERS_ROOM, WINNERS_ROOM = 10, 400, 200


@app_commands.command(description=_("Today's puzzle: one game a day, each with a new twist"))
@dispatched
async def daily(call: InteractionCall) -> Card:
    return await play(call, open_today)


@on(actions.Daily)
async def press_daily(call: Call, _press: actions.Daily) -> Card:
    return await play_anew(call, open_today)


@on(actions.Tip)
async def daily_tip(call: Call, press: actions.Tip) -> Card:
    return tip(call.say, press.day)


@on(actions.Share)
async def share(call: Call, press: actions.Share) -> Reply:
    """It posts once. What nobody else gets to see does not count."""
    game = await call.read(playing.reviewable, press.game)
    card = shared(call.say, call.actor.name, game)
    if not (isinstance(call, InteractionCall) and can_be_seen(call)):
        return card
    await call.write(claim_share, game)
    return await delivery.share(call, card, lambda db: give_share_back(db, game))


def frame(say: Language, turn: Turn, now: float) -> Frame:
    game, day = turn.game, day_of(turn.game.started_at)
    heading = with_twist(say, _heading(say, day), game)
    if not game.over:
        once = say("You can play it once. A new one comes {when}.", when=when(end_of(day)))
        rule = twists.rule(say, puzzle(day).twist) if game.play.moves else None
        note, tip = lines(rule, once) if turn.opened else None, button(say("Tip"), actions.Tip(day))
        return Frame(heading, note, opening_title=say("Today's puzzle"), meanwhile=[tip])
    choices = look_back(say, game)
    if game.play.moves and not game.shared:
        choices = [button(say("Share"), actions.Share(game.id)).primary(), *choices]
    if day < day_of(now):
        return Frame(heading, _streak(say, game), [*choices, _play(say)])
    parts = _streak(say, game), say("Next puzzle {when}.", when=when(end_of(day)))
    return Frame(heading, " · ".join(filter(None, parts)), choices)


def tip(say: Language, day: int) -> Card:
    span, twist = puzzle(day)
    return notice(twists.idea(say, twist, span) or f"💡 {guessing.halving(say, span)}")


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
    task = say("Find your own secret number, from {span}.", span=span_text(say, span))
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
    """By stars, and then by fewer guesses. Those who tie share a place."""
    scores = [(entry.stars, guesses) for entry, guesses in news.yesterday]
    shown, rows = told_apart([entry for entry, _guesses in news.yesterday]), []
    for name, (entry, guesses) in zip(shown[:PLACES_SHOWN], news.yesterday, strict=False):
        if entry.stars:
            count = say.plural("{n} guess", "{n} guesses", guesses)
            place = 1 + scores.index((entry.stars, guesses))
            rows.append(f"`{place}` **{escaped(name)}** {star_row(entry.stars)} · {count}")
    if others := shown[len(rows) :]:
        rows.append(say("Also played: {names}", names=names(say, others, OTHERS_ROOM)))
    return lines(say("**Yesterday**"), *rows) if rows else None


def _heading(say: Language, day: int) -> str:
    return say("Daily puzzle · {date}", date=say.date(datetime.fromtimestamp(day * DAY, UTC)))


def _play(say: Language) -> Button:
    return button(say("Play"), actions.Daily())
