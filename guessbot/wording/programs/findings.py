"""What the judge found, in words. What a program printed appears only inside a code block."""

from textwrap import wrap

from guessbot.engine.bugs import Symptom
from guessbot.engine.programs import limits
from guessbot.engine.programs.findings import Check, Findings, Ruling
from guessbot.engine.programs.scores import perfect_mean, perfect_worst
from guessbot.engine.programs.tasks import FEWEST_IN_A_GAME, Task
from guessbot.engine.span import MAX_TRIES
from guessbot.wording.coaching import star_row
from guessbot.wording.language import Language, _
from guessbot.wording.layout import code_block, escaped, lines, one_line, paragraphs, unmarked
from guessbot.wording.programs.symptoms import WORDINGS
from guessbot.wording.thinking import ANSWERS

PHONE_WIDTH, PHONE_LINES = 36, 14
_ROWS_OF_A_SCREEN = 6

CHECKS = {
    # Translators: the five things checked in a student's guessing game.
    Check.RANGE: _("the range"),
    Check.HINTS: _("the hints"),
    Check.ENDING: _("the ending"),
    Check.COUNT: _("the count"),
    Check.VERDICTS: _("the three messages"),
}


def headline(say: Language, findings: Findings) -> str:
    if findings.ruling is Ruling.NOT_JUDGED:
        return say("I couldn't judge this program")
    if findings.assignment.task is Task.GAME:
        return say("Passed {n} of {total} checks", n=len(findings.passed), total=len(Check))
    return say("Found {n} of {total} secrets", n=findings.found, total=len(findings.tries))


def body(say: Language, findings: Findings) -> str:
    """Everything below the headline, except the hint."""
    return paragraphs(
        _figures(say, findings),
        symptom_sentence(say, findings),
        *(code_block(text) for text in (_error(say, findings), transcript(findings)) if text),
        swap_question(say, findings),
        _caveat(say, findings),
    )


def symptom_sentence(say: Language, findings: Findings) -> str | None:
    if findings.symptom is None:
        return None
    wording = WORDINGS[findings.symptom]
    sentence = say(
        wording.sentence,
        **dict(zip(wording.numbers, findings.numbers, strict=True)),
        words=", ".join(map(escaped, findings.assignment.words)),
        milliseconds=limits.MOST_MILLISECONDS,
        megabytes=limits.MOST_MEGABYTES,
        seconds=limits.MOST_SECONDS,
        most_tries=MAX_TRIES,
        fewest=FEWEST_IN_A_GAME,
    )
    return " ".join(filter(None, [sentence, _whose_number(say, findings)]))


def hint(say: Language, findings: Findings) -> str | None:
    """None where there is nothing to mend, and so no button."""
    question = WORDINGS[findings.symptom].hint if findings.symptom else None
    return question and say(question)


def label(say: Language, symptom: Symptom) -> str:
    return say(WORDINGS[symptom].label)


def swap_question(say: Language, findings: Findings) -> str | None:
    if not findings.offers_swap:
        return None
    word = escaped(findings.assignment.words.higher)
    return say("Does your **{word}** mean “too high”? Then swap the words.", word=word)


def transcript(findings: Findings) -> str:
    """The failing game as it was printed, with each reply after a `»`. Fit for a code block."""
    shown: list[str] = []
    for printed, reply in findings.transcript:
        *said, last = map(_clipped, printed.split("\n"))
        said.append(last if reply is None else f"{last} » {reply}")
        rows = [row for line in said for row in _rows(line)]
        shown += rows if len(rows) <= _ROWS_OF_A_SCREEN else [*rows[:2], "…", *rows[-3:]]
    return lines(*_last(shown))


def anonymous_game(say: Language, findings: Findings) -> str | None:
    """The failing game in our own words and numbers, with none of the student's text."""
    if not findings.moves:
        return None
    moves = [f"{move.guess}? {say(ANSWERS[move.hint])}" for move in findings.moves]
    return paragraphs(symptom_sentence(say, findings), code_block(lines(*_last(moves))))


def summary(say: Language, findings: Findings) -> str:
    """One plain line."""
    title = " ".join([headline(say, findings), star_row(findings.stars)]).rstrip()
    return f"{title} ({label(say, findings.symptom)})" if findings.symptom else title


def plain_text(say: Language, findings: Findings) -> str:
    """All of it, with the hint and without Markdown, for a terminal or a file."""
    question = hint(say, findings)
    parts = [
        headline(say, findings),
        unmarked(_figures(say, findings) or ""),
        unmarked(symptom_sentence(say, findings) or ""),
        _error(say, findings),
        transcript(findings),
        unmarked(swap_question(say, findings) or ""),
        _caveat(say, findings),
        question and say("Hint: {question}", question=question),
    ]
    return "\n\n".join(filter(None, parts))


def _figures(say: Language, findings: Findings) -> str | None:
    assignment = findings.assignment
    if assignment.task is Task.GAME and findings.ruling is not Ruling.NOT_JUDGED:
        ticks = {check: "✅" if check in findings.passed else "❌" for check in Check}
        return lines(*(f"{tick} {say(CHECKS[check])}" for check, tick in ticks.items()))
    if findings.found < 2 or findings.mean is None or findings.worst is None:
        return None  # One lucky hit has no mean worth comparing.
    mean, worst = findings.mean, findings.worst
    if findings.found < len(findings.tries):
        own = _("For those it found: **{mean}** tries on average, **{worst}** at worst.")
    else:
        own = _("Your program: **{mean}** tries on average, **{worst}** at worst.")
    return lines(
        star_row(findings.stars),
        say(own, mean=mean, worst=worst),
        say(
            "Perfect play: {mean} on average, {worst} at worst.",
            mean=perfect_mean(assignment),
            worst=perfect_worst(assignment),
        ),
    )


def _whose_number(say: Language, findings: Findings) -> str | None:
    if findings.secret is None:
        return None
    if findings.assignment.task is Task.GUESSER:
        return say("My number was {secret}.", secret=findings.secret)
    return say("Its secret was {secret}.", secret=findings.secret)


def _caveat(say: Language, findings: Findings) -> str | None:
    if findings.ruling is Ruling.NOT_JUDGED:
        return say("This doesn't count as a failure.")
    if findings.untried:
        return say.plural(
            "It got stuck more than once, so I left {n} secret untried.",
            "It got stuck more than once, so I left {n} secrets untried.",
            findings.untried,
        )
    if findings.hints_unread:
        return say("Its two hints differ, but I can't read them. Are they the right way round?")
    return None


def _error(say: Language, findings: Findings) -> str | None:
    if findings.error is None:
        return None
    line, message = findings.error
    if line is not None:
        message = say("Line {nth}: {error}", nth=line, error=message)
    return lines(*_rows(message))


def _rows(line: str) -> list[str]:
    """With no backtick that could end the code block, and no mention even in a notification."""
    return wrap(one_line(line).replace("`", "'").replace("@", "＠"), PHONE_WIDTH)


def _clipped(line: str) -> str:
    """Long instructions would crowd out the guesses."""
    if len(line) <= 2 * PHONE_WIDTH or any(map(str.isdigit, line)):
        return line
    return line[: PHONE_WIDTH - 8] + "…"


def _last(rows: list[str]) -> list[str]:
    return rows if len(rows) <= PHONE_LINES else ["…", *rows[1 - PHONE_LINES :]]
