"""A class round's board, its results, and what its teacher is told."""

from collections import Counter
from fractions import Fraction
from itertools import groupby

from guessbot.chat.classes.student_cards import (
    TEACHER_SEES,
    grade_line,
    join_button,
    round_heading,
    waste_note,
)
from guessbot.chat.core import actions
from guessbot.chat.core.buttons import Button, button
from guessbot.chat.core.cards import Card, Colour, notice, when
from guessbot.engine.plays import Kind
from guessbot.engine.skill import best_guesses
from guessbot.service.boards import Board
from guessbot.service.results import Results
from guessbot.service.rounds import RaceInTheWay
from guessbot.storage.records import Round
from guessbot.wording.histograms import beside_perfect_play
from guessbot.wording.language import Language
from guessbot.wording.layout import lines, names, paragraphs, span_text
from guessbot.wording.practice import SLIPS

LONG_ROUND = 3600
PODIUM_ROOM = 2400  # Thirty names of 32 characters fit, even if each character needs escaping.
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def board(say: Language, round: Round, shown: Board) -> Card:
    counts = say(
        "Joined: **{joined}** · Finished: **{finished}**",
        joined=shown.joined,
        finished=shown.finished,
    )
    if round.over:
        title = say("The class round is over.")
        return Card(title, counts, heading=round_heading(say, round), colour=Colour.QUIET)
    if round.activity is Kind.PRACTICE:
        task = say.plural(
            "Trace {n} search, row by row. Fewest slips wins; speed doesn't count.",
            "Trace {n} searches, row by row. Fewest slips wins; speed doesn't count.",
            round.games,
        )
    else:
        task = say.plural(
            "Find {n} secret number of your own. Good guesses win; speed and luck don't count.",
            "Find {n} secret numbers of your own. Good guesses win; speed and luck don't count.",
            round.games,
        )
    return Card(
        say("Press Join to play"),
        paragraphs(task, lines(say("Ends {when}.", when=when(round.deadline)), counts)),
        [join_button(say, round)],
        heading=round_heading(say, round),
        footer=say(TEACHER_SEES),
    )


def result(say: Language, results: Results) -> Card:
    round = results.round
    debrief = _common_slips if round.activity is Kind.PRACTICE else _common_guesses
    return Card(
        say("Results"),
        paragraphs(_podium(say, results), debrief(say, results)),
        [
            button(say("My result"), actions.MyResult(round.id)).primary(),
            _report_button(say, round),
        ],
        heading=round_heading(say, round),
        footer=waste_note(say, round),
        colour=Colour.WON,
    )


def _podium(say: Language, results: Results) -> str:
    podium = results.podium
    if not podium:
        return say("Nobody completed a game.")
    entries = []
    for place, tied in groupby(podium, key=lambda student: student.place):
        students = list(tied)
        if results.round.anonymous:
            who = say.plural("{n} student", "{n} students", len(students))
        else:
            room = PODIUM_ROOM * len(students) // len(podium)
            who = names(say, [student.who.name for student in students], max(room, 70))
        entries.append(
            lines(f"{MEDALS[place]} **{who}**", grade_line(say, results.round, students[0].grade))
        )
    return lines(*entries)


def _common_guesses(say: Language, results: Results) -> str | None:
    games, span = results.guessing, results.round.span
    if not games:
        return None
    wins = Counter(len(game.moves) for game in games if game.won)
    openings = Counter(game.moves[0].guess for game in games).most_common(3)
    ruled_out = sum(student.grade.ruled_out for student in results.students)
    guesses = sum(len(game.moves) for game in games)
    facts = lines(
        say(
            "**Favourite openings:** {openings}. The best are {best}.",
            openings=", ".join(f"{say.number(guess)} ({times}×)" for guess, times in openings),
            best=span_text(say, best_guesses(span)),
        ),
        say(
            "**Guesses already ruled out:** {ruled_out} of {guesses} ({share}).",
            ruled_out=ruled_out,
            guesses=guesses,
            share=say.percent(Fraction(ruled_out, guesses)),
        ),
    )
    if not wins:
        return facts
    caption = say("**Games won, beside perfect play**")
    return paragraphs(caption, beside_perfect_play(say, wins, span), facts)


def _common_slips(say: Language, results: Results) -> str:
    slips = results.slips.most_common()
    if not slips:
        return say("Nobody made a slip.")
    return lines(say("**Commonest slips**"), *(f"{n}× {say(SLIPS[slip])}" for slip, n in slips))


def under_way(say: Language, round: Round, now: float) -> Card:
    """For the teacher, on starting or extending."""
    warning = say(
        "That's a long round: the bot must stay on throughout, and the round holds this channel, "
        "so no other round or race can start here."
    )
    text = lines(
        say(
            "The round is open and ends {when}. Students press **Join** on the board. "
            "`/class extend` adds time, and `/class end` ends it early.",
            when=when(round.deadline),
        ),
        warning if round.deadline - now > LONG_ROUND else None,
    )
    return notice(text, _report_button(say, round), end_button(say, round), in_place=True)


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
