"""The kinds of game side by side, and those that a teacher can set. A kind is a set of rules."""

from enum import StrEnum

from guessbot.engine.guessing import Guessing
from guessbot.engine.practice import Practice
from guessbot.engine.programs.tasks import Task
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


class Activity(StrEnum):
    """Each is named after the kind of game that is played, or the program that is written."""

    GUESS = "guess"
    PRACTICE = "practice"
    QUIZ = "quiz"
    GUESSER = "guesser"
    GAME = "game"

    @property
    def task(self) -> Task | None:
        return next((task for task in Task if task.value == self.value), None)
