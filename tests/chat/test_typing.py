async def test_guessing_by_typing(world):
    world.secrets(30)
    ann = world.ann.in_dm()
    assert (await ann.type("50")).title == "Too High!"
    assert "not a whole number" in await ann.type("7.5")
    for text in ("hello", "h", "I am 13"):
        assert "Still possible: **1 to 49**" in await ann.type(text)
    assert "2 tries" in await ann.type(" 30? ")


async def test_thinking_by_typing(world):
    ann = world.ann.in_dm()
    pointer = await ann.type("hi")
    assert pointer.buttons == [
        "Guess my number",
        "I'll guess yours",
        "Levels",
        "Today's puzzle",
        "All commands",
    ]
    assert (await ann.type("higher")).buttons == pointer.buttons
    await ann.press(pointer, "I'll guess yours")
    assert (await ann.type("h")).title == "Is your number 75?"
    assert (await ann.type("Lower")).title == "Is your number 62?"
    for text in ("what?", "62", "7.5"):
        assert "62? Type h (higher), l (lower) or c (correct)" in await ann.type(text)
    assert (await ann.type("correct")).title == "Yay! I guessed your number!"


async def test_commands_and_typing_share_the_dms_game(world):
    ann = world.ann.in_dm()
    await ann.guess(50)
    assert "2 tries so far" in await ann.type("20")


async def test_a_number_typed_in_a_server_is_only_chat(world):
    await world.ann("race start")
    await world.ann.type("1")
    assert not world.channel.last_message.reactions
    assert await world.rows("SELECT * FROM contest_guesses") == []
    assert not world.env.bot.intents.message_content


async def test_undoing_and_quitting_by_typing(world):
    ann = world.ann.in_dm()
    await ann("think", high=2)
    assert "inconsistent" in await ann.type("l")
    assert (await ann.type("Undo")).title == "Is your number 1?"
    assert "You gave up" in await ann.type("/quit")
    assert "Shall we play?" in await ann.type("give up")


async def test_messages_that_arrive_together_keep_their_order(world):
    ann = world.ann.in_dm()
    await ann("think", high=1000)
    with world.holding() as held:
        for text in "hlhlhlh":
            await ann.type(text)
    await world.deliver([*held, *held])
    assert "It was **667**" in await ann.type("c")
