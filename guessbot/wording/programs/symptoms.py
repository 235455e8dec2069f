"""The words for each symptom. A hint is a question, and never the mended line."""

from typing import NamedTuple

from guessbot.engine.bugs import Symptom
from guessbot.wording.language import _


class Wording(NamedTuple):
    label: str  # For a teacher's list.
    sentence: str
    hint: str | None = None
    numbers: tuple[str, ...] = ()  # What the sentence calls the findings' numbers.


WORDINGS = {
    Symptom.SYNTAX_ERROR: Wording(
        _("syntax error"),
        _("Python can't read it."),
        _("On that line and the one before, are the brackets, quotes, colon and indent all there?"),
    ),
    Symptom.CRASH: Wording(
        _("crashes"),
        _("It crashed."),
        _("On that line, is each name spelt right? Is each value a number, or is it text?"),
    ),
    Symptom.ENDLESS_LOOP: Wording(
        _("endless loop"),
        _("It ran for {milliseconds} ms and asked nothing, so I stopped it."),
        _("What changes inside your loop, so that it can end?"),
    ),
    Symptom.ENDLESS_PRINTING: Wording(
        _("endless printing"),
        _("It kept printing and asked nothing, so I stopped it."),
        _("Does your loop read a new answer each time round?"),
    ),
    Symptom.TOO_MUCH_MEMORY: Wording(
        _("too much memory"),
        _("It needed more than {megabytes} MB of memory, so I stopped it."),
        _("Does a list, a text or a number keep growing?"),
    ),
    Symptom.SILENT: Wording(
        _("prints nothing"),
        _("It ended without printing or asking anything."),
        _("If your code is in a function, what calls it?"),
    ),
    Symptom.NO_END: Wording(
        _("asks again after the right guess"),
        _("It asked again after the right guess."),
        _("What makes your loop stop when the guess is right?"),
    ),
    Symptom.REPEATS: Wording(
        _("repeats a guess"),
        _("It asked {guess} again and again."),
        _("After a wrong guess, is that number still in the range that you search?"),
        ("guess",),
    ),
    Symptom.RULED_OUT: Wording(
        _("guesses what is ruled out"),
        _("It kept guessing numbers that were ruled out, such as {guess}."),
        _("Does it remember both ends of what is still possible?"),
        ("guess",),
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
        _("When I said that my number was higher, it guessed lower."),
        _("If my number is higher than the guess, which end of the range should move?"),
    ),
    Symptom.OUT_OF_GUESSES: Wording(
        _("runs out of guesses"),
        _("It used all {most_tries} guesses that a game allows."),
        _("Which guess would rule out the most numbers, whatever I answer?"),
    ),
    Symptom.SLOW: Wording(
        _("finds all, slowly"),
        _("It finds every number, but it could be quicker."),
        _("Which guess leaves the least work, whichever way I answer?"),
    ),
    Symptom.WRONG_RANGE: Wording(
        _("draws from another range"),
        _("It draws from {low} to {high}, not from {right_low} to {right_high}."),
        _("Can the function that draws your secret give both of its ends?"),
        ("low", "high", "right_low", "right_high"),
    ),
    Symptom.SAME_HINT: Wording(
        _("same hint both ways"),
        _("What it said to {guess}, it says both to guesses too high and to guesses too low."),
        _("Does it compare the guess with the secret itself, and both as numbers?"),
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
        _("What should be the only thing that ends your loop?"),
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
    Symptom.SAME_VERDICT: Wording(
        _("same verdict for different counts"),
        _("A win on guess {one} and a win on guess {other} got the same message."),
        _("Which of your three messages does each count reach? Try the counts at the edges."),
        ("one", "other"),
    ),
    Symptom.SPLIT_VERDICT: Wording(
        _("verdict changes at the wrong count"),
        _("A win on guess {one} and a win on guess {other} should get the same message."),
        _("Which of your three messages does each count reach? Try the counts at the edges."),
        ("one", "other"),
    ),
    Symptom.NOT_FOLLOWED: Wording(
        _("couldn't be followed"),
        _(
            "I couldn't follow it. Let it ask one question for each guess and nothing else, "
            "with its numbers in digits."
        ),
    ),
    Symptom.UNKNOWN_WORDS: Wording(
        _("didn't act on the answers"),
        _(
            "It didn't act on all my answers: {words}. "
            "Give me its own words for higher, lower and correct, in that order. "
            "Or let it ask once for each guess, and use each answer."
        ),
    ),
    Symptom.OTHER_RANGE: Wording(
        _("made for another range"),
        _("It seems to be made for {low} to {high}. Change its range, or give me that one."),
        numbers=("low", "high"),
    ),
    Symptom.NO_DRAW: Wording(
        _("no secret to choose"),
        _(
            "I couldn't choose its secret. Draw it with `random.randint` or `random.randrange`, "
            "from {fewest} numbers or more."
        ),
    ),
    Symptom.UNSUPPORTED: Wording(
        _("needs what the sandbox lacks"),
        _("It uses something that my small Python lacks. Write this part another way."),
    ),
    Symptom.NO_BRACKETS: Wording(
        _("a method without brackets"),
        _("My small Python takes a method only with its brackets, as in `reply.lower()`."),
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
