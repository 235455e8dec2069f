import re

from guessbot.engine.span import LIMIT, true_hint


def asked(card):
    return int(re.fullmatch(r"Is your number (.+)\?", card.title)[1].replace(",", ""))


async def answer_all(player, answers):
    for reply in answers:
        card = await player("answer", reply=reply)
    return card


async def test_every_secret_in_1_to_100_is_found_in_at_most_7(sqlite_world):
    ann = sqlite_world.ann
    for secret in range(1, 101):
        card, guesses = await ann("think"), []
        while card.title != "Yay! I guessed your number!":
            guesses.append(asked(card))
            card = await ann("answer", reply=true_hint(secret, guesses[-1]))
        assert guesses[-1] == secret and len(guesses) <= 7
        assert f"I needed {len(guesses)} guess" in card


async def test_each_card_shows_the_table_so_far(world):
    await world.ann("think")
    card = await answer_all(world.ann, "hl")
    assert card.title == "Is your number 62?"
    assert card.embed.description.splitlines()[1:-1] == [
        "low  high  mid  answer",
        "  1   100   50  higher",
        " 51   100   75   lower",
        " 51    74   62       ?",
    ]


async def test_inconsistent_answers_name_both_facts_and_can_be_undone(world):
    await world.ann("think")
    card = await answer_all(world.ann, "hlllll")
    assert "inconsistent" in card and "higher than 50 and lower than 51" in card
    assert "inconsistent" in await world.ann("answer", reply="c")
    assert (await world.ann.press(card, "Undo")).title == "Is your number 51?"


async def test_answers_that_leave_the_range_name_its_end(sqlite_world):
    await sqlite_world.ann("think", high=2)
    assert "lower than 1 when the range starts at 1" in await answer_all(sqlite_world.ann, "l")
    await sqlite_world.ann("think", high=2)
    assert "higher than 2 when the range ends at 2" in await answer_all(sqlite_world.ann, "hh")


async def test_the_wrong_command_says_what_is_going_on(world):
    assert "no game here" in await world.ann("answer", reply="h")
    await world.ann("think")
    await world.bob("play")
    for reply, hint in [
        (await world.ann.guess(5), "/answer"),
        (await world.bob("answer", reply="h"), "/guess"),
    ]:
        assert reply.private and hint in reply


async def test_the_lie_is_found_out(world):
    card, told = await world.ann("think", lies=True), []
    while card.title.startswith("Is your"):
        told.append(asked(card))
        hint = true_hint(37, told[-1])
        card = await world.ann("answer", reply=hint.opposite if len(told) == 2 else hint)
    assert "It was **37**" in card and "Answer 2 was the lie" in card and f"to {told[1]}." in card
    await world.ann.press(card, "Play again")
    assert "no lie" in await world.ann("answer", reply="c")


async def test_too_many_lies_end_as_inconsistent(sqlite_world):
    card = await sqlite_world.ann("think", lies=True, high=10)
    while "Higher" in card.buttons:
        card = await sqlite_world.ann.press(card, "Higher")
    assert "inconsistent" in card and "only one lie" in card


async def test_cards_fit_on_the_largest_range(sqlite_world):
    for lies in (False, True):
        card = await sqlite_world.ann("think", low=-LIMIT, high=LIMIT, lies=lies)
        while "Lower" in card.buttons:
            card = await sqlite_world.ann.press(card, "Lower")
            assert len(card.text) < 2000
        assert "inconsistent" in card
