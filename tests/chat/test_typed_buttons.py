"""In a DM, you can type whatever a button says."""

import pytest

from guessbot.wording.language import LANGUAGES, language
from guessbot.wording.words import _SYNONYMS


@pytest.fixture
def ann(sqlite_world):
    return sqlite_world.ann.in_dm()


async def types(player, *messages):
    return [await player.type(each) for each in messages][-1]


async def test_yes_answers_the_last_question_even_after_a_restart(world):
    ann = world.ann.in_dm()
    assert (await types(ann, "think", "h", "q")).title == "Give up this game?"
    assert (await ann.type("No")).title == "Is your number 75?"
    await ann.type("q")
    await world.restart()
    assert "You gave up" in await ann.type("yes")
    assert "It was **50**" in await types(ann, "again", "yes")


@pytest.mark.parametrize("code", LANGUAGES)
async def test_every_word_for_yes_and_no(ann, code):
    for meaning, title in (("yes", "Game over"), ("no", "Is your number 75?")):
        for word in language(code)(_SYNONYMS[meaning]).split(","):
            assert (await types(ann, "quit", "think", "h", "q", word)).title == title


async def test_a_question_is_over_once_something_else_was_said(ann):
    assert "Cancelled" in await types(ann, "50", "privacy", "delete", "no")
    await types(ann, "yes", "delete everything", "privacy", "delete", "help", "yes")
    assert "2 tries so far" in await ann.type("25")


async def test_export_and_delete_by_typing(sqlite_world, ann):
    assert b"last_card" in (await types(ann, "50", "privacy", "export")).files["guessbot.json"]
    assert "is deleted" in await types(ann, "delete", "yes")
    assert await sqlite_world.rows("SELECT * FROM last_cards") == []


async def test_yes_takes_up_an_offer_and_starts_over(ann):
    assert (await types(ann, "hi", "y")).title == "Guess my number"
    assert "End it and start over?" in await types(ann, "50", "practice")
    assert (await ann.type("go on")).title == "Too High!"
    assert (await types(ann, "practice", "yes")).title == "Row 1"


async def test_the_last_card_may_come_from_a_command_or_a_button(ann):
    page = await ann("learn")
    assert "page 2 of" in await ann.type("next")
    await ann.press(await ann("learn", topic="growth"), "Next")
    assert "page 4 of" in await ann.type("BACK!")
    await ann.open(page, "Next")
    assert "page 3 of" in await types(ann, "stats", "nxet", "next")


@pytest.mark.parametrize(
    ("typed", "page"),
    [("Siguiente", 3), ("weiter", 3), ("suivant", 3), ("zuruck", 1), ("ATRAS", 1)],
)
async def test_a_label_in_another_language(ann, typed, page):
    assert f"page {page} of" in await types(ann, "learn", "next", typed)


async def test_a_page_in_german_turns_in_german(sqlite_world, ann):
    sqlite_world.changes = {"locale": "de"}
    await ann("learn")
    assert (await ann.type("next")).title == language("de")("The method in pseudocode")


async def test_next_opens_a_level_only_where_a_card_offers_one(ann):
    assert "Shall we play?" in await ann.type("next")
    assert "Level 2" in await types(ann, "levels", "5", "2", "1", "next")


async def test_forfeit_and_share(ann):
    assert (await types(ann, "daily", "30", "give up")).title == "Forfeit this game?"
    assert "You gave up" in await ann.type("forfeit")
    assert (await ann.type("share")).title == "Not solved"


async def test_a_quiz_by_typing(ann):
    await ann("learn", topic="questions")
    assert (await ann.type("test me")).title == "Question 1 of 6"
    assert "Type your answer" in await ann.type("answer")
    assert "not a whole number" in await ann.type("4.5")
    assert "in a quiz" in await types(ann, "5 guesses", "=6", "2", "8")
    assert (await types(ann, "8,4,2", "5", "line 2")).title == "6 of 6 right"


async def test_a_form_cannot_be_opened_by_typing(ann):
    assert "Type a whole number" in await types(ann, "play", "guess")
    offer = await types(ann, "practice", "fill in row")
    row = await ann.fill(offer, "Fill in row", low=1, high=100, mid=50, answer="l")
    assert row.title == "Row 2"


async def test_the_words_for_the_latest_game_outlast_its_card(ann):
    await ann("play", high=20)
    assert "Best guesses: 1 of 2" in await types(ann, "10", "1", "learn", "review")
    assert "**1** to **20**" in await ann.type("again")
    assert "**1** to **200**" in await ann.type("harder")


async def test_every_command_and_each_of_its_buttons_can_be_typed(sqlite_world):
    """A handler that needs an interaction would log its failure, which fails the test."""

    def newcomer():
        return sqlite_world.member("new").in_dm()

    ran = set()
    for command in sqlite_world.env.bot.tree.get_commands():
        card = await newcomer().type(command.name)
        if "Shall we play?" not in card:
            ran.add(command.name)
            for label in card.buttons:
                assert "Shall we" not in await types(newcomer(), command.name, label), label
    assert ran >= {"play", "think", "levels", "daily", "practice", "watch", "stats"}
    assert not ran & {"settings", "leaderboard", "class", "duel"}


async def test_only_the_bots_own_dm_is_remembered(sqlite_world, ann):
    await sqlite_world.ann("learn")
    sqlite_world.changes = {"context": 2}  # A DM with a friend.
    await ann("learn")
    assert await sqlite_world.rows("SELECT * FROM last_cards") == []


@pytest.mark.parametrize("slip", ["o", "s", "j", "y", "jo"])
async def test_a_slip_agrees_to_nothing_that_cannot_be_undone(ann, slip):
    await types(ann, "daily", "30", "give up", slip, "privacy", "delete", slip)
    assert "You guessed **50**" in await ann.type("50") and "Forfeit" in await ann.type("give up")


async def test_a_typed_word_reaches_only_the_game_in_hand(sqlite_world, ann):
    await types(ann, "think", "h", "daily")
    for word in ("undo", "yes", "h"):
        assert "Type a whole number" in await ann.type(word)
    assert "Daily puzzle" in await ann.type("30")
    assert await sqlite_world.rows("SELECT version FROM games") == [(1,), (1,)]
