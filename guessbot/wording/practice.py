"""What the bot says during the pencil exercise."""

from guessbot.engine.practice import Practice, Slip
from guessbot.engine.search import Row, trace
from guessbot.engine.span import MAX_TRIES, Hint
from guessbot.wording.language import Language, _
from guessbot.wording.layout import Passage, lines, paragraphs
from guessbot.wording.thinking import ANSWERS, search_table

SLIPS = {
    Slip.KEPT_MID: _("kept mid in the range"),
    Slip.WRONG_BOUND: _("moved the wrong bound"),
    Slip.OTHER_BOUNDS: _("wrong low or high"),
    Slip.ROUNDED_UP: _("rounded up"),
    Slip.OTHER_MID: _("wrong mid"),
    Slip.REVERSED: _("answered the wrong way round"),
    Slip.OTHER_ANSWER: _("wrong answer"),
}


def describe(say: Language, game: Practice, *, last_slip: bool = True) -> Passage:
    rows = game.rows
    so_far = search_table(say, rows) if rows else None
    if game.won:
        return Passage(say("Table complete!"), paragraphs(score(say, game), so_far))
    if game.out_of_tries:
        reason = say(
            "That was try {limit}, the last, so the game ends as given up.", limit=MAX_TRIES
        )
        return Passage(say("Game over"), paragraphs(reason, solution(say, game)))
    task = say(
        "Trace the search for **{secret}** in {low} to {high}, one row at a time.",
        secret=game.secret,
        low=game.span.low,
        high=game.span.high,
    )
    if last_slip and game.moves and (slip := game.moves[-1].slip):
        written = game.moves[-1].row
        feedback = lines(
            say("You wrote:\n{row}", row=row_text(say, written)), _advice(say, game, written, slip)
        )
        title = say("Not yet: {slip}", slip=say(SLIPS[slip]))
        return Passage(title, paragraphs(feedback, task, so_far))
    return Passage(say("Row {nth}", nth=len(rows) + 1), paragraphs(task, so_far))


def score(say: Language, game: Practice) -> str:
    return say.plural(
        "{right} of {n} row right first time.",
        "{right} of {n} rows right first time.",
        len(game.rows),
        right=game.right_first_time,
    )


def solution(say: Language, game: Practice) -> str:
    intro = say("This is the whole search for **{secret}**:", secret=game.secret)
    return paragraphs(intro, search_table(say, trace(game.span, game.secret)))


def row_text(say: Language, row: Row) -> str:
    low, high, mid = map(say.number, row[:3])
    return f"low {low} · high {high} · mid {mid} · {say(ANSWERS[row.answer])}"


def _advice(say: Language, game: Practice, written: Row, slip: Slip) -> str:
    """The rule that the player missed, without the row's solution."""
    if slip in (Slip.ROUNDED_UP, Slip.OTHER_MID):
        return say(
            "Add {low} and {high}, divide by 2, and round **down**, to the smaller number.",
            low=written.low,
            high=written.high,
        )
    if slip in (Slip.REVERSED, Slip.OTHER_ANSWER):
        return say(
            "The answer is about the secret: is {secret} higher than {mid}, lower, or the same?",
            secret=game.secret,
            mid=written.mid,
        )
    if not game.rows:
        return say("The first row's low and high are the ends of the whole range.")
    before = game.rows[-1]
    if before.answer is Hint.HIGHER:
        return say(
            "The secret is higher than {mid}, so **low** moves just past {mid} and high stays.",
            mid=before.mid,
        )
    return say(
        "The secret is lower than {mid}, so **high** moves just below {mid} and low stays.",
        mid=before.mid,
    )
