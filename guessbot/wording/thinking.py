"""What the bot says while it searches for the player's number."""

from collections.abc import Sequence

from guessbot.engine import lying
from guessbot.engine.search import Row
from guessbot.engine.span import Hint, Span
from guessbot.engine.thinking import Thinking
from guessbot.wording.language import Language, _
from guessbot.wording.layout import TABLE_ROOM, Passage, lines, paragraphs, table

ANSWERS = {Hint.HIGHER: _("higher"), Hint.LOWER: _("lower"), Hint.CORRECT: _("correct")}


def describe(say: Language, game: Thinking) -> Passage:
    if game.won:
        count = say.plural(
            "It was **{number}**, and I needed {n} guess.",
            "It was **{number}**, and I needed {n} guesses.",
            len(game.moves),
            number=game.moves[-1].guess,
        )
        result = lines(count, _the_lie(say, game) if game.may_lie else None)
        return Passage(say("Yay! I guessed your number!"), paragraphs(result, _table(say, game)))
    if game.inconsistent:
        title = say("Those answers are inconsistent")
        return Passage(title, paragraphs(_conflict(say, game), _table(say, game)))
    title = say("Is your number {mid}?", mid=game.question)
    if not game.moves:
        return Passage(title, paragraphs(_intro(say, game), _table(say, game)))
    doubt = say("Any one answer may be the lie, so I double-check.") if game.may_lie else None
    return Passage(title, paragraphs(doubt, _table(say, game)))


def search_table(
    say: Language, rows: Sequence[Row], asking: Span | None = None, room: int = TABLE_ROOM
) -> str:
    """The low / high / mid / answer table. `asking` adds a row that awaits its answer."""
    cells = [[*map(say.number, row[:3]), say(ANSWERS[row.answer])] for row in rows]
    if asking:
        cells.append([*map(say.number, (asking.low, asking.high, asking.mid)), "?"])
    # The first three are the program's variables, so they stay the same in every language.
    return table(["low", "high", "mid", say("answer")], cells, room)


def _intro(say: Language, game: Thinking) -> str:
    low, high = game.span.low, game.span.high
    return lines(
        say(
            "Think of a number from **{low}** to **{high}**, and I'll find it.", low=low, high=high
        ),
        say("You may **lie once** about higher or lower.") if game.may_lie else None,
    )


def _table(say: Language, game: Thinking) -> str:
    waiting = not (game.won or game.inconsistent)
    if not game.may_lie:
        return search_table(say, game.rows, game.left if waiting else None)
    # With a lie about, no low or high can be trusted: count the suspects instead.
    asked = [(guess, say(ANSWERS[hint])) for guess, hint in game.moves]
    if waiting:
        asked.append((game.question, "?"))
    cells = []
    for i, (guess, answer) in enumerate(asked):
        suspects = lying.count(lying.suspects(game.span, game.moves[:i]))
        cells.append([str(i + 1), say.number(suspects), say.number(guess), answer])
    return table(["#", say("possible"), say("guess"), say("answer")], cells)


def _the_lie(say: Language, game: Thinking) -> str:
    if game.lie is None:
        return say("You told no lie.")
    guess, hint = game.moves[game.lie]
    return say(
        "Answer {nth} was the lie: you said “{answer}” to {guess}.",
        nth=game.lie + 1,
        answer=say(ANSWERS[hint]),
        guess=guess,
    )


def _conflict(say: Language, game: Thinking) -> str:
    if game.may_lie:
        return say("No number fits them with only one lie.")
    left, span = game.left, game.span
    if left.low == span.low:
        return say(
            "Your number can't be lower than {low} when the range starts at {low}.", low=span.low
        )
    if left.high == span.high:
        return say(
            "Your number can't be higher than {high} when the range ends at {high}.", high=span.high
        )
    return say(
        "No whole number is both higher than {below} and lower than {above}.",
        below=left.low - 1,
        above=left.high + 1,
    )
