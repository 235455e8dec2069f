"""A class round's board, its results, and what its teacher is told."""

from collections.abc import Callable
from itertools import groupby

from guessbot.chat.classes import handed_in
from guessbot.chat.classes.debrief import debrief
from guessbot.chat.classes.student_cards import (
    grade_line,
    invitation,
    join_button,
    round_heading,
)
from guessbot.chat.core import actions
from guessbot.chat.core.buttons import Action, Button, button
from guessbot.chat.core.cards import Card, Colour, mention, notice, when
from guessbot.chat.games.rounds import round_name, teacher_sees
from guessbot.engine.plays import Activity
from guessbot.engine.questions import QUESTIONS
from guessbot.engine.twists import usual
from guessbot.service.classes.results import Results
from guessbot.service.classes.rounds import Extension, RaceInTheWay, WhichRound
from guessbot.service.events.boards import Board
from guessbot.storage.records import Round
from guessbot.wording import twists
from guessbot.wording.language import Language, _
from guessbot.wording.layout import lines, names, paragraphs, told_apart
from guessbot.wording.programs.tasks import describe_task

LONG_ROUND = 3600
PODIUM_ROOM = 2400  # Thirty names of 32 characters fit, even if each character needs escaping.
WINNERS_NAMED = 5
ROUNDS_OFFERED = 10
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def board(say: Language, round: Round, shown: Board) -> Card:
    counts = say(
        _("Joined: **{joined}** · Passed: **{finished}**")
        if round.activity.task
        else _("Joined: **{joined}** · Finished: **{finished}**"),
        joined=shown.joined,
        finished=shown.finished,
    )
    if round.over:
        title = say("The class round is over.")
        return Card(title, counts, heading=round_heading(say, round), colour=Colour.QUIET)
    ends = lines(say("Ends {when}.", when=when(round.deadline)), counts)
    return Card(
        invitation(say, round),
        paragraphs(_task(say, round), ends),
        [join_button(say, round), button(say("My result"), actions.MyResult(round.id))],
        heading=round_heading(say, round),
        footer=teacher_sees(say, round),
    )


def _task(say: Language, round: Round) -> str:
    match round.activity:
        case Activity.GUESSER | Activity.GAME:
            assert round.assignment
            return describe_task(say, round.assignment)
        case Activity.GUESS:
            task = say.plural(
                "Find {n} secret number of your own. Good guesses win; speed and luck don't count.",
                "Find {n} secret numbers of your own. "
                "Good guesses win; speed and luck don't count.",
                round.games,
            )
            return lines(task, twists.rule(say, usual(round.twist)))
        case Activity.PRACTICE:
            return say.plural(
                "Trace {n} search, row by row. Most rows right first time wins.",
                "Trace {n} searches, row by row. Most rows right first time wins.",
                round.games,
            )
        case Activity.QUIZ:
            count = QUESTIONS * round.games
            return say("Answer {count} questions, with one try at each.", count=count)


def result(say: Language, results: Results) -> Card:
    round = results.round
    return Card(
        say("Results"),
        paragraphs(
            handed_in.count(say, results) if round.activity.task else _podium(say, results),
            debrief(say, results),
        ),
        [
            button(say("My result"), actions.MyResult(round.id)).primary(),
            _report_button(say, round),
        ],
        heading=round_heading(say, round),
        colour=Colour.WON,
    )


def closed(say: Language, round: Round) -> Card:
    return Card(say("See further down"), "", [], round_heading(say, round), colour=Colour.QUIET)


def _podium(say: Language, results: Results) -> str:
    podium = results.podium
    if not podium:
        return say("No medals this time.")
    everyone = [student.who for student in results.students]
    entries, shown = [], dict(zip(everyone, told_apart(everyone), strict=True))
    for place, tied in groupby(podium, key=lambda student: student.place or 0):
        students = list(tied)
        if results.round.anonymous or (place == 1 and len(students) > WINNERS_NAMED):
            who = say.plural("{n} student", "{n} students", len(students))
        else:
            room = PODIUM_ROOM * len(students) // len(podium)
            who = names(say, [shown[s.who] for s in students], max(room, 70))
        in_time = (s for s in students if not s.worked_after(results.round))
        as_placed = next((s for s in in_time if s.who.mark is None), None)
        mark = grade_line(say, results.round, as_placed.grade) if as_placed else None
        entries.append(lines(f"{MEDALS[place]} **{who}**", mark))
    return lines(*entries)


def under_way(say: Language, round: Round, now: float) -> Card:
    """For the teacher, on starting or extending."""
    long_lesson = say(
        "That's a long round: the bot must stay on, and the round holds this channel. "
        "With `homework:True` the channel stays free."
    )
    text = lines(
        f"**{round_name(say, round)}**",
        say(
            "The round is open and ends {when}. Students press **Join** on the board. "
            "`/class extend round:{nth}` adds time.",
            when=when(round.deadline),
            nth=str(round.number),
        ),
        long_lesson if round.holds_channel and round.deadline - now > LONG_ROUND else None,
    )
    return notice(text, _report_button(say, round), end_button(say, round), in_place=True)


def ended(say: Language, round: Round) -> Card:
    text = say(
        "The round has ended. `/class extend round:{nth}` reopens it.", nth=str(round.number)
    )
    return notice(lines(f"**{round_name(say, round)}**", text), _report_button(say, round))


def removed(say: Language, round: Round, student_id: int) -> Card:
    text = say(
        "{student} is out of {round}. `/class extend round:{nth} student:` lets them start afresh.",
        student=mention(student_id),
        round=round_name(say, round),
        nth=str(round.number),
    )
    return notice(text, in_place=True)


def which_round(say: Language, asked: WhichRound, action: Callable[[int], Action]) -> Card:
    rounds = asked.rounds[:ROUNDS_OFFERED]
    listed = (f"{round_heading(say, round)} · {ending(say, round)}" for round in rounds)
    choices = (button(f"#{round.number}", action(round.id)) for round in rounds)
    older = say("For an older one, give `round`.") if len(asked.rounds) > len(rounds) else None
    return notice(lines(say("**Which round?**"), *listed, older), *choices)


def ending(say: Language, round: Round) -> str:
    if round.ended_at is None:
        return say("Ends {when}.", when=when(round.deadline))
    return say("The round ended {when}.", when=when(round.ended_at))


def extension(say: Language, given: Extension) -> Card:
    text = say(
        "{student} can play {round} until {when}, and finds it in `/help` until it is done.",
        student=mention(given.student_id),
        round=round_name(say, given.round),
        when=f"<t:{int(given.ends_at)}:f>",
    )
    return notice(text, in_place=True)


def stop_race_question(say: Language, blocked: RaceInTheWay) -> Card:
    plan, span = blocked.plan, blocked.span
    action = actions.RoundOverRace(
        blocked.race.id,
        plan.activity,
        span.low,
        span.high,
        plan.games,
        plan.seconds,
        plan.anonymous,
        plan.twist,
    )
    return notice(
        say("A race is running here. Stop it and start your round?"),
        button(say("Stop the race"), action).danger(),
        button(say("Cancel"), actions.Cancel()),
        in_place=True,
    )


def end_button(say: Language, round: Round) -> Button:
    return button(say("End round"), actions.EndRound(round.id)).danger()


def _report_button(say: Language, round: Round) -> Button:
    return button(say("Teacher's report"), actions.Report(round.id))
