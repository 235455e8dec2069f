"""The kinds of game, side by side. A kind is a set of rules."""

from enum import StrEnum

from guessbot.engine.guessing import Guessing
from guessbot.engine.practice import Practice
from guessbot.engine.quiz import Quiz
from guessbot.engine.thinking import Thinking
from guessbot.engine.twists import PLAIN, Twist

Play = Guessing | Thinking | Practice | Quiz


class Kind(StrEnum):
    GUESS = "guess"
    SNEAKY = "sneaky"
    THINK = "think"
    LIES = "lies"
    PRACTICE = "practice"
    QUIZ = "quiz"


def twist_of(play: Play) -> Twist:
    return play.twist if isinstance(play, Guessing) else PLAIN
