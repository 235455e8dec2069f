"""The computer plays both sides, and shows its work."""

from guessbot.engine.search import histogram, mean_guesses, trace, worst_case
from guessbot.engine.span import Hint, Span
from guessbot.wording.language import Language
from guessbot.wording.layout import (
    TABLE_ROOM,
    Passage,
    bar,
    code_block,
    paragraphs,
    span_text,
    table,
)
from guessbot.wording.thinking import search_table

# Narrow enough for a phone. The lesson's pseudocode matches it line for line.
LISTING = """\
low, high = {low}, {high}
while low <= high:
    mid = (low + high) // 2
    reply = input(f"{{mid}}? ")
    if reply == "h":
        low = mid + 1
    elif reply == "l":
        high = mid - 1
    elif reply == "c":
        print("Found:", mid)
        break
    else:
        print("h, l or c!")
if low > high:
    print("Inconsistent!")"""

_LINE_THAT_RUNS = {
    Hint.HIGHER: "low = mid + 1",
    Hint.LOWER: "high = mid - 1",
    Hint.CORRECT: 'print("Found:", mid)',
}


def listing(span: Span) -> str:
    return LISTING.format(low=span.low, high=span.high)


def whole_search(say: Language, span: Span, secret: int, room: int = TABLE_ROOM) -> Passage:
    rows, whole = trace(span, secret), span_text(say, span)
    count = say.plural(
        "Found in {n} guess. The worst case for {span} is {worst}.",
        "Found in {n} guesses. The worst case for {span} is {worst}.",
        len(rows),
        span=whole,
        worst=worst_case(span.size),
    )
    title = say("Searching for {secret}", secret=secret)
    return Passage(title, paragraphs(search_table(say, rows, room=room), count))


def one_step(say: Language, span: Span, secret: int, step: int) -> Passage:
    """The first `step` rows, beside the program with the line that just ran marked."""
    rows = trace(span, secret)
    ran = _LINE_THAT_RUNS[rows[step - 1].answer]
    marked = listing(span).replace(f"  {ran}", f"→ {ran}")
    title = say(
        "Searching for {secret}: row {nth} of {rows}", secret=secret, nth=step, rows=len(rows)
    )
    said = say("The line that just ran: `{line}`", line=ran)
    body = paragraphs(search_table(say, rows[:step]), said, code_block(marked, "python"))
    return Passage(title, body)


def every_search(say: Language, span: Span, room: int) -> Passage:
    """How halving does over every secret in a span, by formula."""
    counts = histogram(span.size)
    most = max(counts.values())
    rows = [[str(guesses), say.number(n), bar(n, most, 30)] for guesses, n in counts.items()]
    summary = say(
        "Worst case: {worst} guesses. Mean: {mean}.",
        worst=worst_case(span.size),
        mean=mean_guesses(span.size),
    )
    title = say("Every secret from {low} to {high}", low=span.low, high=span.high)
    return Passage(
        title, paragraphs(summary, table([say("tries"), say("secrets"), ""], rows, room))
    )
