"""/class, and the teacher's buttons."""

from functools import partial

import discord
from discord import app_commands

from guessbot.chat.classes import round_cards, visits
from guessbot.chat.classes.choosing import or_which, read_round, suggest_rounds
from guessbot.chat.classes.gradebook import gradebook as gradebook_card
from guessbot.chat.classes.report import report
from guessbot.chat.core import actions, options
from guessbot.chat.core.call import Call, InteractionCall
from guessbot.chat.core.cards import Card
from guessbot.chat.core.delivery import Reply
from guessbot.chat.core.dispatch import dispatched, on
from guessbot.chat.core.guards import check_could_type, check_programs_are_on
from guessbot.chat.core.permissions import check_can_post
from guessbot.engine.plays import Activity
from guessbot.engine.twists import TwistKind
from guessbot.service.classes import gradebook, results, rounds
from guessbot.service.classes.rounds import Extension, Named, Plan, RaceInTheWay
from guessbot.wording.durations import read_duration
from guessbot.wording.language import _
from guessbot.wording.reading import read_number, read_optional

group = app_commands.Group(
    name="class",
    description=_("Run a round for a whole class"),
    allowed_contexts=options.SERVERS,
    default_permissions=discord.Permissions(manage_messages=True),
)

_ROUND = _("One of this channel's rounds (default: the lesson that is on)")
_ACTIVITIES = {
    Activity.GUESS: _("guess: find secret numbers"),
    Activity.PRACTICE: _("practice: trace the search's table"),
    Activity.QUIZ: _("quiz: six exam-style questions"),
    Activity.GUESSER: _("guesser: write a program that finds a number"),
    Activity.GAME: _("game: write the guessing game"),
}


@group.command(description=_("Start a class round in this channel, or set homework"))
@options.bounds
@app_commands.describe(
    activity=_("What the students do (default: guess)"),
    games=_("Games for each student, 1 to 10 (default: 3, or 1 quiz)"),
    duration=_("Up to 7d (default: 10m, 20m for a program, 3d for homework)"),
    anonymous=_("Show no names in the channel's results"),
    homework=_("The channel stays free for other games"),
    twist=_("One rule changed"),
)
@app_commands.choices(activity=options.choices(_ACTIVITIES), twist=options.TWISTS)
@dispatched
async def start(
    call: InteractionCall,
    activity: str = Activity.GUESS.value,
    high: options.Text | None = None,
    low: options.Text | None = None,
    games: options.Text | None = None,
    duration: options.Text | None = None,
    anonymous: bool = False,
    homework: bool = False,
    twist: str = TwistKind.PLAIN.value,
) -> Card:
    chosen = Activity(activity)
    in_class = rounds.PROGRAM_SECONDS if chosen.task else rounds.LESSON_SECONDS
    usual_seconds = rounds.HOMEWORK_SECONDS if homework else in_class
    plan = Plan(
        activity=chosen,
        low=read_optional(low),
        high=read_optional(high),
        games=read_number(games) if games else 1 if chosen.task or chosen is Activity.QUIZ else 3,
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
    if plan.activity.task:
        check_programs_are_on(call)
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
    round=_ROUND,
    student=_("Give the time to this student alone"),
)
@dispatched
async def extend(
    call: InteractionCall,
    duration: options.Text | None = None,
    round: options.Text | None = None,
    student: discord.User | None = None,
) -> Reply:
    seconds, whose = read_duration(duration) if duration else None, student.id if student else None
    action = partial(actions.ExtendRound, seconds=seconds, student=whose)
    return await or_which(call, _extend(call, read_round(round), seconds, whose), action)


@on(actions.ExtendRound)
async def extend_round(call: InteractionCall, press: actions.ExtendRound) -> Card:
    return await _extend(call, Named(id=press.round), press.seconds, press.student)


async def _extend(
    call: InteractionCall, named: Named, seconds: int | None, whose: int | None
) -> Card:
    check_can_post(call)
    done = await call.write(rounds.extend, seconds, named, whose)
    if isinstance(done, Extension):
        return round_cards.extension(call.say, done)
    if done.before.over:
        await call.bot.boards.open(done.after, done.before)
    else:
        call.bot.boards.refresh(done.after.id)
    return round_cards.under_way(call.say, done.after, call.actor.now)


@group.command(description=_("End the round now, and post its results"))
@app_commands.describe(round=_ROUND)
@dispatched
async def end(call: InteractionCall, round: options.Text | None = None) -> Reply:
    return await or_which(call, _end(call, read_round(round)), actions.EndRound)


@on(actions.EndRound)
async def end_round(call: Call, press: actions.EndRound) -> Card:
    return await _end(call, Named(id=press.round))


async def _end(call: Call, named: Named) -> Card:
    ended = await call.write(rounds.end, named)
    call.bot.boards.refresh(ended.id)
    return round_cards.ended(call.say, ended)


@group.command(description=_("Take a student out of a round, and keep them out"))
@app_commands.describe(
    student=_("Their games in the round are erased"),
    round=_ROUND,
)
@dispatched
async def remove(
    call: InteractionCall, student: discord.User, round: options.Text | None = None
) -> Reply:
    action = partial(actions.RemoveStudent, student=student.id)
    return await or_which(call, _remove(call, read_round(round), student.id), action)


@on(actions.RemoveStudent)
async def remove_student(call: Call, press: actions.RemoveStudent) -> Card:
    return await _remove(call, Named(id=press.round), press.student)


async def _remove(call: Call, named: Named, student_id: int) -> Card:
    left = await call.write(rounds.remove, student_id, named)
    call.bot.boards.refresh(left.id)
    return round_cards.removed(call.say, left, student_id)


@group.command(name="report", description=_("See who is stuck or finished, and get spreadsheets"))
@app_commands.describe(round=_ROUND, student=_("See this student's work, and mark it"))
@dispatched
async def show_report(
    call: InteractionCall, round: options.Text | None = None, student: discord.User | None = None
) -> Reply:
    named = read_round(round)
    if student:
        action = partial(actions.Visit, student=student.id)
        return await or_which(call, visits.show(call, named, student.id), action)
    work = call.heavy_read(partial(report, call), results.report, named)
    return await or_which(call, work, actions.Report)


@on(actions.Report)
async def press_report(call: InteractionCall, press: actions.Report) -> list[Card]:
    await call.read(rounds.choose, named := Named(id=press.round))
    await check_could_type(call, group.name)
    return await call.heavy_read(partial(report, call), results.report, named)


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
