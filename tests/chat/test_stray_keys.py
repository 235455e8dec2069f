"""No slip of the finger costs a game."""

import pytest


async def test_a_number_after_inconsistent_answers_asks_first(world):
    ann = world.ann.in_dm()
    await ann("think", high=2)
    await ann.type("l")
    assert (await ann.type("73")).buttons == ["Go on", "Start over"]
    assert (await ann.type("undo")).title == "Is your number 1?"


async def test_q_asks_and_quit_does_not(sqlite_world):
    ann = sqlite_world.ann.in_dm()
    await ann.type("50")
    assert (await ann.type("q")).title == "Give up this game?"
    assert "2 tries so far" in await ann.type("25")
    assert "You gave up" in await ann.type("quit")


async def test_a_mistaken_correct_can_be_undone(world):
    ann = world.ann.in_dm()
    card = await ann("think")
    await ann.press(card, "Higher")
    await ann.press(card, "Correct")
    assert (await ann.press(card, "Undo")).title == "Is your number 75?"
    await ann.type("c")
    assert (await ann.type("u")).title == "Is your number 75?"
    won = await ann.type("c")
    await ann.type("50")
    assert "another game" in await ann.press(won, "Undo")
    assert "2 tries so far" in await ann.type("25")


async def test_a_replaced_game_was_not_given_up(sqlite_world):
    ann = sqlite_world.ann
    won = await ann.guess(1)
    again = await ann.press(won, "Play again")
    await ann.press(won, "Harder")
    await ann.press(again, "Give up")
    assert "A new game took this one's place" in again and "gave up" not in again


async def test_start_over_between_private_and_public_leaves_only_the_new_card_live(sqlite_world):
    ann = sqlite_world.ann
    practice = await ann("practice", secret=75)
    await ann.fill(practice, "Fill in row", low=1, high=100, mid=50, answer="h")
    question = await ann("play")
    game = await ann.press(question, "Start over")
    assert question.private and not question.buttons and not game.private and game.buttons


@pytest.mark.parametrize(
    ("box", "typed", "words"),
    [
        ("high", "1oo", "**high**: I can't read “1oo”"),
        ("mid", "50.5", "**mid**: “50.5” is not a whole number. Round **down**"),
        ("answer", "x", "**answer**: I can't read"),
    ],
)
async def test_an_unreadable_box_is_named_and_the_others_are_kept(sqlite_world, box, typed, words):
    ann, row = sqlite_world.ann, {"low": "1", "high": "100", "mid": "50", "answer": "h"}
    card = await ann("practice", secret=75)
    refusal = await ann.fill(card, "Fill in row", **row | {box: typed})
    assert words in refusal and refusal.id == card.id and card.buttons == ["Fix it", "Give up"]
    form = await ann.open(refusal, "Fix it")
    boxes = [each["component"] for each in form.modal["components"][1:]]
    assert {b["custom_id"]: b.get("value") for b in boxes} == row | {box: None}
    await ann.submit(form, **row)
    assert card.title == "Row 2" and words not in card and card.buttons[0] == "Fill in row"


async def test_asking_for_a_private_game_is_answered_in_private(sqlite_world):
    ann = sqlite_world.ann
    await ann.guess(50)
    test_me = await ann.press(await ann("learn", topic="questions"), "Test me")
    for question in (test_me, await ann("practice"), await ann("levels")):
        assert question.private and question.buttons == ["Go on", "Start over"]
    assert (await ann.press(test_me, "Start over")).title == "Question 1 of 6"


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("again", "from **1** to **20**"),
        ("Harder!", "from **1** to **200**"),
        ("help", "Shall we play?"),
        ("think", "Is your number 50?"),
        ("/daily", "Today's puzzle"),
        ("levels", "Level 1"),
        ("review", "Best guesses: 1 of 2"),
        ("learn", "The idea"),
        ("is it 50?", "You guessed **50**"),
        ("/guess 25", "You guessed **25**"),
        ("I have 2 cats", "Shall we play?"),
        ("50.5", "not a whole number"),
    ],
)
async def test_words_in_a_dm(sqlite_world, typed, words):
    ann = sqlite_world.ann.in_dm()
    await ann("play", high=20)
    await ann.guess(10, 1)
    assert words in await ann.type(typed)


async def test_a_number_from_the_last_games_range_is_offered_that_range(world):
    await world.ann("play", high=1000)
    await world.ann.guess(1)
    refusal = await world.ann.guess(500)
    assert "outside the range" in refusal
    await world.ann.press(refusal, "Play 1 to 1,000")
    assert "1 to 499" in await world.ann.guess(500)


async def test_the_way_on_keeps_its_place(sqlite_world):
    ann = sqlite_world.ann
    lesson, search = await ann("learn"), await ann("watch", secret=73)
    for _ in range(2):
        assert (await ann.press(lesson, "Next")).buttons[0] == "Next"
        assert (await ann.press(search, "Step")).buttons[0] == "Step"
    assert "round down" in await ann("learn", topic="pseudocode")
