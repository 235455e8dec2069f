"""/code, alone."""

import json

import pytest

from guessbot.sandbox import pool
from tests.chat.classroom import KEEPS_MID, boxes, upload, write
from tests.chat.steps import all_commands, delete_data
from tests.programs.samples import GAME, GUESSER, changed

BACKWARDS = changed(GUESSER, '== "h"', '== "x"', '== "l"', '== "h"', '== "x"', '== "l"')


async def test_a_bug_on_one_secret_is_shown_and_mended(world):
    ann = world.ann
    menu = await ann("code")
    assert menu.private and menu.buttons == ["Write the game", "Write a guesser"]
    card = await ann.fill(menu, "Write a guesser", program=f"```py\n{KEEPS_MID}\n```")
    assert card.private and card.title == "Found 99 of 100 secrets"
    assert "It asked 99 again and again. My number was 100." in card
    assert card.files["tries.png"].startswith(b"\x89PNG")
    hint = await ann.press(card, "Hint")
    assert hint.private and hint.text.endswith("?") and "mid + 1" not in hint

    await world.restart()
    form = await ann.open(card, "Edit")
    assert boxes(form) == {"program": KEEPS_MID}
    mended = await ann.submit(form, program=GUESSER)
    assert mended.title == "Found 100 of 100 secrets" and "⭐⭐⭐" in mended
    assert mended.buttons == ["Run", "Edit", "Next", "Share"]
    assert "Programs passed: **1**" in await ann.in_dm()("stats")


async def test_edit_opens_that_cards_program(sqlite_world):
    ann = sqlite_world.ann
    good = await write(ann, KEEPS_MID)
    await write(ann, GUESSER)
    for nth in range(8):
        await write(ann, f"print({nth}")
    assert boxes(await ann.open(good, "Edit"))["program"] == KEEPS_MID


async def test_next_leads_from_the_game_to_the_twists(sqlite_world):
    ann = sqlite_world.ann
    form = await ann.open(await write(ann, GAME, "game"), "Next")
    assert boxes(form)["program"].startswith("# 1. Print a guess")
    form = await ann.open(await ann.submit(form, program=GUESSER), "Next")
    assert boxes(form)["program"] == GUESSER
    steep = await ann.submit(
        form, program=changed(GUESSER, "(low + high) // 2", "low + (high - low) // 4")
    )
    assert "· steep" in steep
    idea = "max(1, high * 4 // 5) if low == 1 else (low + high) // 2"
    loaded = await ann.fill(steep, "Next", program=changed(GUESSER, "(low + high) // 2", idea))
    assert "· loaded" in loaded and loaded.buttons == ["Run", "Edit", "Share"]


async def test_two_blocks_are_refused_and_kept(sqlite_world):
    paste = "```\nx = 1\n```\n```\nprint(x)\n```"
    refused = await write(sqlite_world.ann, paste)
    assert "more than one block" in refused
    assert boxes(await sqlite_world.ann.open(refused, "Edit"))["program"] == paste


async def test_the_game_in_a_dm_and_each_task_keeps_its_own_program(sqlite_world):
    ann = sqlite_world.ann.in_dm()
    card = await write(ann, changed(GAME, "count = 0", "count = 1"), "game")
    assert card.title.startswith("Passed") and "❌ the count" in card and not card.files
    empty = boxes(await ann("code", task="guesser"))["program"]
    assert all(line.startswith("#") for line in empty.split("\n\n") if line)
    assert "count = 1" in boxes(await ann("code", task="game"))["program"]


async def test_a_guesser_that_finds_few_gets_no_chart(sqlite_world):
    card = await write(sqlite_world.ann, BACKWARDS)
    assert card.title == "Found 1 of 100 secrets" and "the wrong way" in card
    assert "on average" not in card and not card.files


async def test_options_reach_the_judge_through_the_form(sqlite_world):
    program = changed(GUESSER, "1, 100", "-5, 14", '"h"', '"up"')
    form = await sqlite_world.ann("code", high=14, low=-5, answers="up, l, c", twist="steep")
    card = await sqlite_world.ann.submit(
        form, program=program, **{"answers": boxes(form)["answers"]}
    )
    assert card.title == "Found 20 of 20 secrets" and "`up`, `l` and `c`, on -5 to 14" in card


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
    refused = await ann.submit(await ann("code", answers="h l c"), program=GUESSER, answers="h l")
    assert "three different" in refused
    assert boxes(await ann.open(refused, "Edit"))["program"] == GUESSER


async def test_what_a_program_prints_stays_text(sqlite_world):
    card = await write(sqlite_world.ann, 'print("``` @everyone <@1> **x**")\n1 / 0')
    assert "2| 1 / 0\nZeroDivisionError" in card and "@" not in card
    assert card.text.count("```") == 2


@pytest.mark.parametrize("who", ["ann", "bob"])
async def test_one_run_at_a_time_and_a_full_queue_say_so(sqlite_world, monkeypatch, who):
    world, second = sqlite_world, getattr(sqlite_world, who)
    monkeypatch.setattr(pool, "MOST_WAITING", 1)
    world.env.bot.judging._people.add(world.ann.id)
    refused = await write(second, GUESSER)
    assert ("still running" if who == "ann" else "Too many") in refused
    assert boxes(await second.open(refused, "Edit"))["program"] == GUESSER


async def test_programs_are_exported_and_deleted_and_few_are_kept(world, monkeypatch):
    monkeypatch.setattr("guessbot.service.programs.VERSIONS_KEPT", 2)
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
    assert "/code" in await all_commands(world.ann)
    await world.restart(run_programs=False)
    assert "code" not in [each["name"] for each in world.requests("PUT", "/commands")[-1].json]
    assert "/code" not in await all_commands(world.ann)
    assert "switched programs off" in await world.ann.press(menu, "Write the game")
    assert "switched programs off" in await world.teacher("class start", activity="game")
    assert "/code" not in await world.ann("learn", topic="python")


async def test_the_lessons_python_page_leads_to_code(sqlite_world):
    page = await sqlite_world.ann("learn", topic="python")
    card = await sqlite_world.ann.fill(page, "Write your own", program=GUESSER)
    assert card.title == "Found 100 of 100 secrets"


async def test_its_buttons_can_be_typed_in_a_dm(sqlite_world):
    ann = sqlite_world.ann.in_dm()
    assert (await ann.type("code")).buttons == ["Write the game", "Write a guesser"]
    await write(ann, BACKWARDS)
    assert "50?" in await ann.type("run")


async def test_a_failed_download_is_logged(sqlite_world, monkeypatch):
    async def blocked(_file):
        raise ConnectionResetError

    monkeypatch.setattr("discord.Attachment.read", blocked)
    assert "couldn't fetch" in await sqlite_world.ann("code", task="game", file=upload(GAME))
    assert "cdn.discordapp.com: ConnectionResetError" in sqlite_world.warnings.pop().getMessage()
