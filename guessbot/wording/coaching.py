"""Telling a player how well they chose, and what to do next time."""

from fractions import Fraction

from guessbot.engine.guessing import Guessing, Verdict
from guessbot.engine.skill import costliest, luck, needs_coaching, par, skill, stars
from guessbot.engine.span import Hint
from guessbot.wording.language import Language, _
from guessbot.wording.layout import span_text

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


def star_row(count: int) -> str:
    return "⭐" * count


def try_the_middle(say: Language, game: Guessing) -> str | None:
    if not needs_coaching(game):
        return None
    left = game.left
    high = say.number(left.high) if left.high >= 0 else f"({say.number(left.high)})"
    half = Fraction(left.low + left.high, 2)
    working = f"({say.number(left.low)} + {high}) ÷ 2 = {say.number(half)}"
    if half == left.mid:
        return say("Try the middle: {working}", working=working)
    return say("Try the middle: {working}, rounded down to {mid}", working=working, mid=left.mid)


def next_time(say: Language, game: Guessing, *, reviewable: bool, has_verdict: bool) -> str | None:
    """One sentence on a won game. A better guess is named only where a review would name it."""
    if stars(game) == 3 and has_verdict and game.verdict is Verdict.SLOW and not game.sneaky:
        return say("But you guessed well: it was a hard number to find!")
    slip = costliest(game) if game.won and reviewable and stars(game) < 3 else None
    if slip is None or slip[0].move.hint is Hint.CORRECT:  # Nobody is scolded for a hit.
        return None
    return say(
        "With {left} left, **{better}** was a better guess than **{guess}**.",
        guess=slip[0].move.guess,
        left=span_text(say, slip[0].faced),
        better=slip[1],
    )


def skill_and_luck(say: Language, game: Guessing) -> str:
    """The decimals, for a review."""
    total = skill(game)
    if game.sneaky or not game.won:
        return say("You wasted {waste} in all.", waste=total.waste)
    chance = luck(game)
    sentence = _SKILL_AND_LUCK[total.perfect, chance <= 0]
    return say(sentence, mean=par(game), waste=total.waste, luck=abs(chance))


def streak(say: Language, days: int) -> str:
    return say.plural("🔥 Streak: **{n} day**", "🔥 Streak: **{n} days**", days)
