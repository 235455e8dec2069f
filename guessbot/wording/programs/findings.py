"""What the judge found, in words. What a program printed appears only inside a code block."""

from collections.abc import Iterator

from guessbot.engine.bugs import NOT_YET, Symptom
from guessbot.engine.programs import limits
from guessbot.engine.programs.findings import Check, Findings, State, Step
from guessbot.engine.programs.phrases import hints_in
from guessbot.engine.programs.scores import perfect_mean, perfect_worst
from guessbot.engine.programs.tasks import Task
from guessbot.engine.span import MAX_TRIES, Hint, Move
from guessbot.wording.coaching import star_row
from guessbot.wording.language import Language, _
from guessbot.wording.layout import code_block, lines, one_line, paragraphs, unmarked
from guessbot.wording.programs import screens
from guessbot.wording.programs.symptoms import WORDINGS
from guessbot.wording.thinking import ANSWERS

CHECKS = {
    # Translators: the five things checked in a student's guessing game.
    Check.RANGE: _("the range"),
    Check.HINTS: _("the hints"),
    Check.ENDING: _("the ending"),
    Check.COUNT: _("the count"),
    Check.VERDICTS: _("the three messages"),
    # Translators: the five things checked in a student's program that guesses.
    Check.ASKS: _("it asks"),
    Check.LISTENS: _("it listens"),
    Check.FINDS: _("it finds every secret"),
    Check.STOPS: _("it stops"),
    Check.QUICK: _("it is quick"),
}
_MARKS = {State.PASSED: "✅", State.FAILED: "❌", State.UNDECIDED: "❔"}


def headline(say: Language, findings: Findings) -> str:
    states = list(findings.checks.values())
    if findings.symptom in NOT_YET:
        return say("It runs")
    if findings.mark is None:
        return say("I can't tell if it's right")
    if findings.assignment.task is Task.GAME and states:
        return say("Passed {n} of {total} checks", n=states.count(State.PASSED), total=len(states))
    if states or findings.tries:
        return say("Found {n} of {total} secrets", n=findings.found, total=len(findings.tries))
    return say("It doesn't run yet")


def body(say: Language, findings: Findings) -> str:
    """Everything below the headline, except the hint."""
    shown = _evidence(say, findings)
    return paragraphs(*_parts(say, findings, shown and code_block(shown)))


def plain_text(say: Language, findings: Findings) -> str:
    """All of it, with the hint and without Markdown, for a terminal or a file."""
    shown, question = _evidence(say, findings), hint(say, findings.symptom)
    parts = [
        part if part is shown else unmarked(part) for part in _parts(say, findings, shown) if part
    ]
    tip = [say("Hint: {question}", question=unmarked(question))] if question else []
    return "\n\n".join([headline(say, findings), *parts, *tip])


def _parts(say: Language, findings: Findings, shown: str) -> Iterator[str | None]:
    yield symptom_sentence(say, findings)
    yield shown
    yield _checks(say, findings)
    yield _figures(say, findings)
    yield lines(_assumed(say, findings), _untried(say, findings))


def _evidence(say: Language, findings: Findings) -> str:
    """The failing game, by its variables if they show its guesses, and then any error."""
    steps, table = findings.transcript, screens.variables(findings.transcript)
    guesses = [str(move.guess) for move in findings.moves[-1:]]
    values = {value.removesuffix(".0") for step in steps for _name, value in step.variables}
    is_told = findings.assignment.task is Task.GAME or values.issuperset(guesses)
    shown, is_marked = [screens.game(steps)], any(step.went_wrong for step in steps)
    if table and guesses and is_told:
        is_plain = steps[-1].variables and is_marked
        shown = [table] if is_plain else [table, screens.game(steps[-1:])]
    if is_marked:
        shown.append(say("← here it first went wrong"))
    return "\n\n".join(filter(None, [*shown, findings.error and screens.error(findings.error)]))


def sentence(say: Language, symptom: Symptom, numbers: tuple[int, ...] = ()) -> str:
    wording = WORDINGS[symptom]
    return say(
        wording.sentence,
        **dict(zip(wording.numbers, numbers, strict=True)),
        name=say(wording.label),
        milliseconds=limits.MOST_MILLISECONDS,
        megabytes=limits.MOST_MEGABYTES,
        printed=limits.MOST_PRINTED,
        seconds=limits.MOST_SECONDS,
        most_tries=MAX_TRIES,
    )


def symptom_sentence(say: Language, findings: Findings) -> str | None:
    if findings.symptom is None:
        return None
    said = sentence(say, findings.symptom, findings.numbers)
    if findings.secret is None:
        return said
    is_mine = findings.assignment.task is Task.GUESSER
    whose = _("My number was {secret}.") if is_mine else _("Its secret was {secret}.")
    return f"{said} {say(whose, secret=findings.secret)}"


def hint(say: Language, symptom: Symptom | None) -> str | None:
    """None where there is nothing to mend, and so no button."""
    question = WORDINGS[symptom].hint if symptom else None
    return question and say(question)


def label(say: Language, symptom: Symptom) -> str:
    return say(WORDINGS[symptom].label)


def checks_that_are(say: Language, state: State, findings: Findings) -> str:
    return ", ".join(say(CHECKS[c]) for c, each in findings.checks.items() if each is state)


def summary(say: Language, findings: Findings) -> str:
    """One plain line."""
    title = " ".join([headline(say, findings), star_row(findings.stars)]).rstrip()
    return f"{title} ({label(say, findings.symptom)})" if findings.symptom else title


def anonymous_game(say: Language, findings: Findings) -> str:
    """The failing game in our own words and numbers, with none of the student's text."""
    rows = [f"{move.guess}? {say(ANSWERS[move.hint])}" for move in findings.moves]
    if findings.assignment.task is Task.GAME:
        replies = findings.transcript[-len(rows) :]
        played = zip(findings.moves[-len(replies) :], replies, strict=True)
        rows = [_what_it_did(say, findings, move, step) for move, step in played]
    shown = rows if len(rows) <= screens.PHONE_LINES else ["…", *rows[-screens.PHONE_LINES :]]
    return paragraphs(symptom_sentence(say, findings), code_block(lines(*shown)))


def _what_it_did(say: Language, findings: Findings, move: Move, step: Step) -> str:
    told = {Hint.HIGHER: say("Too Low!"), Hint.LOWER: say("Too High!")}
    said = " ".join(dict.fromkeys(told[phrase.hint] for phrase in hints_in(step.printed)))
    if move.hint is not Hint.CORRECT:
        return f"{move.guess} → {said or '…'}"
    if findings.symptom is Symptom.WRONG_COUNT:
        said = say.plural("{n} guess", "{n} guesses", findings.numbers[-1])
    elif findings.symptom and not said:
        said = label(say, findings.symptom)
    return f"{move.guess} ✓ → {said}"


def _checks(say: Language, findings: Findings) -> str:
    untested = checks_that_are(say, State.UNTESTED, findings)
    return lines(
        *(f"{_MARKS[s]} {say(CHECKS[c])}" for c, s in findings.checks.items() if s in _MARKS),
        untested and say("Not tested yet: {checks}.", checks=untested),
        say("❔ I can't tell, so it counts as right. Play it yourself to be sure.")
        if State.UNDECIDED in findings.checks.values()
        else None,
    )


def _figures(say: Language, findings: Findings) -> str | None:
    mean, worst, assignment = findings.mean, findings.worst, findings.assignment
    if None in findings.tries or mean is None or worst is None:
        return None  # By missing the hard secrets, it would seem to beat perfect play.
    return lines(
        star_row(findings.stars),
        say(
            "Your program: **{mean}** tries on average, **{worst}** at worst.",
            mean=mean,
            worst=worst,
        ),
        say(
            "Perfect play: {mean} on average, {worst} at worst.",
            mean=perfect_mean(assignment),
            worst=perfect_worst(assignment),
        ),
    )


def _assumed(say: Language, findings: Findings) -> str | None:
    words, span = findings.assignment.words, findings.assignment.secrets
    if not (words and findings.tries):
        return None
    higher, lower, correct = (f"`{one_line(word).replace('`', chr(39))}`" for word in words)
    return say(
        "I answered {higher}, {lower} and {correct}, on {low} to {high}.",
        higher=higher,
        lower=lower,
        correct=correct,
        low=span.low,
        high=span.high,
    )


def _untried(say: Language, findings: Findings) -> str | None:
    if not findings.untried:
        return None
    return say.plural(
        "It got stuck more than once, so I left {n} secret untried.",
        "It got stuck more than once, so I left {n} secrets untried.",
        findings.untried,
    )
