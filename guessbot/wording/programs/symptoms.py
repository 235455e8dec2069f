"""The words for each symptom. A hint is a question, and never the mended line."""

from typing import NamedTuple

from guessbot.engine.bugs import Symptom
from guessbot.wording.language import _


class Wording(NamedTuple):
    label: str  # For a teacher's list.
    sentence: str
    hint: str | None = None
    numbers: tuple[str, ...] = ()  # What the sentence calls the findings' numbers.


_OTHER_LANGUAGE = _("This looks like {name}. I only run Python, so send it in Python.")
WORDINGS = {
    Symptom.SYNTAX_ERROR: Wording(
        _("syntax error"),
        _("Python can't read it."),
        _("On that line and the one before, are the brackets, quotes, colon and indent all there?"),
    ),
    Symptom.CRASH: Wording(
        _("crashes"),
        _("It crashed."),
        _("Is each name on that line spelt right? Does it mix text and numbers? Try `int()`."),
    ),
    Symptom.NO_IMPORT: Wording(
        _("an import is missing"),
        _("It crashed."),
        _("Is `import random` at the top, and do you write `random.randint` in full?"),
    ),
    Symptom.CAPITAL: Wording(
        _("a stray capital"),
        _("Python doesn't know a word in it."),
        _("Is a capital letter wrong on that line? Python wants `print` and `if`, but `True`."),
    ),
    Symptom.IS_FOR_EQUALS: Wording(
        _("`is` on a text"),
        _("In Python, `is` doesn't tell whether two texts are the same."),
        _("Which sign asks whether two values are equal?"),
    ),
    Symptom.ENDLESS_LOOP: Wording(
        _("endless loop"),
        _("It ran for {milliseconds} ms and asked nothing, so I stopped it."),
        _("What changes inside your loop, so that it can end?"),
    ),
    Symptom.ENDLESS_PRINTING: Wording(
        _("endless printing"),
        _("It printed {printed} characters and asked nothing, so I stopped it."),
        _("Does your loop read a new answer each time round?"),
    ),
    Symptom.TOO_MUCH_MEMORY: Wording(
        _("too much memory"),
        _("It needed more than {megabytes} MB of memory, so I stopped it."),
        _("Does a list, a text or a number keep growing?"),
    ),
    Symptom.NO_END: Wording(
        _("asks again after the right guess"),
        _("It asked again after the right guess."),
        _("What makes your loop stop when the guess is right?"),
    ),
    Symptom.REPEATS: Wording(
        _("repeats a guess"),
        _("It asked {guess} again and again."),
        _("Follow your variables, row by row. Which one should have changed, and by how much?"),
        ("guess",),
    ),
    Symptom.RULED_OUT: Wording(
        _("guesses what is ruled out"),
        _("It kept guessing numbers that were ruled out, such as {guess}."),
        _("Does it remember both ends of what is still possible?"),
        ("guess",),
    ),
    Symptom.ASKS_ONCE: Wording(
        _("guesses only once"),
        _("I answered its first guess, and it ended without asking again."),
        _("What makes it go back and ask again? Could it have taken my answer for correct?"),
    ),
    Symptom.STOPS_SHORT: Wording(
        _("stops too soon"),
        _("It stopped without finding the number."),
        _("When just one number is left, does it still ask? Can it step over one?"),
    ),
    Symptom.FRACTION: Wording(
        _("guesses a fraction"),
        _("It guessed a number that isn't whole."),
        _("What does your way of dividing give for an odd number?"),
    ),
    Symptom.WRONG_WAY: Wording(
        _("goes the wrong way"),
        _("After my answer, it guessed the wrong way."),
        _("Which end of the range should that answer move? Does your `if` catch the right answer?"),
    ),
    Symptom.OUT_OF_GUESSES: Wording(
        _("runs out of guesses"),
        _("It used all {most_tries} guesses that a game allows."),
        _("Which guess would rule out the most numbers, whatever I answer?"),
    ),
    Symptom.SLOW: Wording(
        _("too slow"),
        _("It takes more tries than it needs."),
        _("Which guess leaves the least work on average? With a twist, it isn't the middle."),
    ),
    Symptom.WRONG_RANGE: Wording(
        _("draws from another range"),
        _("It draws from {low} to {high}, not from {right_low} to {right_high}."),
        _("Can the function that draws your secret give both of its ends?"),
        ("low", "high", "right_low", "right_high"),
    ),
    Symptom.SAME_HINT: Wording(
        _("same hint both ways"),
        _("I guessed {guess}, and it didn't tell me which way to go."),
        _("What does it print for a guess that is too high? And for one that is too low?"),
        ("guess",),
    ),
    Symptom.SWAPPED_HINTS: Wording(
        _("wrong hint"),
        _("Its hint for {guess} is wrong."),
        _("What is printed when the guess is bigger than the secret? Smaller? The same?"),
        ("guess",),
    ),
    Symptom.SECRET_CHANGES: Wording(
        _("changes its secret"),
        _("It drew a new secret in the middle of the game."),
        _("How many times does the line that draws the secret run?"),
    ),
    Symptom.NEVER_ASKS: Wording(
        _("ends before the first guess"),
        _("It ended before I had made a guess."),
        _("What value does your guess start with? Could the secret be that number?"),
    ),
    Symptom.ENDS_EARLY: Wording(
        _("ends on a wrong guess"),
        _("It ended after {guess}, which was a wrong guess."),
        _("Does a loop ask again after a wrong guess? What should be the only way out of it?"),
        ("guess",),
    ),
    Symptom.NO_COUNT: Wording(
        _("doesn't tell the count"),
        _("I won on guess {count}, and it didn't tell me that count."),
        _("What goes up by one with each guess, and where is it printed?"),
        ("count",),
    ),
    Symptom.WRONG_COUNT: Wording(
        _("count is off by one"),
        _("I won on guess {count}, but it counted {said}."),
        _("Where does your count start? Is the last, right guess counted?"),
        ("count", "said"),
    ),
    Symptom.WRONG_MESSAGE: Wording(
        _("wrong message for a count"),
        _("Its message for a win on guess {count} is missing, or is meant for another count."),
        _("Which of your three messages does each count reach? Try 1, 2, 5 and 6."),
        ("count",),
    ),
    Symptom.SILENT: Wording(
        _("prints nothing yet"),
        _("**Next step:** make it `print` something. If your code is in a function, call it."),
    ),
    Symptom.NO_QUESTION: Wording(
        _("asks nothing yet"),
        _("**Next step:** make it ask with `input()`, so that I can play the other side."),
    ),
    Symptom.NO_GUESS: Wording(
        _("makes no guess yet"),
        _("**Next step:** print a guess, such as 50, before it reads my answer."),
    ),
    Symptom.NO_DRAW: Wording(
        _("no secret from randint"),
        _("**Next step:** draw its secret with `random.randint`, so that I can test it."),
    ),
    Symptom.NO_HINTS: Wording(
        _("gives no hint yet"),
        _("**Next step:** compare the guess with the secret, and say Too High or Too Low."),
    ),
    Symptom.NOT_FOLLOWED: Wording(
        _("couldn't be followed"), _("I couldn't follow its questions. Play it yourself to see.")
    ),
    Symptom.UNKNOWN_WORDS: Wording(
        _("its words weren't found"),
        _("I couldn't work out what to type for higher, lower and correct."),
    ),
    Symptom.OTHER_RANGE: Wording(
        _("made for another range"),
        _("It seems to be made for {low} to {high}. Make it 1 to 100, and I can test it."),
        numbers=("low", "high"),
    ),
    Symptom.JAVASCRIPT: Wording("JavaScript", _OTHER_LANGUAGE),
    Symptom.JAVA: Wording("Java", _OTHER_LANGUAGE),
    Symptom.C_SHARP: Wording("C#", _OTHER_LANGUAGE),
    Symptom.C: Wording("C/C++", _OTHER_LANGUAGE),
    Symptom.NOTEBOOK: Wording(
        _("a notebook"),
        _("This looks like a notebook. Copy the code out of its cells, and send that."),
    ),
    Symptom.RICH_TEXT: Wording(
        _("rich text"),
        _("This looks like rich text. Save it as plain text, or paste the code itself."),
    ),
    Symptom.SHELL: Wording(
        _("a paste from the shell"),
        _("This looks like Python's `>>>` shell. Send only your own lines, without the arrows."),
    ),
    Symptom.UNSUPPORTED: Wording(
        _("needs what the sandbox lacks"),
        _("It uses something that my small Python lacks. Write this part another way."),
    ),
    Symptom.NO_BRACKETS: Wording(
        _("a method without brackets"),
        _("A method needs its brackets, as in `reply.lower()`."),
    ),
    Symptom.OUT_OF_TIME: Wording(
        _("took too long"),
        _("Its games took over {seconds} seconds. Send it again, or let it do less in each."),
    ),
    Symptom.SANDBOX_STOPPED: Wording(
        _("the sandbox stopped"),
        _("My Python stopped before it was done. Send the program again."),
    ),
    Symptom.NO_SANDBOX: Wording(
        _("the sandbox didn't start"), _("My Python won't start. Please tell whoever hosts me.")
    ),
    Symptom.JUDGE_FAILED: Wording(
        _("the bot's own fault"), _("Something went wrong on my side while I tested it.")
    ),
}
