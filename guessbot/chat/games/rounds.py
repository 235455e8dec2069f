"""How a class round is named, on its own cards and on those of the programs handed in to it."""

from guessbot.storage.records import Round
from guessbot.wording.language import Language


def round_name(say: Language, round: Round, *, numbered: bool = True) -> str:
    name = say("Homework") if round.is_homework else say("Class round")
    return f"{name} #{round.number}" if numbered else name


def teacher_sees(say: Language, round: Round) -> str:
    if round.activity.task:
        return say("The teacher will see the name and the code of everyone who joins.")
    return say("The teacher will see the name and the moves of everyone who joins.")
