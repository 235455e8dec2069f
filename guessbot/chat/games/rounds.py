"""How a class round is named, on its own cards and on those of the programs handed in to it."""

from typing import NamedTuple

from guessbot.chat.core import actions
from guessbot.chat.core.buttons import Button, button
from guessbot.chat.core.call import Call
from guessbot.storage.records import Entrant, Round
from guessbot.wording.language import Language
from guessbot.wording.layout import escaped, lines, told_apart


def round_name(say: Language, round: Round, *, numbered: bool = True) -> str:
    name = say("Homework") if round.is_homework else say("Class round")
    return f"{name} #{round.number}" if numbered else name


class _Where(NamedTuple):
    name: str
    username: str | None


def round_names(call: Call, rounds: list[Round]) -> list[str]:
    """Two classes may each have a Homework #1, and then its channel tells which."""

    def channel(round: Round) -> str | None:
        guild = call.bot.get_guild(round.guild_id)
        found = guild.get_channel(round.class_id) if guild else None
        return f"#{found.name}" if found else None

    return told_apart([_Where(round_name(call.say, round), channel(round)) for round in rounds])


def teacher_sees(say: Language, round: Round) -> str:
    if round.activity.task:
        return say("The teacher will see the name and the code of everyone who joins.")
    return say("The teacher will see the name and the moves of everyone who joins.")


def write_button(say: Language, round: Round) -> Button:
    task, span = round.activity.task, round.span
    assert task
    return button(
        say("Write"), actions.WriteProgram(task, span.low, span.high, round.twist, round.id)
    ).primary()


def mark_and_note(say: Language, who: Entrant, earned: str | None) -> str:
    """The teacher's mark takes the place of the one that they `earned`."""
    return lines(
        earned if who.mark is None else say("The teacher's mark: **{mark}** of 100", mark=who.mark),
        who.note and say("The teacher's note: {note}", note=escaped(who.note)),
    )
