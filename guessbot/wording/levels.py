"""The levels' names, and a player's way up through them."""

from collections.abc import Mapping

from guessbot.engine.levels import LEVELS, STARS_TO_PASS
from guessbot.wording.coaching import star_row
from guessbot.wording.language import Language, _
from guessbot.wording.layout import lines

_NAMES = {
    1: _("Warm-up"),
    2: _("The classic"),
    3: _("Ten times bigger"),
    4: _("Below zero"),
    5: _("In your head"),
    6: _("The dodger"),
    7: _("A million"),
    8: _("Mind the cliff"),
    9: _("Loaded dice"),
    10: _("The final"),
}


def title(say: Language, nth: int) -> str:
    return say(_NAMES[nth])


def progress(say: Language, stars: Mapping[int, int]) -> str:
    each = " ".join(f"`{nth}`{star_row(won)}" for nth, won in stars.items())
    return lines(_total(say, stars), each)


def _total(say: Language, stars: Mapping[int, int]) -> str:
    return say("Level stars: **{won}** of {most}", won=sum(stars.values()), most=3 * len(LEVELS))


def goal(say: Language, nth: int, stars: Mapping[int, int]) -> str | None:
    if stars.get(nth, 0) >= STARS_TO_PASS:
        return None
    return say("Win with two stars to pass. Stars are for smart guesses, not lucky ones.")


def what_next(say: Language, nth: int, stars: Mapping[int, int], just_won: int) -> str | None:
    if nth == len(LEVELS) and just_won >= STARS_TO_PASS:
        return say("🎉 That was the last level! `/daily` has a new puzzle every day.")
    return goal(say, nth, stars) or _total(say, stars)
