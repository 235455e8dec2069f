"""Each task in a few lines, the limits on a program, and why one was refused."""

from guessbot.engine.programs import limits
from guessbot.engine.programs.tasks import GOOD_GUESSES, Assignment, Task
from guessbot.wording import twists
from guessbot.wording.language import Language
from guessbot.wording.layout import escaped, lines


def task_name(say: Language, task: Task) -> str:
    match task:
        case Task.GUESSER:
            # Translators: a programming task. The program guesses a number.
            return say("Write a guesser")
        case Task.GAME:
            # Translators: a programming task. The program holds a number for a player to guess.
            return say("Write the game")


def describe_task(say: Language, assignment: Assignment) -> str:
    span = assignment.secrets
    if assignment.task is Task.GUESSER:
        higher, lower, correct = map(escaped, assignment.words)
        return lines(
            say(
                "Your program finds my number, from {low} to {high}.", low=span.low, high=span.high
            ),
            say(
                "It prints a guess and reads my answer: **{higher}** if mine is higher, "
                "**{lower}** if mine is lower, **{correct}** if it's right.",
                higher=higher,
                lower=lower,
                correct=correct,
            ),
            twists.rule(say, assignment.twist),
        )
    return lines(
        say("Your program draws a secret from {low} to {high}.", low=span.low, high=span.high),
        say("It reads guesses, says Too High or Too Low, and ends on the right one."),
        say(
            "Then it tells the count, with one message for 1 guess, another for 2 to {good}, "
            "and a third for more.",
            good=GOOD_GUESSES,
        ),
    )


def describe_limits(say: Language) -> str:
    return say(
        "A program may have {characters} characters. Each game may compute for {milliseconds} ms, "
        "use {megabytes} MB and print {printed} characters. Pauses are skipped.",
        characters=limits.MOST_CHARACTERS,
        milliseconds=limits.MOST_MILLISECONDS,
        megabytes=limits.MOST_MEGABYTES,
        printed=limits.MOST_PRINTED,
    )
