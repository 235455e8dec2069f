"""The teacher sees each student, and has the last word on a mark."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from openpyxl import load_workbook

from tests.chat.classroom import (
    KEEPS_MID,
    answer,
    boxes,
    hand_in,
    play,
    results,
    sheet,
    start_round,
    write,
)
from tests.chat.steps import delete_data
from tests.programs.samples import GAME, GUESSER, changed

UNFOLLOWED = f"import numpy\n{GUESSER}"


async def visit(world, student, **options):
    return await world.teacher("class report", student=student.actor.user, **options)


async def test_the_teacher_goes_from_one_student_in_need_to_the_next(world):
    teacher, cat = world.teacher, world.member("cat")
    board = await start_round(world, activity="guesser")
    await hand_in(world.ann, board, KEEPS_MID, "while True\n    pass")
    await hand_in(world.bob, board, KEEPS_MID, GUESSER)
    await hand_in(cat, board, KEEPS_MID)

    card = await teacher.press(await teacher("class report"), "See each student")
    assert card.private and card.title == "ann" and card.buttons == ["Run", "Mark", "Next"]
    for part in ("Mark **80**", "Handed in 2 times · <t:", "Their best: Found 99", "2|     pass"):
        assert part in card
    card = await teacher.press(card, "Next")
    assert card.title == "cat" and " 99   100   99  h ←" in card and "15|     print(" in card
    run = await teacher.press(card, "Run")
    await teacher.fill(run, "Type", reply="h")
    assert "75?" in run and run.buttons == ["Type", "Again", "Variables"]
    assert (await teacher.press(card, "Next")).title == "ann"
    assert "is not in this round" in await visit(world, world.member("dan"))


async def test_a_mark_and_a_note_stand_until_they_are_cleared(world):
    teacher, ann = world.teacher, world.ann
    board = await start_round(world, activity="guesser")
    await hand_in(ann, board, "if", UNFOLLOWED)
    assert "**Programs for you to mark**\nann (\\#1)" in await teacher("class gradebook")

    card = await visit(world, ann)
    await teacher.fill(card, "Mark", mark="90%", note="=Good; +1 **for** @everyone")
    assert "teacher's mark: **90**" in card and r"\*\*for\*\* \@everyone" in card
    assert "teacher's mark: **90**" in await hand_in(ann, board, KEEPS_MID)
    await teacher("class end")
    await teacher("class extend")
    own = await ann.press(world.posts()[-1], "My result")
    assert "teacher's mark: **90**" in own and "Good" in own and "Mark **80**" not in own
    assert await sheet(world, "mark", "bot_mark", "teacher_mark", "note", "hand_ins") == [
        ("90", "80", "90", "'=Good;' +1 **for** @everyone", "3")
    ]
    book = await teacher("class gradebook")
    assert "**Marks set by hand**\nann (\\#1)" in book and "to mark" not in book
    _heads, row = load_workbook(BytesIO(*book.files.values())).active.values
    assert (row[3], row[-1]) == (90, "#1")

    form = await teacher.open(card, "Mark")
    assert boxes(form)["mark"] == "90"
    await teacher.submit(form, mark="", note="See me")
    assert await sheet(world, "mark", "teacher_mark") == [("80", "")]
    exported = await ann.press(await ann("privacy"), "Export")
    assert json.loads(exported.files["guessbot.json"])["entries"][0]["note"] == "See me"
    await delete_data(ann)
    assert await world.rows("SELECT note FROM entrants") == []


@pytest.mark.parametrize("mark", ["101", "-1", "B+", "7.5"])
async def test_a_bad_mark_gives_the_note_back(sqlite_world, mark):
    world = sqlite_world
    await play(world.ann, await start_round(world), 50)
    refused = await world.teacher.fill(
        await visit(world, world.ann), "Mark", mark=mark, note="Nice"
    )
    assert "> Nice" in refused and await sheet(world, "teacher_mark", "note") == [("", "")]


async def test_a_mark_by_hand_moves_no_place(sqlite_world):
    world = sqlite_world
    world.secrets(50, 50)
    board = await start_round(world, games=1)
    await play(world.ann, board, 50)
    await play(world.bob, board, 1, 2, 50)
    card = await visit(world, world.bob)
    assert "  2   100      2   higher  ✗" in card and "Run" not in card.buttons
    await world.teacher.fill(card, "Mark", mark=100, note="")
    await world.teacher.fill(await visit(world, world.ann), "Mark", mark=10, note="")
    await world.teacher("class end")
    assert await sheet(world, "name", "mark", "place") == [("ann", "10", "1"), ("bob", "100", "2")]


async def test_no_card_shows_a_mark_that_the_teacher_has_replaced(sqlite_world):
    world, ann = sqlite_world, sqlite_world.ann
    world.secrets(50)
    card = await play(ann, await start_round(world, games=1))
    await world.teacher.fill(await visit(world, ann), "Mark", mark=10, note="")
    await ann.fill(card, "Guess", number=50)
    assert "teacher's mark: **10**" in card and "Mark **100**" not in card
    await world.teacher("class end")
    assert "🥇 **ann**" in results(world)[0] and "of 100" not in results(world)[0]


async def test_a_posted_result_follows_the_teachers_mark(sqlite_world):
    world, ann = sqlite_world, sqlite_world.ann
    world.secrets(50)
    await play(ann, await start_round(world, games=1), 50)
    await world.teacher("class end")
    for mark, shows_the_bots in ((10, False), ("", True)):
        await world.teacher.fill(await visit(world, ann), "Mark", mark=mark, note="")
        await world.wait(4)
        (result,) = results(world)
        assert "🥇 **ann**" in result and ("Mark **100**" in result) == shows_the_bots


async def test_a_program_that_the_teacher_has_marked_is_read(sqlite_world):
    world, ann = sqlite_world, sqlite_world.ann
    board = await start_round(world, activity="guesser")
    await hand_in(ann, board, "if", UNFOLLOWED)
    await hand_in(world.bob, board, KEEPS_MID)
    await world.teacher.fill(await visit(world, ann), "Mark", mark=85, note="")
    own, report = await ann.press(board, "My result"), await world.teacher("class report")
    assert "numpy" in own and "SyntaxError" not in own
    assert "**Marked by you (1)**\nann" in report and "please read" not in report
    assert "Next" not in (await visit(world, world.bob)).buttons


async def test_homework_of_one_name_is_told_apart_by_its_channel(sqlite_world):
    world, maths = sqlite_world, sqlite_world.guild.create_text_channel("maths")
    for channel in (world.channel, maths):
        await world.teacher.at(channel)("class start", activity="game", homework=True)
        await world.ann.at(channel).press(world.posts(channel)[-1], "Join")
    names = ["Homework #1 (#general)", "Homework #1 (#maths)"]
    card = await write(world.ann.in_dm(), GAME, "game")
    assert card.buttons[-2:] == [f"Hand in to {name}" for name in names]
    assert (await world.ann.in_dm()("help")).buttons[-2:] == names


async def test_a_student_cannot_use_the_teachers_buttons(sqlite_world):
    world = sqlite_world
    board = await start_round(world, activity="guesser")
    await hand_in(world.ann, board, KEEPS_MID)
    await hand_in(world.bob, board, KEEPS_MID)
    card = await visit(world, world.ann)
    for label, said in (
        ("Mark", "Manage Messages"),
        ("Next", "Manage Messages"),
        ("Run", "Manage Messages"),
    ):
        world.changes = {"data": {"custom_id": card.custom_ids[label], "component_type": 2}}
        assert said in await world.bob.press(board, "Join")


async def test_somebody_whom_an_admin_gave_the_command_can_mark_and_run(sqlite_world):
    world, helper = sqlite_world, sqlite_world.member("helper")
    await hand_in(world.ann, await start_round(world, activity="guesser"), KEEPS_MID)
    allowed = [{"type": 2, "id": str(helper.id), "permission": True}]
    command_id = world.env.bot.registration.ids["class"]
    world.env.backend.set_command_permissions(world.guild.id, command_id, allowed)
    card = await helper("class report", student=world.ann.actor.user)
    await helper.fill(card, "Mark", mark=70, note="")
    assert "**70**" in card and "Variables" in (await helper.press(card, "Run")).buttons


async def test_the_latest_program_is_kept_for_reading(sqlite_world):
    world, ann, bob = sqlite_world, sqlite_world.ann, sqlite_world.bob
    board = await start_round(world, activity="guesser")
    assert "Python" in board
    told = await hand_in(ann, board, "if", UNFOLLOWED)
    assert "teacher will read it" in told and "best mark" not in told
    assert await sheet(world, "mark", "bot_mark") == [("", "0")]
    assert "import numpy" in await ann.press(board, "My result")
    await hand_in(bob, board, "let n = 50;")
    report = await world.teacher("class report")
    assert "yourself (2)" in report and "syntax error" not in report
    with ZipFile(BytesIO(report.files["programs.zip"])) as files:
        assert files.read(f"ann_{ann.id}.latest.py").decode() == UNFOLLOWED + "\n"
        assert f"bob_{bob.id}.js" in files.namelist()


async def test_programs_that_are_the_same_are_named(sqlite_world):
    world = sqlite_world
    board = await start_round(world, activity="guesser")
    mine = changed(GUESSER, "reply", "said")
    for name, program in {
        "a": mine,
        "b": f"# b\n{mine.replace(' = ', '=')}",
        "c": GUESSER,
        "d": f"{KEEPS_MID}\nvast = 0x{'f' * 3600}",
    }.items():
        await hand_in(world.member(name), board, program)
    assert "often are): a = b · c = my own listing\n" in await world.teacher("class report")


async def test_the_results_show_what_a_game_really_said(sqlite_world):
    world = sqlite_world
    swapped = changed(GAME, "guess > secret", "guess <  secret", "guess < secret", "guess > secret")
    await hand_in(world.ann, await start_round(world, activity="game"), swapped)
    await world.teacher("class end")
    assert "Its secret was 0." in results(world)[0] and "99 → Too Low!" in results(world)[0]


async def test_counting_up_is_being_stuck(sqlite_world):
    world = sqlite_world
    world.secrets(90)
    await play(world.ann, await start_round(world), 1, 2, 3, 4)
    assert "Stuck (1)" in await world.teacher("class report")


async def test_homework_that_is_written_elsewhere_is_offered(world):
    board = await start_round(world, activity="game", homework=True)
    await world.ann.press(board, "Join")
    at_home = world.ann.in_dm()
    listed = await at_home("help")
    assert "#1" in listed and "Homework #1" in listed.buttons
    card = await write(at_home, GAME, "game")
    assert "Not handed in" in card and await sheet(world, "mark") == [("",)]
    card = await at_home.type("hand in")
    assert "Handed in to" in await at_home.fill(card, "Edit", program=GAME)
    assert await sheet(world, "mark") == [("100",)]
    assert (await at_home.guess(50)).title.startswith("Too ")
    for place in (at_home, world.ann):
        assert "#1" not in await place("help")
    assert "anded in" not in await write(world.bob.in_dm(), GAME, "game")


async def test_the_sheet_counts_tries_and_slips_as_the_cards_do(sqlite_world):
    world = sqlite_world
    world.secrets(25)
    await play(world.ann, await start_round(world, games=1, twist="steep"), 50, 25)
    assert await sheet(world, "tries") == [("6",)]
    await world.teacher("class end")
    await answer(world.ann, await play(world.ann, await start_round(world, activity="quiz")), 99)
    assert (await sheet(world, "commonest_slip"))[0][0]
    assert "❌ 99" in await visit(world, world.ann)


async def test_a_removed_student_has_missed_nothing_and_a_reopening_voids_places(sqlite_world):
    world = sqlite_world
    for _ in range(2):
        world.secrets(50, 50)
        board = await start_round(world, games=1)
        for student in (world.ann, world.bob):
            await play(student, board, 50)
        await world.teacher("class end")
    await world.teacher("class remove", student=world.bob.actor.user, round=2)
    assert "Missed" not in await world.teacher("class gradebook")
    await world.teacher("class extend", round=2)
    assert (await world.ann.press(world.posts()[-1], "My result")).title == "My result"


async def test_a_channel_and_its_threads_are_one_class(world):
    teacher = world.teacher
    await play(world.ann, await start_round(world), 50)
    await teacher("class end")
    world.env.backend.create_thread(world.channel.id, "homework", teacher.id)
    (thread,) = world.channel.threads
    await world.env.settle()
    await teacher.at(thread)("class start", homework=True)
    await play(world.bob.at(thread), world.posts(thread)[-1], 50)

    assert "not joined (1)**\nann" in await teacher("class report", round=2)
    assert "Which round?" in await teacher("class remove", student=world.ann.actor.user)
    assert "#1 " in await teacher.at(thread)("class gradebook")
    card = await world.ann.press(await world.ann("help"), "Homework #2")
    assert "Homework #2" in await world.ann.fill(card, "Guess", number=50)
    await teacher("class end", round=2)
    assert world.posts(thread)[-1].title == "Results"
