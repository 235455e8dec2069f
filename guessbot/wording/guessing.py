"""What the bot says while the player guesses."""

from collections.abc import Mapping

from guessbot.engine.guessing import Guessing, Verdict
from guessbot.engine.seal import check_command, seal
from guessbot.engine.search import mean_guesses, worst_case
from guessbot.engine.skill import luck, skill
from guessbot.engine.span import MAX_TRIES, Hint, Move, Span
from guessbot.wording.language import Language, _
from guessbot.wording.layout import (
    Passage,
    code_block,
    escaped,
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
# By whether the play was perfect, and whether the luck was good.
_SKILL_AND_LUCK = {
    (True, True): _(
        "Every guess was a best one: that averages {mean} tries, and luck took {luck} off."
    ),
    (True, False): _(
        "Every guess was a best one: that averages {mean} tries, and bad luck added {luck}."
    ),
    (False, True): _(
        "Perfect play averages {mean} tries; your choices added {waste} to that, "
        "and luck took {luck} off."
    ),
    (False, False): _(
        "Perfect play averages {mean} tries; your choices added {waste} to that, "
        "and bad luck added {luck}."
    ),
}
WASTE = _("Waste is the extra tries that a guess costs on average.")
ARROWS = {Hint.HIGHER: "↑", Hint.LOWER: "↓", Hint.CORRECT: "✓"}


def describe(say: Language, game: Guessing, verdicts: Mapping[Verdict, str] = {}) -> Passage:
    """The game as it stands. `verdicts` are a server's own words, if it has any."""
    if game.won:
        return _win(say, game, verdicts)
    if game.out_of_tries:
        reason = say(
            "That was try {limit}, the last, so the game ends as given up.", limit=MAX_TRIES
        )
        return Passage(say("Game over"), lines(reason, reveal(say, game)))
    if not game.moves:
        return _opening(say, game)
    title, hint = miss(say, game.moves[-1], ruled_out=game.last_was_ruled_out)
    tries = say.plural("{n} try so far.", "{n} tries so far.", len(game.moves))
    return Passage(title, lines(hint, f"{tries} {what_is_left(say, game.span, game.left)}"))


def miss(say: Language, move: Move, *, ruled_out: bool) -> Passage:
    note = say("Earlier hints had already ruled it out.") if ruled_out else None
    title = say("Too High!") if move.hint is Hint.LOWER else say("Too Low!")
    return Passage(title, lines(hint_sentence(say, move), note))


def hint_sentence(say: Language, move: Move) -> str:
    if move.hint is Hint.LOWER:
        return say("{guess} is too high: my number is lower.", guess=move.guess)
    return say("{guess} is too low: my number is higher.", guess=move.guess)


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


def proof(say: Language, secret: int, salt: str) -> str:
    return lines(
        say("Salt: `{salt}`", salt=salt),
        say("If this prints the seal, my number never moved:"),
        code_block(check_command(secret, salt)),
    )


def _opening(say: Language, game: Guessing) -> Passage:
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
    worst = worst_case(game.span.size)
    promise = say("Halve the range each time and you need at most {worst} guesses.", worst=worst)
    return Passage(say("Guess my number"), lines(intro, promise))


def _win(say: Language, game: Guessing, verdicts: Mapping[Verdict, str]) -> Passage:
    own_words = verdicts.get(game.verdict)
    verdict = escaped(own_words) if own_words else say(VERDICTS[game.verdict])
    if game.sneaky:
        correct = say("That is correct: you cornered me at **{secret}**.", secret=game.left.low)
    else:
        correct = say("That is correct: my number was **{secret}**.", secret=game.left.low)
    result = lines(
        correct,
        say.plural("You guessed it in {n} try.", "You guessed it in {n} tries.", len(game.moves)),
    )
    body = paragraphs(result, lines(f"**{verdict}**", skill_or_luck(say, game)))
    return Passage(say("Correct!"), body)


def skill_or_luck(say: Language, game: Guessing) -> str:
    """One sentence on how much of a win was the player's own doing."""
    judged = skill(game)
    if game.sneaky:
        worst = worst_case(game.span.size)
        if judged.perfect:
            return say(
                "Every guess was a best one: nobody corners me in under {worst}.", worst=worst
            )
        return say("Halving corners me in {worst} guesses, however I dodge.", worst=worst)
    chance = luck(game)
    sentence = _SKILL_AND_LUCK[judged.perfect, chance <= 0]
    return say(sentence, mean=mean_guesses(game.span.size), waste=judged.waste, luck=abs(chance))
