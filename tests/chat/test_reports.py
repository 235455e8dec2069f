import csv
from io import BytesIO, StringIO
from zipfile import ZipFile

import discord
import pytest

from guessbot.wording.sheets import as_text, decimal_mark
from tests.chat.classroom import rows, start_round
from tests.world import Seen


async def test_the_report_during_a_round(world):
    board = await start_round(world, games=1)
    zoe, formula, idle = world.member("Zoë"), world.member("=1+1"), world.member("idle")
    await idle.press(board, "Join")
    await world.wait(120)
    world.secrets(25, 10, 10)
    for student in (zoe, formula, world.ann):
        await student.press(board, "Join")
    await zoe.guess(50, 25)
    await formula.guess(25, 60, 70, 80)
    report = await world.teacher("class report")
    assert report.private
    assert "**Stuck (2)**\n=1+1, idle" in report and "**Playing (1)**\nann" in report
    assert "**Finished (1)**\nZoë" in report

    first, last, *idlers = rows(report.files["students.csv"])
    assert list(first.values()) == [
        "Zoë",
        zoe.actor.name,
        f"'{zoe.id}",
        "1",
        "",
        "2",
        "0",
        "1",
        "100",
        "finished",
        "1",
        *("100", "", "", ""),
    ]
    assert list(last.values())[3:8] == ["0", "guessed what was ruled out", "4", "3.19", "2"]
    assert [idler["place"] for idler in idlers] == ["", ""]
    assert [(row["mark"], row["status"]) for row in (last, *idlers)] == [
        ("0", "playing"),
        *[("", "no_move")] * 2,
    ]
    assert last["name"] == "'=1+1"
    moves = rows(report.files["moves.csv"])
    assert len(moves) == 6
    assert list(moves[1].values())[3:] == ["1", "2", "1", "49", "25", "correct", "0", ""]


async def test_only_this_channels_rounds_are_served(world):
    other = world.teacher.at(world.guild.create_text_channel("other"))
    await other("class start")
    for games in (1, 2):
        await start_round(world, games=games)
        await world.teacher("class end")
    offered = await world.teacher.actor.autocomplete(world.channel, "class report", "round", "")
    assert [choice["value"] for choice in offered] == ["2", "1"]
    for typed in ("2", offered[0]["name"]):
        assert (await world.teacher("class report", round=typed)).files
    for typed in ("3", "99", "9" * 30, "1 OR 1=1", "²"):
        assert "no such class round" in await world.teacher("class report", round=typed)


@pytest.mark.parametrize(("limit", "messages"), [(2000, 1), (600, 2)])
async def test_a_large_report_is_zipped_and_never_cut(sqlite_world, limit, messages):
    world = sqlite_world
    await world.ann.press(await start_round(world), "Join")
    await world.ann.guess(*range(100, 10, -1))
    world.changes = {"attachment_size_limit": limit}
    result = (await world.teacher("class report")).result
    sent = [Seen(world, message) for message in (result.response, *result.followups)]
    archives = [data for message in sent for data in message.files.values()]
    assert (len(sent) > 1) == (messages > 1) and all(len(data) <= limit for data in archives)
    assert all(message.private for message in sent)
    unzipped = [
        (name, z.read(name)) for z in map(ZipFile, map(BytesIO, archives)) for name in z.namelist()
    ]
    guesses = [row["guess"] for name, data in unzipped if name == "moves.csv" for row in rows(data)]
    assert guesses == [str(number) for number in range(100, 10, -1)]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("Student 1", "Student 1"),
        ("007", "'007"),
        ("May 1", "'May 1"),
        ("true", "'true"),
        ("@x", "'@x"),
        ("a;=1+1", "a;=1+1"),
        ("Ann, -B", "Ann, -B"),
        ("Mai 5", "'Mai 5"),
        ("wahr", "'wahr"),
        ("Maia 5", "Maia 5"),
        ('a,"b"', 'a,"b"'),
    ],
)
async def test_names_stay_text(sqlite_world, name, cell):
    await sqlite_world.member(name).press(await start_round(sqlite_world), "Join")
    (student,) = rows((await sqlite_world.teacher("class report")).files["students.csv"])
    assert student["name"] == cell


@pytest.mark.parametrize(
    ("locale", "delimiter", "waste"),
    [*((code, ";", "0,19") for code in ("nl", "it", "pl", "pt-BR", "de")), ("ja", ",", "0.19")],
)
async def test_numbers_follow_the_teachers_locale(sqlite_world, locale, delimiter, waste):
    world, student = sqlite_world, sqlite_world.member("a,=1;=2")
    await student.press(await start_round(world), "Join")
    await student.guess(25)
    world.changes = {"locale": locale}
    data = (await world.teacher("class report")).files["students.csv"]
    assert rows(data, delimiter)[0]["waste"] == waste
    for split_at in ",;":  # Even a spreadsheet that splits at the wrong mark finds no formula.
        cells = csv.reader(StringIO(data.decode("utf-8-sig")), delimiter=split_at)
        assert not any(cell.startswith("=") for row in cells for cell in row)


@pytest.mark.parametrize("locale", list(discord.Locale))
def test_every_locale_of_discord_has_a_format(locale):
    assert decimal_mark(locale.value) in ",." and as_text("Ann", locale.value) == "Ann"


async def test_the_report_names_everyone_and_who_is_absent(sqlite_world):
    world = sqlite_world
    board = await start_round(world)
    names = [f"Student {n:03} " + "_x" * 10 for n in range(90)]
    for name in names:
        await world.member(name).press(board, "Join")
    await world.teacher("class end")
    await world.ann.press(await start_round(world), "Join")
    result = (await world.teacher("class report")).result
    pages = [Seen(world, message).text for message in (result.response, *result.followups)]
    assert len(pages) == 2 and all("Class round #2" in page for page in pages)
    assert "**Played before, but not joined (90)**" in pages[0]
    assert all(name in "".join(pages).replace("\\", "") for name in names)


async def test_stuck_counts_from_a_reopening(sqlite_world):
    world = sqlite_world
    await world.ann.press(await start_round(world), "Join")
    await world.teacher("class end")
    await world.skip(86400)
    await world.teacher("class extend", duration="10m")
    assert "Playing (1)" in await world.teacher("class report")
    await world.skip(120)
    assert "Stuck (1)" in await world.teacher("class report")


async def test_without_attach_files_the_report_says_so(sqlite_world):
    await start_round(sqlite_world)
    sqlite_world.changes = {"app_permissions": str(1 << 14)}
    assert "Attach Files" in await sqlite_world.teacher("class report")
