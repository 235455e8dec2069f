"""No card contradicts itself, or gives away what it shouldn't."""

import re
from fractions import Fraction
from math import ceil, floor

import pytest

from guessbot.engine.guessing import Guessing
from guessbot.engine.skill import costliest
from guessbot.engine.span import Span
from guessbot.engine.twists import Twist, TwistKind, taught_guess, usual
from guessbot.wording import coaching, twists
from guessbot.wording.language import ENGLISH
from tests.chat.classroom import start_round
from tests.chat.steps import play_best


async def reach_level(world, nth):
    for _ in range(nth - 1):
        await world.ann("levels")
        await play_best(world, world.ann)


@pytest.mark.parametrize("mode", ["level", "daily", "class"])
async def test_the_stars_lead_outside_the_ordinary_game(sqlite_world, mode):
    ann = sqlite_world.ann
    if mode == "level":
        await reach_level(sqlite_world, 2)
        await ann("levels")
    elif mode == "daily":
        await ann("daily")
    else:
        await ann.press(await start_round(sqlite_world, games=1), "Join")
    won = await play_best(sqlite_world, ann)
    assert won.embed.description.splitlines()[1] == "⭐⭐⭐"
    assert not re.search("impressive|Good Job|lucky", won.text)


async def test_a_servers_own_verdict_still_shows_in_a_level(sqlite_world):
    await sqlite_world.teacher("settings", slow="Got there!")
    await reach_level(sqlite_world, 2)
    await sqlite_world.ann("levels")
    won = await sqlite_world.ann.halve(1)
    assert "**Got there!** ⭐⭐⭐" in won


async def test_a_level_gives_its_rule_before_a_lucky_guess_fails_it(sqlite_world):
    ann, rule = sqlite_world.ann, "Win with two stars to pass. Stars are for smart guesses"
    assert rule in await ann("levels")
    lucky = await ann.guess(1)
    assert rule in lucky and "That was lucky" not in lucky and "Next level" not in lucky.buttons
    await reach_level(sqlite_world, 2)
    assert rule not in await ann("levels", level=1)


async def test_only_a_win_of_the_last_level_celebrates(sqlite_world):
    await reach_level(sqlite_world, 11)
    await sqlite_world.ann("levels")
    given_up = await sqlite_world.ann("quit")
    assert "Level 10" in given_up and "🎉" not in given_up


async def test_the_better_guess_is_the_one_that_the_tip_gives(sqlite_world):
    sqlite_world.secrets(73)
    await sqlite_world.ann("play", twist="steep")
    card = await sqlite_world.ann.guess(25, 80, 60, 70, 73)
    game = Guessing(Span(1, 100), 73, twist=usual(TwistKind.STEEP))
    for guess in (25, 80, 60, 70, 73):
        game = game.guess(guess)
    assert costliest(game)[1] == 44  # 26 + 74 / 4, rounded down.
    assert "go 1/4 of the way up what is left, and round down" in card


def test_keeping_to_the_tip_is_never_called_a_slip():
    game = Guessing(Span(1, 10), 10, twist=usual(TwistKind.STEEP))
    while not game.won:
        game = game.guess(taught_guess(game.twist, game.span, game.moves))
    advice = coaching.next_time(ENGLISH, game, reviewable=True, has_verdict=False)
    assert advice is None


@pytest.mark.parametrize("kind", [TwistKind.STEEP, TwistKind.LOADED])
@pytest.mark.parametrize("strength", [3, 5, 10, -3, -5, -10])
def test_a_tips_words_give_its_example(kind, strength):
    words = twists.idea(ENGLISH, Twist(kind, strength), Span(1, 100))
    pattern = r"(1/\d+) of the way (up|down) .* round (up|down)\. .* start with (\d+)"
    share, way, rounding, example = re.search(pattern, words).groups()
    exact = 1 + 99 * Fraction(share) if way == "up" else 100 - 99 * Fraction(share)
    assert int(example) == (ceil if rounding == "up" else floor)(exact)
    assert (int(example) > 50) == ((kind is TwistKind.LOADED) == (strength > 0))


@pytest.mark.parametrize("options", [{}, {"twist": "blind"}, {"twist": "steep"}])
async def test_a_class_round_gives_no_method_away(sqlite_world, options):
    ann = sqlite_world.ann
    sqlite_world.secrets(90, 90, 90)
    cards = [await ann.press(await start_round(sqlite_world, games=3, **options), "Join")]
    cards += [await ann.guess(number) for number in (1, 2, 90, 3)]
    cards.append(await ann.press(await ann("quit"), "Forfeit"))
    assert "game 3 of 3" in cards[-1]
    assert not re.search("(?i)halv|halfway|middle|💡|was better", str(cards))
    assert "Halve the range" in await sqlite_world.bob.in_dm()("play")


@pytest.mark.parametrize("typed", ["5 guesses", "=5", "= 5.", "n = 5", "5 Versuche", "5 essais"])
async def test_the_quiz_reads_an_answer_as_a_pupil_writes_it(sqlite_world, typed):
    ann = sqlite_world.ann
    card = await ann.press(await ann("learn", topic="questions"), "Test me")
    for unclear in ("5 or 6", "5o", "not 5", "5.5 guesses", "4 = 5"):
        await ann.fill(card, "Answer", number=unclear)
        assert card.title == "Question 1 of 6"
    assert "Question 1 was right" in await ann.fill(card, "Answer", number=typed)


async def test_the_python_page_leads_to_writing_your_own(sqlite_world):
    page = await sqlite_world.ann("learn", topic="python")
    assert "`/code`" in page and "Copy it" not in page
