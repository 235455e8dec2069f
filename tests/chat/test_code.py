"""/code, alone."""

import json

import pytest

from guessbot.sandbox import pool
from tests.chat.classroom import KEEPS_MID, boxes, upload, write
from tests.chat.steps import delete_data
from tests.programs.samples import GAME, GUESSER, changed

BACKWARDS = changed(GUESSER, '== "h"', '== "x"', '== "l"', '== "h"', '== "x"', '== "l"')


async def test_a_bug_on_one_secret_is_shown_and_mended(world):
    ann = world.ann
    menu = await ann("code")
    assert menu.private and menu.buttons == ["Write a guesser", "Write the game"]
    card = await ann.fill(menu, "Write a guesser", program=f"```py\n{KEEPS_MID}\n```")
    assert card.private and card.title == "Found 99 of 100 secrets"
    assert "It asked 99 again and again. My number was 100." in card
    assert card.files["tries.png"].startswith(b"\x89PNG")
    hint = await ann.press(card, "Hint")
    assert hint.private and hint.text.endswith("?") and "mid + 1" not in hint
    await world.restart()
    form = await ann.open(card, "Edit")
    assert boxes(form) == {"program": KEEPS_MID, "answers": "h l c"}
    mended = await ann.submit(form, program=GUESSER)
    assert mended.title == "Found 100 of 100 secrets" and "⭐⭐⭐" in mended
    assert mended.buttons == ["Edit"] and "Programs passed: **1**" in await ann.in_dm()("stats")


async def test_the_game_in_a_dm_and_each_task_keeps_its_own_program(sqlite_world):
    ann = sqlite_world.ann.in_dm()
    card = await write(ann, changed(GAME, "count = 0", "count = 1"), "game")
    assert card.title.startswith("Passed") and "❌ the count" in card and not card.files
    assert boxes(await ann("code", task="guesser"))["program"] is None
    assert "count = 1" in boxes(await ann("code", task="game"))["program"]


async def test_a_guesser_that_goes_the_wrong_way_can_swap_its_words(sqlite_world):
    ann = sqlite_world.ann
    card = await write(ann, BACKWARDS)
    assert card.title == "Found 1 of 100 secrets" and "mean “too high”" in card
    assert "on average" not in card
    assert (await ann.press(card, "Swap the words")).title == "Found 100 of 100 secrets"
    assert boxes(await ann("code", task="guesser"))["answers"] == "l h c"


async def test_options_reach_the_judge_through_the_form(sqlite_world):
    program = changed(GUESSER, "1, 100", "-5, 14", '"h"', '"up"')
    form = await sqlite_world.ann("code", high=14, low=-5, answers="up, l, c", twist="steep")
    card = await sqlite_world.ann.submit(
        form, program=program, **{"answers": boxes(form)["answers"]}
    )
    assert card.title == "Found 20 of 20 secrets" and "-5 to 14 · steep" in card


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
async def test_a_file_as_an_editor_saves_it(sqlite_world, encoding):
    data = f"# Zoë\n{GUESSER}\n".replace("\n", "\r\n").encode(encoding)
    card = await sqlite_world.ann("code", task="guesser", file=upload(data))
    assert card.title == "Found 100 of 100 secrets"


async def test_a_file_without_a_task_is_asked_which(sqlite_world):
    question = await sqlite_world.ann("code", file=upload(GAME))
    card = await sqlite_world.ann.press(question, "It has the secret")
    assert card.title == "Passed 5 of 5 checks"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"file": upload(b"#" * 50_000)}, "too long"),
        ({"file": upload(b"\x89PNG\r\n\x1a\n\0")}, "can't read that as text"),
        ({"file": upload(b"\n")}, "empty"),
        ({"high": 1001}, "1,000 numbers"),
        ({"answers": "h h c"}, "three different"),
    ],
)
async def test_a_refusal_names_its_cause_and_keeps_the_last_program(sqlite_world, options, words):
    ann = sqlite_world.ann
    await write(ann, GUESSER)
    assert words in await ann("code", task="guesser", **options)
    assert await sqlite_world.rows("SELECT source FROM programs") == [(GUESSER,)]


async def test_wrong_words_in_the_form_lose_no_program(sqlite_world):
    ann = sqlite_world.ann
    refused = await ann.submit(await ann("code", task="guesser"), program=GUESSER, answers="h l")
    assert "three different" in refused
    assert boxes(await ann.open(refused, "Edit"))["program"] == GUESSER


async def test_what_a_program_prints_stays_text(sqlite_world):
    card = await write(sqlite_world.ann, 'print("``` @everyone <@1> **x**")\n1 / 0')
    assert "Line 2: ZeroDivisionError" in card and "@" not in card
    assert card.text.count("```") == 4


@pytest.mark.parametrize("who", ["ann", "bob"])
async def test_one_run_at_a_time_and_a_full_queue_say_so(sqlite_world, monkeypatch, who):
    world, second = sqlite_world, getattr(sqlite_world, who)
    monkeypatch.setattr(pool, "MOST_WAITING", 1)
    world.env.bot.sandbox._people.add(world.ann.id)
    refused = await write(second, GUESSER)
    assert ("still playing" if who == "ann" else "Too many") in refused
    assert boxes(await second.open(refused, "Edit"))["program"] == GUESSER


async def test_programs_are_exported_and_deleted_and_few_are_kept(world):
    for program in (GUESSER, KEEPS_MID, "1", "2", "3"):
        await write(world.ann, program)
    exported = await world.ann.press(await world.ann("privacy"), "Export")
    kept = json.loads(exported.files["guessbot.json"])["programs"]
    assert sorted(each["source"] for each in kept) == ["2", "3", GUESSER]
    await delete_data(world.ann)
    assert await world.rows("SELECT * FROM programs") == []


async def test_a_host_can_switch_programs_off(sqlite_world):
    world = sqlite_world
    menu = await world.ann("code")
    assert "/code" in await world.ann("help")
    await world.restart(run_programs=False)
    assert "code" not in [each["name"] for each in world.requests("PUT", "/commands")[-1].json]
    assert "/code" not in await world.ann("help")
    assert "switched programs off" in await world.ann.press(menu, "Write the game")
    assert "switched programs off" in await world.teacher("class start", activity="game")
    assert "/code" not in await world.ann("learn", topic="python")


async def test_the_lessons_python_page_leads_to_code(sqlite_world):
    page = await sqlite_world.ann("learn", topic="python")
    card = await sqlite_world.ann.fill(page, "Write your own", program=GUESSER)
    assert card.title == "Found 100 of 100 secrets"


async def test_its_buttons_can_be_typed_in_a_dm(sqlite_world):
    ann = sqlite_world.ann.in_dm()
    assert (await ann.type("code")).buttons == ["Write a guesser", "Write the game"]
    await write(ann, BACKWARDS)
    assert (await ann.type("swap the words")).title == "Found 100 of 100 secrets"


async def test_a_failed_download_is_logged(sqlite_world, monkeypatch):
    async def blocked(_file):
        raise ConnectionResetError

    monkeypatch.setattr("discord.Attachment.read", blocked)
    assert "couldn't fetch" in await sqlite_world.ann("code", task="game", file=upload(GAME))
    assert "cdn.discordapp.com: ConnectionResetError" in sqlite_world.warnings.pop().getMessage()
