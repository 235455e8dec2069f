"""Playing a program by hand, and sharing it."""

import json
from itertools import count

import pytest

from tests.chat.classroom import boxes, hand_in, start_round, write
from tests.chat.steps import delete_data
from tests.programs.samples import GAME, GUESSER, changed

TELLS = changed(GAME, "count = 0", "count = 0\nprint('Psst:', secret)")


@pytest.fixture(autouse=True)
def seeds(monkeypatch):
    monkeypatch.setattr("guessbot.chance.draw_seed", count(1).__next__)


async def run(player, program, task="guesser"):
    return await player.press(await write(player, program, task), "Run")


async def test_a_run_is_played_by_form_and_outlives_a_restart(world):
    ann = world.ann
    card = await run(ann, GUESSER)
    assert card.private and card.buttons == ["Type", "Again", "Edit", "Variables"]
    form = await ann.open(card, "Type")
    assert [row["label"] for row in form.modal["components"]] == ["50?"]
    await ann.submit(form, reply="h")
    await world.restart()
    await ann.fill(card, "Type", reply="l")
    assert "50? » h\n75? » l\n62?\n" in card and "low" not in card
    await ann.press(card, "Variables")
    await ann.fill(card, "Type", reply="c")
    assert "Found: 62" in card and " 51    74   62  c" in card and card.title == "It has ended"
    assert "Type" not in card.buttons
    await ann.press(card, "Again")
    assert "```\n50?\n```" in card


async def test_each_run_has_dice_of_its_own_which_stay_as_it_goes_on(sqlite_world):
    ann = sqlite_world.ann
    card, secrets = await run(ann, TELLS, "game"), set()
    for _ in range(4):
        secrets.add(secret := card.text.split("Psst: ")[1].split()[0])
        await ann.fill(card, "Type", reply=secret)
        assert "Lucky!" in card
        await ann.press(card, "Again")
    assert len(secrets) > 2


async def test_in_a_dm_they_just_type(sqlite_world):
    ann = sqlite_world.ann.in_dm()
    await run(ann, GUESSER)
    assert "h, l or c!" in await ann.type("help")
    assert "75?" in await ann.type("h")
    assert "low" in await ann.type("variables")
    assert "Found: 75" in await ann.type("c")
    assert (await ann.type("50")).title.startswith("Too ")


@pytest.mark.parametrize(
    ("task", "program", "shown", "step"),
    [
        ("game", 'print("hi")', "hi", "`input()`"),
        ("game", "# 1. Draw a secret", "", "`print`"),
        ("guesser", "for n in (50, 25):\n    print('I guess', n)", "I guess 25", "the other side"),
        ("guesser", 'print(input("Name? "))', "Name?", "print a guess"),
        ("game", 'print(input("Guess: "))', "Guess:", "random.randint"),
        (
            "game",
            'import random\nn = random.randint(0, 99)\nprint(input("Guess: "))',
            "Guess:",
            "compare",
        ),
    ],
)
async def test_a_first_step_is_run_and_not_scolded(sqlite_world, task, program, shown, step):
    card = await write(sqlite_world.ann, program, task)
    assert shown in card and "**Next step:**" in card and step in card and "❌" not in card
    assert ("Type" in card.buttons) == ("input" in program)


async def test_an_error_or_a_limit_in_a_run_is_told(sqlite_world):
    ann = sqlite_world.ann
    card = await run(ann, GAME, "game")
    await ann.fill(card, "Type", reply="fifty")
    assert '6|     guess = int(input("Your\n' in card and "ValueError" in card
    card = await run(ann, changed(GUESSER, 'print("h, l or c!")', "while True: pass"))
    await ann.fill(card, "Type", reply="")
    assert "250 ms" in card


async def test_a_run_has_a_limit_and_only_the_latest_is_kept(sqlite_world, monkeypatch):
    monkeypatch.setattr("guessbot.chat.programs.by_hand.MOST_REPLIES", 2)
    ann = sqlite_world.ann
    first, second = await run(ann, GUESSER), await run(ann, GUESSER)
    assert "That run is over" in await ann.fill(first, "Type", reply="h")
    for _ in range(2):
        await ann.fill(second, "Type", reply="h")
    assert "2 replies at most" in second and "Type" not in second.buttons


async def test_a_doubled_form_makes_one_reply(sqlite_world):
    ann = sqlite_world.ann
    card = await run(ann, GUESSER)
    forms = [await ann.open(card, "Type") for _ in range(2)]
    await ann.submit(forms[0], reply="h")
    assert "moved on" in await ann.submit(forms[1], reply="h")
    assert await sqlite_world.rows("SELECT replies FROM runs") == [('["h"]',)]


async def test_replies_are_a_persons_data(world):
    await world.ann.fill(await run(world.ann, GUESSER), "Type", reply="Zoë")
    exported = await world.ann.press(await world.ann("privacy"), "Export")
    assert "Zoë" in json.loads(exported.files["guessbot.json"])["last_run"][0]["replies"]
    await delete_data(world.ann)
    assert await world.rows("SELECT * FROM runs") == []


async def test_friends_play_a_shared_program_and_see_nothing_inside(world):
    ann, bob = world.ann, world.bob
    passed = await write(ann, changed(GAME, "I have", "@everyone ```I have"), "game")
    post = await ann.press(passed, "Share")
    assert not post.private and "ann wrote" in post and post.buttons == ["Play"]
    assert "already" in await ann.press(passed, "Share")
    await write(ann, "print('a later version')", "game")

    card = await bob.press(post, "Play")
    assert card.private and "ann's program" in card and card.buttons == ["Type", "Again"]
    assert "I have a number" in card and "@" not in card and card.text.count("```") == 2
    await bob.fill(card, "Type", reply="fifty")
    assert "It crashed" in card and "int(" not in card

    await delete_data(ann)
    assert await world.rows("SELECT * FROM runs") == []
    await bob.press(post, "Play")
    assert "ann" not in post and "no longer here" in post and post.buttons == []


async def test_a_share_that_discord_refuses_can_be_tried_again(sqlite_world):
    world, ann = sqlite_world, sqlite_world.ann
    passed = await write(ann, GUESSER)
    world.env.inject_error("POST", "/interactions/*", status=403, code=200000)
    assert "try again" in await ann.press(passed, "Share")
    world.warnings.clear()
    assert (await ann.press(passed, "Share")).buttons == ["Play"]


async def test_nobody_else_can_run_or_open_a_program_that_is_not_shared(sqlite_world):
    world = sqlite_world
    card = await write(world.ann, GUESSER)
    post = await world.bob.press(await write(world.bob, GUESSER), "Share")
    for label in ("Edit", "Run"):
        world.changes = {"data": {"custom_id": card.custom_ids[label], "component_type": 2}}
        refused = await world.bob.press(post, "Play")
        assert "no longer" in refused


async def test_share_needs_a_pass_and_company_and_public_games(sqlite_world):
    world = sqlite_world
    earlier = await write(world.ann, GUESSER)
    assert "Share" not in (await write(world.ann, changed(GUESSER, "<=", "<"))).buttons
    assert "Share" not in (await write(world.ann.in_dm(), GUESSER)).buttons
    await world.teacher("settings", games="private")
    assert "Share" not in (await write(world.ann, GUESSER)).buttons
    assert "keeps games private" in await world.ann.press(earlier, "Share")
    assert boxes(await world.ann.open(earlier, "Edit"))["program"] == GUESSER


async def test_a_dm_is_free_once_its_run_is_stopped_or_replaced(sqlite_world):
    ann, at_home = sqlite_world.ann, sqlite_world.ann.in_dm()
    for leave in (lambda: at_home.type("stop"), lambda: run(ann, GUESSER)):
        await run(at_home, GUESSER)
        await leave()
        assert "Shall we play?" in await at_home.type("help")


async def test_what_is_typed_goes_to_the_run_or_the_game_that_was_touched_last(sqlite_world):
    at_home = sqlite_world.ann.in_dm()
    await at_home("daily")
    await sqlite_world.wait(1)
    await run(at_home, GAME, "game")
    await at_home("stats")
    assert "» 42" in await at_home.type("42")
    await sqlite_world.wait(1)
    await at_home("daily")
    assert "You guessed **42**" in await at_home.type("42")


async def test_cancel_says_no_to_a_question(sqlite_world):
    at_home = sqlite_world.ann.in_dm()
    await at_home("daily")
    assert (await at_home.type("cancel")).title == "Forfeit this game?"
    assert (await at_home.type("cancel")).title == "Today's puzzle"


async def test_a_moderator_who_presses_play_is_a_friend_like_any_other(sqlite_world):
    world = sqlite_world
    passed = await hand_in(world.ann, await start_round(world, activity="game"), GAME)
    card = await world.teacher.press(await world.ann.press(passed, "Share"), "Play")
    assert card.buttons == ["Type", "Again"]
