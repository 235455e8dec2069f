"""The pages of /learn. Their figures come from the engine, so they cannot drift."""

from collections.abc import Callable
from enum import StrEnum

from guessbot.engine.search import histogram, worst_case
from guessbot.engine.skill import best_guesses
from guessbot.engine.span import DEFAULT_SPAN
from guessbot.engine.twists import BestPlay, TwistKind, usual
from guessbot.wording.language import Language, _
from guessbot.wording.layout import Passage, code_block, lines, paragraphs, span_text, table
from guessbot.wording.quiz import search_in_list
from guessbot.wording.watching import listing


class Topic(StrEnum):
    IDEA = "idea"
    PSEUDOCODE = "pseudocode"
    PYTHON = "python"
    GROWTH = "growth"
    LISTS = "lists"
    TWISTS = "twists"
    USES = "uses"
    QUESTIONS = "questions"


TITLES = {
    Topic.IDEA: _("The idea"),
    Topic.PSEUDOCODE: _("The method in pseudocode"),
    Topic.PYTHON: _("The method in Python"),
    Topic.GROWTH: _("How it grows"),
    Topic.LISTS: _("Searching a sorted list"),
    Topic.TWISTS: _("When not to halve"),
    Topic.USES: _("Where it's used"),
    Topic.QUESTIONS: _("Slips and questions"),
}

# Translators: keep the 15 lines and their indents, and stay within 34 characters a line.
PSEUDOCODE = _("""\
SET low TO 1, high TO 100
WHILE low is not above high
    SET mid TO middle, round down
    ASK about mid
    IF the reply is "higher"
        SET low TO mid + 1
    ELSE IF it is "lower"
        SET high TO mid - 1
    ELSE IF it is "correct"
        SAY mid
        STOP repeating
    ELSE
        SAY what to type
IF low is above high
    SAY "inconsistent\"""")


def lesson(say: Language, topic: Topic) -> Passage:
    return Passage(say(TITLES[topic]), _PAGES[topic](say))


def _idea(say: Language) -> str:
    best = best_guesses(DEFAULT_SPAN)
    return paragraphs(
        say(
            "Keep two numbers in mind: **low** and **high**, the ends of what is still possible. "
            "Ask about the **middle**. Whatever the answer, half of the numbers drop out. Repeat "
            "until you hit it. That is **binary search**."
        ),
        say(
            "For 1 to 100, open with **50**. Higher? Then 51 to 100 is left, so try **75**. "
            "Lower? Then 1 to 49 is left, so try **25**."
        ),
        say(
            "Must it be 50? No: every number from **{first} to {last}** opens equally well. Six "
            "more guesses can search up to 63 numbers, and each of those openings leaves at most "
            "63 on either side. Their average comes out the same, too.",
            first=best.low,
            last=best.high,
        ),
    )


def _pseudocode(say: Language) -> str:
    return paragraphs(
        code_block(say(PSEUDOCODE)),
        say(
            "- **Data:** low, high, mid and the reply are all that it remembers.\n"
            "- **Repetition:** WHILE runs the same steps again, on half as many numbers.\n"
            "- **Decisions:** each IF picks what happens next, such as which end moves."
        ),
    )


def _python(say: Language) -> str:
    return paragraphs(
        code_block(listing(DEFAULT_SPAN), "python"),
        say(
            "Each line matches the same line of the pseudocode.\n"
            "- `//` divides and rounds down.\n"
            "- `+ 1` and `- 1` drop mid, which we know is wrong.\n"
            "- Bad input changes nothing, so the same question comes again.\n"
            "- If low passes high, no number fits: the answers were inconsistent."
        ),
    )


def _growth(say: Language) -> str:
    sizes = [10, 100, 1000, 10**6, 10**9]
    rows = [[say.number(size), say.number(worst_case(size))] for size in sizes]
    return paragraphs(
        say("The most guesses that halving can need:"),
        table([say("numbers"), say("guesses")], rows),
        say(
            "Counting up 1, 2, 3… can need one guess for every number. At one guess a second, a "
            "billion numbers would take over 31 years. Halving takes {worst} seconds.",
            worst=worst_case(sizes[-1]),
        ),
        say("**Doubling the numbers adds just one guess**, because one guess halves them again."),
    )


def _lists(say: Language) -> str:
    items, there, missing = (3, 8, 14, 21, 27, 35, 42, 56, 60), 56, 20
    return paragraphs(
        say("Look at the **middle item** of what is left. Of two middle items, take the left."),
        code_block(" ".join(map(str, items))),
        *(
            lines(say("Looking for {wanted}:", wanted=wanted), search_in_list(say, items, wanted))
            for wanted in (there, missing)
        ),
        say(
            "A **linear search** goes one by one from the left. It needs {looks} looks for "
            "{wanted}, but its list need not be sorted.",
            looks=items.index(there) + 1,
            wanted=there,
        ),
    )


def _twists(say: Language) -> str:
    steep, loaded = (
        BestPlay(usual(kind), DEFAULT_SPAN).best_guesses(DEFAULT_SPAN)
        for kind in (TwistKind.STEEP, TwistKind.LOADED)
    )
    return paragraphs(
        say("The middle is best when all numbers are equally likely and all misses cost the same."),
        say(
            "**If one miss costs more,** stay away from it. With `/play twist:steep`, too high "
            "costs 5 tries. So go only a quarter of the way up: open with **{opening}**.",
            opening=span_text(say, steep),
        ),
        say(
            "**If some numbers are likelier,** halve the chances, not the numbers. With "
            "`/play twist:loaded`, big numbers are likelier. So open with **{opening}**.",
            opening=span_text(say, loaded),
        ),
    )


def _uses(say: Language) -> str:
    return paragraphs(
        say(
            "- **A dictionary.** Open it in the middle. Is your word earlier or later?\n"
            "- **Database indexes.** They keep names sorted, to find one among millions in a few "
            "steps.\n"
            "- **git bisect.** It tests the middle version of a program, to find the change that "
            "broke it.\n"
            "- **Finding a bug.** Switch off half of your code. Is the bug still there?"
        ),
        say(
            "All of them need two things: an **order**, and a **comparison** that tells you which "
            "half to keep. In a shuffled pile, halving tells you nothing."
        ),
    )


def _questions(say: Language) -> str:
    slow = sum(count for tries, count in histogram(DEFAULT_SPAN.size).items() if tries >= 6)
    return paragraphs(
        say(
            "**Why do people miss the method?**\n"
            "- Lucky openings: a wild guess that once worked feels clever.\n"
            "- Over-correcting: after “too high”, they jump to the far end.\n"
            "- Searching what's ruled out: they forget an earlier hint."
        ),
        say(
            "**I played perfectly. Why so many tries?**\n"
            "From 1 to 100, {slow} of the secrets take six or seven guesses even then. Judge "
            "yourself by waste, not by tries.",
            slow=slow,
        ),
        say(
            "**What is waste?**\n"
            "The extra tries that a guess costs on average. A best guess wastes 0, and a guess "
            "that was ruled out wastes 1."
        ),
        say(
            "**Is the bot fair?**\n"
            "It draws its number at the start, and never changes it. Only the sneaky bot dodges, "
            "and it tells you so."
        ),
    )


_PAGES: dict[Topic, Callable[[Language], str]] = {
    Topic.IDEA: _idea,
    Topic.PSEUDOCODE: _pseudocode,
    Topic.PYTHON: _python,
    Topic.GROWTH: _growth,
    Topic.LISTS: _lists,
    Topic.TWISTS: _twists,
    Topic.USES: _uses,
    Topic.QUESTIONS: _questions,
}
