"""/class, and the buttons of a class round."""

import asyncio
import re
from datetime import UTC, datetime

import discord
from discord import app_commands
from sqlalchemy import Connection

from guessbot.chat import outcomes
from guessbot.chat.classes import report, round_cards, student_cards
from guessbot.chat.core import actions, options
from guessbot.chat.core.buttons import on
from guessbot.chat.core.call import Call, Interaction, InteractionCall
from guessbot.chat.core.cards import Card, notice
from guessbot.chat.core.delivery import DEFER_AFTER
from guessbot.chat.core.dispatch import dispatched
from guessbot.chat.core.permissions import check_can_post
from guessbot.engine.plays import Kind
from guessbot.engine.refusals import Refusal
from guessbot.service import events, results, rounds, students
from guessbot.service.actor import Actor
from guessbot.service.refusals import NeedsManageMessages, NoRound
from guessbot.service.results import Results
from guessbot.service.rounds import Plan, RaceInTheWay
from guessbot.storage.connecting import Unavailable
from guessbot.storage.records import Round
from guessbot.wording.language import Language, _
from guessbot.wording.layout import span_text
from guessbot.wording.reading import read_duration, read_number, read_optional

MAX_CHOICES = 25

group = app_commands.Group(
    name="class",
    description=_("Run a round for a whole class"),
    allowed_contexts=options.SERVERS,
    default_permissions=discord.Permissions(manage_messages=True),
)
COMMANDS: options.Commands = (group,)

_ACTIVITIES = {
    Kind.GUESS: _("guess: find secret numbers"),
    Kind.PRACTICE: _("practice: trace the search's table"),
}


def _check_teacher(call: InteractionCall) -> None:
    """Admins decide in Discord who is offered /class, but have no say over a user's install.

    Nothing promises that their choice is enforced once a user's install is named too.
    """
    events.guild_of(call.actor)
    if call.interaction.is_user_integration() and not call.actor.moderator:
        raise NeedsManageMessages


@group.command(description=_("Start a class round in this channel"))
@options.bounds
@app_commands.describe(
    activity=_("What the students do (default: guess)"),
    games=_("Games for each student, 1 to 10 (default: 3)"),
    duration=_("Such as 10m (the default), 2h or 3d, up to 7d"),
    anonymous=_("Show no names in the channel's results"),
)
@app_commands.choices(activity=options.choices(_ACTIVITIES))
@dispatched
async def start(
    call: InteractionCall,
    activity: str = Kind.GUESS.value,
    high: str | None = None,
    low: str | None = None,
    games: str = "3",
    duration: str = "10m",
    anonymous: bool = False,
) -> Card:
    _check_teacher(call)
    bounds = read_optional(low), read_optional(high)
    return await _start(
        call, Plan(Kind(activity), *bounds, read_number(games), read_duration(duration), anonymous)
    )


@on(actions.RoundOverRace)
async def stop_race_and_start(call: InteractionCall, press: actions.RoundOverRace) -> Card:
    plan = Plan(press.activity, press.low, press.high, press.games, press.seconds, press.anonymous)
    return await _start(call, plan, stop_race=press.race)


async def _start(call: InteractionCall, plan: Plan, stop_race: int | None = None) -> Card:
    check_can_post(call)
    started = await call.write(rounds.start, plan, call.server_language.code, stop_race)
    if isinstance(started, RaceInTheWay):
        return round_cards.stop_race_question(call.say, started)
    if stop_race:
        call.bot.boards.refresh(stop_race)
    await call.bot.boards.open(started)
    return round_cards.under_way(call.say, started, call.actor.now)


@group.command(description=_("Add time to the round, or reopen the last one"))
@app_commands.describe(duration=_("How much more time, such as 5m"))
@dispatched
async def extend(call: InteractionCall, duration: str) -> Card:
    _check_teacher(call)
    check_can_post(call)
    before, extended = await call.write(rounds.extend, read_duration(duration))
    if before.over:
        await call.bot.boards.open(extended, before)
    else:
        call.bot.boards.refresh(extended.id)
    return round_cards.under_way(call.say, extended, call.actor.now)


@group.command(description=_("End the round now, and post its results"))
@dispatched
async def end(call: InteractionCall) -> Card:
    _check_teacher(call)
    return await _end(call, None)


@on(actions.EndRound)
async def end_round(call: Call, press: actions.EndRound) -> Card:
    return await _end(call, press.round)


async def _end(call: Call, round_id: int | None) -> Card:
    ended = await call.write(rounds.end, round_id)
    call.bot.boards.refresh(ended.id)
    text = call.say(
        "The round has ended. `/class report` has the details, and `/class extend` reopens it."
    )
    return notice(text)


@group.command(name="report", description=_("See who is stuck or finished, and get spreadsheets"))
@app_commands.describe(round=_("One of this channel's rounds (default: the latest)"))
@dispatched
async def show_report(call: InteractionCall, round: str | None = None) -> list[Card]:
    _check_teacher(call)
    # Discord sends a suggestion's label, and not its value, if the text was touched afterwards.
    named = re.fullmatch(r"#?([0-9]{1,18})( ·.*)?", round.strip()) if round else None
    if round and not named:
        raise NoRound
    return await _report(call, await call.read(results.report, int(named[1]) if named else None))


@on(actions.Report)
async def press_report(call: InteractionCall, press: actions.Report) -> list[Card]:
    def look(db: Connection, actor: Actor) -> Results:
        return results.of_round(db, rounds.taught(db, actor, press.round))

    return await _report(call, await call.read(look))


async def _report(call: InteractionCall, found: Results) -> list[Card]:
    limit = call.interaction.filesize_limit if call.can_attach else None
    return await asyncio.to_thread(report.report, call.say, found, call.actor.now, limit)


@show_report.autocomplete("round")
async def suggest_rounds(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    call = InteractionCall(interaction)
    try:
        _check_teacher(call)
        past = await asyncio.wait_for(call.read(results.past_rounds), DEFER_AFTER)
    except (TimeoutError, Refusal, Unavailable):
        return []
    labels = {str(id): _label(call.say, round) for id, round in past.items()}
    return options.choices({id: label for id, label in labels.items() if typed in label})[
        :MAX_CHOICES
    ]


def _label(say: Language, round: Round) -> str:
    day = datetime.fromtimestamp(round.starts_at, UTC)
    return (
        f"#{round.id} · {day:%Y-%m-%d %H:%M} UTC · {round.activity} · {span_text(say, round.span)}"
    )


@on(actions.Join)
async def join(call: Call, press: actions.Join) -> Card:
    return outcomes.show(call, await call.write(students.join, press.round))


@on(actions.MyResult)
async def my_result(call: Call, press: actions.MyResult) -> Card:
    return student_cards.own_result(call.say, *await call.read(results.own_result, press.round))
