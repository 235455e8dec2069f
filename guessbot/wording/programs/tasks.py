"""Each task in a few lines, the limits on a program, and why one was refused."""

from guessbot.engine.programs import limits, source, tasks
from guessbot.engine.programs.tasks import GOOD_GUESSES, Assignment, ProgramRefusal, Task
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


def explain_refusal(say: Language, refusal: ProgramRefusal) -> str:
    match refusal:
        case tasks.TooManyNumbers():
            return say(
                "A guesser's range takes {most} numbers at most. Pick a smaller one.",
                most=limits.MOST_NUMBERS,
            )
        case tasks.TooFewNumbers():
            return say(
                "The game's range needs {fewest} numbers or more. Pick a bigger one.",
                fewest=tasks.FEWEST_IN_A_GAME,
            )
        case tasks.NotThreeWords():
            return say(
                "Give three different short words, for higher, lower and correct, such as `h l c`."
            )
        case tasks.NoSuchTwist():
            return say("Only a guesser takes a twist, and only `steep` or `loaded`.")
        case tasks.AlreadyRunning():
            return say("I'm still playing your last program. Send this one when that is done.")
        case tasks.QueueFull():
            return say("Too many programs are waiting. Send yours again in a minute.")
        case source.ProgramTooLong():
            return say(
                "That program is too long: I take {most} characters at most.",
                most=limits.MOST_CHARACTERS,
            )
        case source.NoProgram():
            return say("That program is empty.")
        case source.NotText():
            return say("Python can't read that as text. Save it as a `.py` file, in UTF-8.")
        case _:
            raise TypeError(f"No words for {refusal!r}")
