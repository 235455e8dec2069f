import pytest

from guessbot.engine.span import LIMIT
from guessbot.wording.language import LANGUAGES, language
from tests.chat.classroom import rows

GERMAN, FRENCH, SPANISH = map(language, ("de", "fr", "es"))


async def test_own_cards_follow_the_player_and_boards_the_server(world):
    world.changes = {"locale": "de", "guild_locale": "fr"}
    world.secrets(7)
    assert "1.000.000" in await world.ann("play", high="1 000 000")
    assert (await world.ann.guess("500.000")).title == GERMAN("Too High!")
    await world.teacher("class start")
    (board,) = world.posts()
    assert board.buttons == [FRENCH("Join"), FRENCH("My result")]
    await world.teacher("settings", language="es")
    assert GERMAN("Guess") in (await world.ann.press(board, FRENCH("Join"))).buttons
    await world.teacher("class end")
    assert world.posts()[-1].title == SPANISH("Results")
    assert SPANISH("Leaderboard") in await world.ann("leaderboard")
    await world.teacher("settings", language="default")
    assert FRENCH("Leaderboard") in await world.ann("leaderboard")


async def test_a_typed_dm_uses_the_language_last_seen(world):
    ann = world.ann.in_dm()
    world.changes = {"locale": "es-ES"}
    await ann("think")
    await world.restart()
    assert (await ann.type("Más alto")).title == SPANISH("Is your number {mid}?", mid=75)
    world.changes = {"locale": "de"}
    await world.ann("play")
    assert (await ann.type("l")).title == GERMAN("Is your number {mid}?", mid=62)
    world.changes = {"locale": "ja"}
    await world.ann("play")
    assert (await ann.type("kleiner")).title == "Is your number 56?"


async def test_descriptions_and_choices_are_translated_and_names_are_not(sqlite_world):
    def check(item, is_choice=False):
        translations = item["name_localizations" if is_choice else "description_localizations"]
        assert {"de", "fr", "es-ES", "es-419"} <= set(translations)
        assert all(0 < len(text) <= 100 for text in translations.values()), translations
        assert is_choice or not item.get("name_localizations")
        for option in item.get("options", []):
            check(option)
        for choice in item.get("choices", []):
            check(choice, is_choice=True)

    (registration,) = sqlite_world.requests("PUT", "/commands")
    for command in registration.json:
        check(command)


async def test_a_german_teachers_spreadsheet_opens_in_german_excel(sqlite_world):
    world = sqlite_world
    await world.teacher("class start")
    await world.ann.press(world.posts()[0], "Join")
    await world.ann.guess(25)
    world.changes = {"locale": "de"}
    (student,) = rows((await world.teacher("class report")).files["students.csv"], delimiter=";")
    assert student["waste"] == "0,19"


@pytest.mark.parametrize("code", LANGUAGES)
async def test_the_longest_cards_fit_in_a_plain_message(sqlite_world, code):
    """Without Embed Links a card has 2,000 characters. SimCord enforces the other limits."""
    world, say, largest = sqlite_world, language(code), {"low": -LIMIT, "high": LIMIT}
    world.changes = {"locale": {"en": "en-US", "es": "es-ES"}.get(code, code)}
    player = world.member("_" * 32)
    await player("play", **largest)
    won = await player.guess(*range(-LIMIT + 10**14 + 8, -LIMIT + 10**14, -1), -LIMIT)
    cards = [
        won,
        await player.press(won, say("Review")),
        await player("stats"),
        await player("help"),
    ]
    cards.append(await player("watch", secret=-LIMIT, **largest))
    for _ in range(45):
        await player.press(cards[-1], say("Step"))
    await player("think", **largest)
    for _ in range(45):
        await player("answer", reply="l")
    cards.append(await player("practice", secret=-LIMIT, **largest))
    practice = await player.press(cards[-1], say("Start over"))
    form = await player.open(practice, say("Fill in row"))
    cards += [await player.submit(form, low=1, high=2, mid=3, answer="h"), await player("quit")]
    assert max(len(card.text) for card in cards) < 1950


@pytest.mark.parametrize(("features", "code"), [([], "fr"), (["COMMUNITY"], "en")])
async def test_only_a_community_has_chosen_english(sqlite_world, features, code):
    world = sqlite_world
    world.env.bot.get_guild(world.guild.id).features = features
    world.changes = {"locale": "fr", "guild_locale": "en-US"}
    await world.teacher("class start")
    assert world.posts()[-1].title == language(code)("Press Join to play")
