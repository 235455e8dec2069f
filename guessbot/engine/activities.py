"""What a teacher can set a class."""

from enum import StrEnum

from guessbot.engine.programs.tasks import Task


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
