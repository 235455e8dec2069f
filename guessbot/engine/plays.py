"""The kinds of game, side by side."""

from enum import StrEnum

from guessbot.engine.guessing import Guessing
from guessbot.engine.practice import Practice
from guessbot.engine.thinking import Thinking

Play = Guessing | Thinking | Practice


class Kind(StrEnum):
    GUESS = "guess"
    SNEAKY = "sneaky"
    THINK = "think"
    LIES = "lies"
    PRACTICE = "practice"


def kind_of(play: Play) -> Kind:
    match play:
        case Guessing():
            return Kind.SNEAKY if play.sneaky else Kind.GUESS
        case Thinking():
            return Kind.LIES if play.may_lie else Kind.THINK
        case Practice():
            return Kind.PRACTICE
