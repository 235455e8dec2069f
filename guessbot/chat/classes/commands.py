"""/class, and the teacher's buttons."""

from functools import partial

import discord
from discord import app_commands

from guessbot.chat.classes import round_cards, student_cards
from guessbot.chat.classes.choosing import read_round, suggest_rounds
from guessbot.chat.classes.gradebook import gradebook as gradebook_card
from guessbot.chat.classes.report import report
from guessbot.chat.core import actions, options
from guessbot.chat.core.call import Call, InteractionCall
from guessbot.chat.core.cards import Card, mention, notice
from guessbot.chat.core.dispatch import dispatched
from guessbot.chat.core.permissions import check_can_post
from guessbot.chat.core.router import on
from guessbot.engine.plays import Kind
from guessbot.engine.twists import TwistKind
from guessbot.service.classes import gradebook, results, rounds
from guessbot.service.classes.rounds import Extended, Extension, Plan, RaceInTheWay, WhichRound
from guessbot.storage.records import Round
from guessbot.wording.durations import read_duration
from guessbot.wording.language import _
from guessbot.wording.layout import lines
from guessbot.wording.reading import read_number, read_optional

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
    Kind.QUIZ: _("quiz: six exam-style questions"),
}


@group.command(description=_("Start a class round in this channel, or set homework"))
@options.bounds
@app_commands.describe(
    activity=_("What the students do (default: guess)"),
    games=_("Games for each student, 1 to 10 (default: 3, or 1 quiz)"),
    duration=_("Such as 10m or 2h, up to 7d (default: 10m, or 3d for homework)"),
    anonymous=_("Show no names in the channel's results"),
    homework=_("Played by its buttons, so the channel stays free"),
    twist=_("One rule changed"),
)
@app_commands.choices(activity=options.choices(_ACTIVITIES), twist=options.TWISTS)
@dispatched
async def start(
    call: InteractionCall,
    activity: str = Kind.GUESS.value,
    high: options.Text | None = None,
    low: options.Text | None = None,
    games: options.Text | None = None,
    duration: options.Text | None = None,
    anonymous: bool = False,
    homework: bool = False,
    twist: str = TwistKind.PLAIN.value,
) -> Card:
    usual_seconds = rounds.HOMEWORK_SECONDS if homework else rounds.LESSON_SECONDS
    plan = Plan(
        activity=Kind(activity),
        low=read_optional(low),
        high=read_optional(high),
        games=read_number(games) if games else 1 if activity == Kind.QUIZ else 3,
        seconds=read_duration(duration) if duration else usual_seconds,
        anonymous=anonymous,
        twist=TwistKind(twist),
        homework=homework,
    )
    return await _start(call, plan)


@on(actions.RoundOverRace)
async def stop_race_and_start(call: InteractionCall, press: actions.RoundOverRace) -> Card:
    asked = press.activity, press.low, press.high, press.games, press.seconds, press.anonymous
    return await _start(call, Plan(*asked, press.twist), stop_race=press.race)


async def _start(call: InteractionCall, plan: Plan, stop_race: int | None = None) -> Card:
    check_can_post(call)
    started = await call.write(rounds.start, plan, call.server_language.code, stop_race)
    if isinstance(started, RaceInTheWay):
        return round_cards.stop_race_question(call.say, started)
    if stop_race:
        call.bot.boards.refresh(stop_race)
    await call.bot.boards.open(started)
    return round_cards.under_way(call.say, started, call.actor.now)


@group.command(description=_("Add time to a round or reopen it, for all or for one student"))
@app_commands.describe(
    duration=_("How much more time (default: 5m, or 1d for homework or one student)"),
    round=_("One of this channel's rounds (default: the latest lesson)"),
    student=_("Give the time to this student alone"),
)
@dispatched
async def extend(
    call: InteractionCall,
    duration: options.Text | None = None,
    round: options.Text | None = None,
    student: discord.User | None = None,
) -> Card:
    check_can_post(call)
    seconds, student_id = (
        read_duration(duration) if duration else None,
        student.id if student else None,
    )
    done = await call.write(rounds.extend, seconds, read_round(round), student_id)
    return await _extended(call, done, seconds, student_id)


@on(actions.ExtendRound)
async def extend_round(call: InteractionCall, press: actions.ExtendRound) -> Card:
    check_can_post(call)
    done = await call.write(rounds.extend_by_button, press.seconds, press.round, press.student)
    return await _extended(call, done, press.seconds, press.student)


async def _extended(
    call: Call, done: Extended | Extension | WhichRound, seconds: int | None, student: int | None
) -> Card:
    match done:
        case WhichRound():
            action = partial(actions.ExtendRound, seconds=seconds, student=student)
            return round_cards.which_round(call.say, done, action)
        case Extension():
            return round_cards.extension(call.say, done)
        case Extended(before, after):
            if before.over:
                await call.bot.boards.open(after, before)
            else:
                call.bot.boards.refresh(after.id)
            return round_cards.under_way(call.say, after, call.actor.now)


@group.command(description=_("End the round now, and post its results"))
@app_commands.describe(round=_("One of this channel's rounds (default: the latest lesson)"))
@dispatched
async def end(call: InteractionCall, round: options.Text | None = None) -> Card:
    return _ended(call, await call.write(rounds.end, read_round(round)))


@on(actions.EndRound)
async def end_round(call: Call, press: actions.EndRound) -> Card:
    return _ended(call, await call.write(rounds.end_by_button, press.round))


def _ended(call: Call, ended: Round | WhichRound) -> Card:
    if isinstance(ended, WhichRound):
        return round_cards.which_round(call.say, ended, actions.EndRound)
    call.bot.boards.refresh(ended.id)
    text = call.say(
        "The round has ended. `/class report` has the details, and `{extend}` reopens it.",
        extend=f"/class extend round:{ended.nth}",
    )
    return notice(lines(f"**{student_cards.round_name(call.say, ended)}**", text))


@group.command(description=_("Take a student out of a round, and keep them out"))
@app_commands.describe(
    student=_("Their games in the round are erased"),
    round=_("One of this channel's rounds (default: the latest)"),
)
@dispatched
async def remove(
    call: InteractionCall, student: discord.User, round: options.Text | None = None
) -> Card:
    left = await call.write(rounds.remove, student.id, read_round(round))
    text = call.say(
        "{student} is out of {round}. `/class extend student:` would let them start afresh.",
        student=mention(student.id),
        round=student_cards.round_name(call.say, left),
    )
    return notice(text)


@group.command(name="report", description=_("See who is stuck or finished, and get spreadsheets"))
@app_commands.describe(round=_("One of this channel's rounds (default: the latest)"))
@dispatched
async def show_report(call: InteractionCall, round: options.Text | None = None) -> list[Card]:
    return await call.heavy_read(partial(report, call), results.report, read_round(round))


@on(actions.Report)
async def press_report(call: InteractionCall, press: actions.Report) -> list[Card]:
    return await call.heavy_read(partial(report, call), results.report_by_button, press.round)


@group.command(
    name="gradebook", description=_("Everyone's marks in all rounds here, as a workbook")
)
@dispatched
async def show_gradebook(call: InteractionCall) -> Card:
    return await call.heavy_read(partial(gradebook_card, call), gradebook.of_channel)


extend.autocomplete("round")(suggest_rounds)
end.autocomplete("round")(suggest_rounds)
remove.autocomplete("round")(suggest_rounds)
show_report.autocomplete("round")(suggest_rounds)
