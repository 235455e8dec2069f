"""How a class round is named, on its own cards and on those of the programs handed in to it."""

from guessbot.chat.core import actions
from guessbot.chat.core.buttons import Button, button
from guessbot.storage.records import Entrant, Round
from guessbot.wording.language import Language
from guessbot.wording.layout import escaped, lines


def round_name(say: Language, round: Round, *, numbered: bool = True) -> str:
    name = say("Homework") if round.is_homework else say("Class round")
    return f"{name} #{round.number}" if numbered else name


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


def teachers_word(say: Language, who: Entrant) -> str:
    return lines(
        None if who.mark is None else say("The teacher's mark: **{mark}** of 100", mark=who.mark),
        who.note and say("The teacher's note: {note}", note=escaped(who.note)),
    )
