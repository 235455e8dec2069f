"""Each task in a few lines, and as steps for an empty form."""

from dataclasses import asdict

from guessbot.engine.programs.tasks import GOOD_GUESSES, Assignment, Task, Words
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
    ends = asdict(assignment.secrets)
    if assignment.task is Task.GUESSER:
        higher, lower, correct = map(escaped, assignment.words or Words())
        return lines(
            say("Your Python program finds my number, from {low} to {high}.", **ends),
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
        say("Your Python program draws a secret from {low} to {high}.", **ends)
        if assignment.span
        else say(
            "Your Python program draws a secret from {low} to {high}, or a range of your own.",
            **ends,
        ),
        say("It reads guesses, says Too High or Too Low, and ends on the right one."),
        say(
            "Then it tells the count, with one message for 1 guess, another for 2 to {good}, "
            "and a third for more.",
            good=GOOD_GUESSES,
        ),
    )


def template(say: Language, task: Task) -> str:
    """It leaves the method to the student."""
    steps = (
        say(
            "Print a guess\nRead my answer with input()\nUse it to make a better guess\n"
            "Repeat, until I say correct"
        )
        if task is Task.GUESSER
        else say(
            "Draw a secret number\nRead a guess with input()\nSay Too High or Too Low\n"
            "Repeat, until it is right\nTell the count of guesses\nGive one of three messages"
        )
    )
    return "".join(f"# {nth}. {step}\n\n" for nth, step in enumerate(steps.splitlines(), 1))
