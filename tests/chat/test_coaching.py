import re
from io import BytesIO

import pytest
from PIL import Image

from guessbot.engine.search import trace
from guessbot.engine.span import LIMIT, Span
from tests.chat.classroom import start_round
from tests.chat.steps import seals


async def test_unlucky_perfect_play_hears_that_every_guess_was_a_best_one(sqlite_world):
    sqlite_world.secrets(100)
    win = await sqlite_world.ann.halve(100)
    assert "Not very impressive.** ⭐⭐⭐\n\nBut you guessed well" in win and "1.2" not in win
    assert "bad luck added 1.2" in await sqlite_world.ann.press(win, "Review")


@pytest.mark.parametrize(
    ("guesses", "stars", "advice"),
    [
        ((35, 15, 8, 4, 2, 1), 3, "you guessed well"),
        ((25, 12), 2, "**50** was a better guess than **25**"),
        ((50, 1), 1, "50 → 1\n**Good Job.** ⭐"),
        ((100, 1), 1, "With 1 to 100 left, **50** was a better guess than **100**."),
    ],
)
async def test_stars_follow_waste_alone(sqlite_world, guesses, stars, advice):
    sqlite_world.secrets(guesses[-1])
    win = await sqlite_world.ann.guess(*guesses)
    assert win.text.count("⭐") == stars and advice in win


async def test_two_wasteful_guesses_running_bring_the_sum(sqlite_world):
    ann = sqlite_world.ann
    sqlite_world.secrets(90)
    assert "middle" not in await ann.guess(11)
    assert "Try the middle: (13 + 100) ÷ 2 = 56.5, rounded down to 56" in await ann.guess(12)
    assert "middle" not in await ann.guess(56)
    assert "middle" not in await ann.guess(57)
    assert (await ann.guess(59)).text.endswith("(60 + 100) ÷ 2 = 80")


async def test_the_sum_stays_out_of_class_rounds_and_a_better_guess_waits_for_review(world):
    world.secrets(90, 90)
    await world.ann.press(await start_round(world, games=2), "Join")
    assert "middle" not in await world.ann.guess(11, 12)
    first = await world.ann.guess(90)
    assert "⭐" in first and "better guess" not in first
    assert "better guess" in await world.ann.guess(11, 90)


@pytest.mark.parametrize("mode", ["level", "class"])
async def test_levels_and_class_rounds_have_no_seal(sqlite_world, mode):
    ann = sqlite_world.ann
    if mode == "level":
        card = await ann("levels")
    else:
        card = await ann.press(await start_round(sqlite_world, games=1), "Join")
    assert not seals(card)
    await ann.fill(card, "Guess", number=1)
    review = await ann.press(card, card.buttons[-1])
    assert review.title == "Best guesses: 0 of 1" and not review.buttons


async def test_the_last_five_numbers_are_buttons(world):
    world.secrets(4)
    assert (await world.ann.guess(7)).buttons == ["Guess", "Give up"]
    card = await world.ann.guess(6)
    assert card.buttons == ["Guess", "Give up", "1", "2", "3", "4", "5"]
    assert "in 3 tries" in await world.ann.press(card, "4")


async def test_the_review_judges_each_guess(world):
    world.secrets(8, low=0)
    first = await world.ann("play", low=0, high=99)
    win = await world.ann.guess(35, 15, 10, 5, 7, 8)
    review = await world.ann.press(win, "Review")
    assert review.private and review.title == "Best guesses: 4 of 6"
    assert "**35** too high · wasted 0.01\n↳ range 0 to 99 · best 36 to 63" in review
    assert "**15** too high · a best guess\n↳ range 0 to 34 · best 15 to 19" in review
    assert "averages 5.8 tries; your choices added 0.21 to that, and luck took 0.01 off" in review
    assert not seals(first) and review.buttons == []
    assert Image.open(BytesIO(review.files["review.png"])).width == 640
    (upload,) = world.requests("POST", "/callback")[-1].json["data"]["attachments"]
    assert "100; 35; 15; 10; 4; 2" in upload["description"]


async def test_the_review_stands_alone_without_attach_files(sqlite_world):
    win = await sqlite_world.ann.guess(50, 1)
    sqlite_world.changes = {"app_permissions": str(1 << 14)}
    review = await sqlite_world.ann.press(win, "Review")
    assert review.files == {} and "best 37 to 64" in review and "🟦" not in review


async def test_a_tiny_waste_is_not_shown_as_none(sqlite_world):
    await sqlite_world.ann("play", high=1000)
    review = await sqlite_world.ann.press(await sqlite_world.ann.guess(488, 1), "Review")
    assert "wasted <0.01" in review


async def test_watching_step_by_step(sqlite_world):
    ann = sqlite_world.ann
    card = await ann("watch", secret=73)
    assert (
        " 72    74   73  correct" in card and "6 guesses. The worst case for 1 to 100 is 7" in card
    )
    marked = []
    while "Step" in card.buttons:
        await ann.press(card, "Step")
        marked += re.findall(r"→ +(.*)", card.text)
        assert f"The line that just ran: `{marked[-1]}`" in card
    up, down = "low = mid + 1", "high = mid - 1"
    assert marked == [up, down, up, up, up, 'print("Found:", mid)']
    assert (await ann.press(card, "Done")).title == "Searching for 73"


async def test_watching_draws_a_secret_refuses_a_bad_one_and_fits_any_range(sqlite_world):
    ann = sqlite_world.ann
    sqlite_world.secrets(12)
    assert (await ann("watch")).title == "Searching for 12"
    assert "outside the range" in await ann("watch", secret=101)
    card = await ann("watch", secret=-LIMIT, low=-LIMIT, high=LIMIT)
    while "Step" in card.buttons:
        assert len((await ann.press(card, "Step")).text) < 2000


async def write(player, card, low, high, mid, answer):
    return await player.fill(card, "Fill in row", low=low, high=high, mid=mid, answer=answer)


async def test_practice_names_each_slip_and_counts_rows_right_first_time(world):
    ann = world.ann
    card = await ann("practice", secret=73)
    assert card.private
    assert "rounded up" in await write(ann, card, 1, 100, 51, "h")
    assert "wrong way round" in await write(ann, card, 1, 100, 50, "lower")
    assert "can't read “x”" in await write(ann, card, 1, 100, 50, "x")
    await ann.fill(card, "Fix it", low=1, high=100, mid=50, answer="h")
    form = str((await ann.open(card, "Fill in row")).modal)
    assert (
        "**73**" in form and "low 1 · high 100 · mid 50 · higher" in form and "round down" in form
    )
    assert "kept mid in the range" in await write(ann, card, 50, 100, 75, "l")
    assert "moved the wrong bound" in await write(ann, card, 1, 49, 25, "h")
    assert "Fill in row" in await ann.guess(5)
    await world.restart()
    for row in trace(Span(1, 100), 73)[1:]:
        await write(ann, card, *row)
    assert "4 of 6 rows right first time" in card


async def test_giving_up_practice_shows_the_solution_on_any_range(sqlite_world):
    card = await sqlite_world.ann("practice", secret=-LIMIT, low=-LIMIT, high=LIMIT)
    await write(sqlite_world.ann, card, -LIMIT, LIMIT, 0, "l")
    await sqlite_world.ann.press(card, "Give up")
    assert "correct" in card and len(card.text) < 2000


async def test_the_lessons_turn_like_pages(sqlite_world):
    ann = sqlite_world.ann
    card = await ann("learn")
    assert card.private and card.buttons == ["Next"] and "**37 to 64**" in card
    pages = [(await ann.press(card, "Next")).text for _ in range(7)]
    assert card.buttons == ["Test me", "Back"] and "69 of the secrets" in card
    assert re.findall(r" (\d+)\n", pages[2])[-5:] == ["4", "7", "10", "20", "30"]
    assert "**27** is too big: go left. **8** is too small: go right." in pages[3]
    assert "open with **21 to 26**" in pages[4] and "open with **81**" in pages[4]
    assert "git bisect" in await ann.press(card, "Back")


@pytest.mark.parametrize("topic", ["python", "growth"])
async def test_a_shared_page_turns_only_for_its_owner(sqlite_world, topic):
    card = await sqlite_world.teacher("learn", topic=topic, share=True)
    title = card.title
    copy = await sqlite_world.bob.press(card, "Next")
    assert copy.private and not card.private and card.title == title
    assert (await sqlite_world.teacher.press(card, "Next")).id == card.id
    assert card.title == copy.title
