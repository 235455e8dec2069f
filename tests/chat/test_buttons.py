from guessbot.engine.span import LIMIT


async def test_a_whole_game_on_one_card_across_a_restart(world):
    world.secrets(25)
    card = await world.ann("play")
    assert card.buttons == ["Guess", "Give up"]
    assert (await world.ann.fill(card, "Guess", number=50)).id == card.id
    form = await world.ann.open(card, "Guess")
    await world.restart()
    await world.ann.submit(form, number="25!")
    assert card.title == "Correct! It was 25"
    assert card.buttons == ["Play again", "Review", "Harder", "Swap roles"]


async def test_what_follows_a_game(world):
    card = await world.ann.guess(1)
    assert "from **1** to **1,000**" in await world.ann.press(card, "Harder")
    swapped = await world.ann.press(card, "Swap roles")
    assert swapped.title == "Is your number 50?"
    await world.ann.press(swapped, "Correct")
    assert "thinking of a number" in await world.ann.press(swapped, "Swap roles")


async def test_play_again_pressed_twice_is_one_game(world):
    card = await world.ann.guess(1)
    first, _second = [await world.ann.press(card, "Play again") for _ in range(2)]
    assert (await world.ann.fill(first, "Guess", number=50)).title == "Too High!"


async def test_someone_elses_press_gets_a_private_word(world):
    finished, guessing = await world.ann.guess(1), await world.ann.guess(50)
    thinking, watching = await world.teacher("think"), await world.teacher("watch")
    asking = await world.ann("think")
    assert asking.private
    assert "someone else's" in await world.bob.press(finished, "Review")
    for card in (guessing, thinking, watching):
        before = card.text
        for label in card.buttons:
            reply = await world.bob.press(card, label)
            assert reply.private and "someone else's" in reply
        assert card.text == before


async def test_a_stale_card_makes_no_move_and_is_redrawn(world):
    old = await world.ann("think")
    await world.ann("answer", reply="h")
    await world.ann.press(old, "Higher")
    assert old.title == "Is your number 75?" and "out of date" in old


async def test_an_older_cards_form_takes_a_guess_that_is_still_fair(world):
    card = await world.ann("play")
    forms = [await world.ann.open(card, "Guess") for _ in range(2)]
    await world.ann.guess(50)
    ruled_out = await world.ann.submit(forms[0], number=70)
    assert "1 try so far" in ruled_out and "out of date" in ruled_out
    assert "2 tries so far" in await world.ann.submit(forms[1], number=20)


async def test_a_card_stays_stale_when_undo_brings_its_question_back(world):
    old = await world.ann("think")
    await world.ann.press(await world.ann("answer", reply="h"), "Undo")
    assert (await world.ann.press(old, "Higher")).title == "Is your number 50?"


async def test_a_double_press_is_one_move(world):
    card = await world.ann("think")
    with world.holding() as presses:
        for _ in range(2):
            await world.ann.press(card, "Higher")
    await world.deliver(presses)
    assert card.title == "Is your number 75?"


async def test_a_game_with_moves_is_not_replaced_without_asking(world):
    await world.ann.guess(50)
    question = await world.ann("think", high=10)
    assert "1 to 49" in question and question.buttons == ["Go on", "Start over"]
    assert (await world.ann.press(question, "Go on")).buttons == ["Guess", "Give up"]
    question = await world.ann("think", high=10)
    assert (await world.ann.press(question, "Start over")).title == "Is your number 5?"


async def test_start_over_asks_again_if_the_game_has_moved_on(world):
    await world.ann.guess(50)
    question = await world.ann("play")
    await world.ann.guess(20)
    again = await world.ann.press(question, "Start over")
    assert "2 tries so far" in again and "Start over" in again.buttons


async def test_practice_that_replaces_a_public_game_stays_private(sqlite_world):
    ann = sqlite_world.ann
    await ann.guess(50)
    question = await ann("practice", secret=-LIMIT, low=-LIMIT, high=1 - LIMIT)
    card = await ann.press(question, "Start over")
    assert card.private and card.title == "Row 1"


async def test_a_button_that_we_do_not_know_is_answered(sqlite_world):
    card = await sqlite_world.ann("play")
    sqlite_world.changes = {"data": {"custom_id": "quit:x", "component_type": 2}}
    assert (await sqlite_world.ann.press(card, "Give up")).private


async def test_discord_py_keeps_no_views_or_forms(sqlite_world):
    await sqlite_world.ann.open(await sqlite_world.ann("play"), "Guess")
    store = sqlite_world.env.bot._connection._view_store
    assert not (store._views or store._modals or store._synced_message_views)
