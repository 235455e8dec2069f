"""What the bot says while the player guesses."""

from collections.abc import Mapping

from guessbot.engine.contests import check_command, seal
from guessbot.engine.guessing import Guessing, Verdict
from guessbot.engine.search import worst_case
from guessbot.engine.skill import stars
from guessbot.engine.span import MAX_TRIES, Hint, Move, Span
from guessbot.wording import coaching, twists
from guessbot.wording.language import Language, _
from guessbot.wording.layout import (
    Passage,
    code_block,
    escaped_but_tags,
    lines,
    paragraphs,
    range_bar,
    span_text,
)

VERDICTS = {
    Verdict.LUCKY: _("That was lucky!"),
    Verdict.GOOD: _("Good Job."),
    Verdict.SLOW: _("Not very impressive."),
}
WASTE = _("Waste is the extra tries that a guess costs on average.")
GUESSES_SHOWN = 10
_MOVES = {
    Hint.HIGHER: _("**{guess}** too low"),
    Hint.LOWER: _("**{guess}** too high"),
    Hint.CORRECT: _("**{guess}** correct"),
}


def describe(
    say: Language,
    game: Guessing,
    verdicts: Mapping[Verdict, str] = {},
    *,
    coached: bool = False,
    by_stars: bool = False,
    names_method: bool = True,
) -> Passage:
    """The game as it stands. `verdicts` are a server's own words, if it has any.

    A game that is judged `by_stars` gets none of the default verdicts, which go by tries.
    """
    if game.won:
        return _win(say, game, verdicts, by_stars=by_stars)
    if game.out_of_tries:
        reason = say("You have used all {limit} tries.", limit=game.limit)
        return Passage(say("Game over"), lost(say, game, reason))
    if not game.moves:
        return _opening(say, game, names_method=names_method)
    blind = game.twist.blind
    title, hint = miss(say, game.moves[-1], ruled_out=game.last_was_ruled_out and not blind)
    tries = say.plural("{n} try so far", "{n} tries so far", game.tries) + _price(say, game)
    left = None if blind else what_is_left(say, game.span, game.left)
    advice = coaching.try_the_middle(say, game) if coached else None
    return Passage(title, lines(f"{hint} {_tries_left(say, game) or tries + '.'}", left, advice))


def _price(say: Language, game: Guessing) -> str:
    """Why there are more tries than guesses."""
    if game.tries == len(game.moves):
        return ""
    upright = game.twist.strength > 0
    message = _("(too high counts as {n})") if upright else _("(too low counts as {n})")
    return " " + say(message, n=abs(game.twist.strength))


def lost(say: Language, game: Guessing, reason: str) -> str:
    made = say("Your guesses: {guesses}", guesses=_guesses(say, game)) if game.moves else None
    return lines(f"{reason} {reveal(say, game)}", made)


def _guesses(say: Language, game: Guessing) -> str:
    shown = [say.number(move.guess) for move in game.moves[-GUESSES_SHOWN:]]
    return " → ".join(["…", *shown] if len(game.moves) > GUESSES_SHOWN else shown)


def _tries_left(say: Language, game: Guessing) -> str | None:
    if game.limit == MAX_TRIES:
        return None
    return say.plural("**{n} try** left.", "**{n} tries** left.", game.limit - game.tries)


def miss(say: Language, move: Move, *, ruled_out: bool) -> Passage:
    said = (
        _("You guessed **{guess}**, which was ruled out.")
        if ruled_out
        else _("You guessed **{guess}**.")
    )
    title = say("Too High!") if move.hint is Hint.LOWER else say("Too Low!")
    return Passage(title, say(said, guess=move.guess))


def move_text(say: Language, move: Move) -> str:
    """In words, as a screen reader makes nothing of an arrow."""
    return say(_MOVES[move.hint], guess=move.guess)


def what_is_left(say: Language, whole: Span, left: Span) -> str:
    return lines(
        say("Still possible: **{left}**", left=span_text(say, left)), range_bar(whole, left)
    )


def reveal(say: Language, game: Guessing) -> str:
    if game.secret is None:
        left = span_text(say, game.left)
        return say("I never picked a number. Still possible: **{left}**", left=left)
    return the_number_was(say, game.secret)


def the_number_was(say: Language, secret: int) -> str:
    return say("My number was **{secret}**.", secret=secret)


def sealed(say: Language, secret: int, salt: str) -> str:
    return say("Seal {seal}", seal=seal(secret, salt))


def proof(say: Language, secret: int, salt: str) -> Passage:
    body = paragraphs(
        lines(the_number_was(say, secret), say("Salt: `{salt}`", salt=salt)),
        say("If this prints the seal that I showed at the start, my number never moved:"),
        code_block(check_command("python3", secret, salt)),
        say("On Windows:"),
        code_block(check_command("py", secret, salt)),
    )
    return Passage(say("Proof"), body)


def _opening(say: Language, game: Guessing, *, names_method: bool) -> Passage:
    low, high = game.span.low, game.span.high
    if game.sneaky:
        intro = say(
            "I have picked **no number**. I will dodge between **{low}** and **{high}** for as "
            "long as my earlier hints allow. Corner me!",
            low=low,
            high=high,
        )
    else:
        intro = say("I'm thinking of a number from **{low}** to **{high}**.", low=low, high=high)
    rule = twists.rule(say, game.twist) or (halving(say, game.span) if names_method else None)
    return Passage(say("Guess my number"), lines(intro, rule, _tries_left(say, game)))


def halving(say: Language, span: Span) -> str:
    worst = worst_case(span.size)
    return say("Halve the range each time and you need at most {worst} guesses.", worst=worst)


def _win(
    say: Language, game: Guessing, verdicts: Mapping[Verdict, str], *, by_stars: bool
) -> Passage:
    title = (
        _("Correct! You cornered me at {secret}") if game.sneaky else _("Correct! It was {secret}")
    )
    count = say.plural("You guessed it in {n} try", "You guessed it in {n} tries", game.tries)
    count += _price(say, game) + (f": {_guesses(say, game)}" if len(game.moves) > 1 else ".")
    # A verdict's counts of tries are for halving.
    verdict = None if game.twist.skewed else _verdict(say, game, verdicts, by_default=not by_stars)
    judged = " ".join(filter(None, [verdict, coaching.star_row(stars(game))]))
    return Passage(say(title, secret=game.left.low), lines(count, judged))


def _verdict(
    say: Language, game: Guessing, verdicts: Mapping[Verdict, str], *, by_default: bool
) -> str | None:
    if own_words := verdicts.get(game.verdict):
        return f"**{escaped_but_tags(own_words)}**"
    return f"**{say(VERDICTS[game.verdict])}**" if by_default else None
