"""A class writes programs."""

from io import BytesIO
from zipfile import ZipFile

import pytest

from guessbot.service import programs
from tests.chat.classroom import KEEPS_MID, hand_in, results, sheet, start_round, upload, write
from tests.chat.steps import delete_data
from tests.programs.samples import COUNTS_UP, GAME, GUESSER, changed

NEEDS_NUMPY = f"import numpy\n{GUESSER}"
RUDE = changed(KEEPS_MID, "{mid}? ", "Ann is silly {mid}? ")


async def test_a_lesson_on_the_guesser(world):
    teacher, cat, dan, eve = world.teacher, *map(world.member, ("../Cät", "dan", "eve"))
    board = await start_round(world, activity="guesser")
    assert "<t:1767226800:R>" in board and "the code of everyone" in board
    card = await hand_in(world.ann, board, KEEPS_MID, GUESSER, "print(", "1", "2")
    assert "Handed in to Class round #1" in card and "best mark: **100**" in card
    assert "best mark: **80**" in await hand_in(world.bob, board, RUDE)
    await hand_in(cat, board, changed(GUESSER, "<=", "<"))
    assert "teacher will read it" in await hand_in(dan, board, NEEDS_NUMPY)
    await eve.press(board, "Join")
    await world.restart()
    await world.wait(4)
    assert "Joined: **5** · Passed: **1**" in board

    report = await teacher("class report")
    assert "Handed in: **4** of 5" in report and report.text.count("**Stuck: ") == 3
    for group in (
        "prints nothing yet (1)**\nann",
        "yourself (1)**\ndan",
        "Nothing handed in (1)**\neve",
    ):
        assert group in report
    with ZipFile(BytesIO(report.files["programs.zip"])) as handed_in:
        assert len(handed_in.namelist()) == 10 and f"cat_{cat.id}.py" in handed_in.namelist()
        assert handed_in.read(f"ann_{world.ann.id}.py").decode() == GUESSER + "\n"
        assert "Found 99 of 100" in handed_in.read(f"bob_{world.bob.id}.txt").decode()

    await teacher("class end")
    assert await sheet(world, "name", "mark", "place", "status") == [
        ("'../Cät", "80", "", "playing"),
        ("ann", "100", "", "finished"),
        ("bob", "80", "", "playing"),
        ("dan", "", "", "playing"),
        ("eve", "", "", "no_move"),
    ]
    (result,) = results(world)
    assert "🥇" not in result and "Passed: **1**" in result and "Commonest symptoms" in result
    assert "50? " in result and "silly" not in result and "Cät" not in result
    assert (
        "Mark **80**" in (own := await world.bob.press(result, "My result")) and "Found 99" in own
    )
    book = await teacher("class gradebook")
    assert "guesser: **87** · 3 students" in book and "mean)\neve (1)" in book


async def test_code_in_the_channel_hands_in_only_for_those_who_have_joined(world):
    ann = world.ann
    await start_round(world, activity="game", homework=True)
    card = await ann("code", task="game", file=upload(GAME))
    assert "Not handed in" in card and "will see your name and your code" in card
    assert "Handed in: **0** of 0" in await world.teacher("class report")
    assert "Handed in to Homework #1" in await ann.press(card, "Hand in to Homework #1")
    assert "Handed in to Homework #1" in await ann("code", file=upload(GAME))
    assert "Handed in to Homework #1" in await write(ann, GAME, "game")
    for practice in (await write(ann, GUESSER), await write(ann, GAME, "game", high=50)):
        assert "anded in" not in practice
    assert await sheet(world, "mark") == [("100",)]


async def test_the_round_sets_the_range_and_the_twist(sqlite_world):
    world = sqlite_world
    board = await start_round(world, activity="guesser", high=50, twist="steep")
    await world.ann.press(board, "Join")
    card = await write(world.ann, changed(GUESSER, "1, 100", "1, 50"))
    assert (
        "· steep" in card and "on 1 to 50" in card and "Handed in" in card and "⭐⭐⭐" not in card
    )
    told = await world.ann.guess(25)
    assert "Join" not in told and told.buttons == ["Write", "Play my own game"]
    assert "Press Join to see the task" in await world.bob.guess(25)


@pytest.mark.parametrize(
    ("options", "words"),
    [({"games": 2}, "one program"), ({"twist": "blind"}, "`steep`"), ({"high": 5000}, "1,000")],
)
async def test_what_a_round_of_programs_cannot_take(sqlite_world, options, words):
    assert words in await sqlite_world.teacher("class start", activity="guesser", **options)


async def test_the_deadline_goes_by_discords_stamp(world):
    board = await start_round(world, activity="guesser", duration="1m")
    forms = [await s.open(await s.press(board, "Join"), "Write") for s in (world.ann, world.bob)]
    await world.wait(59.5)
    with world.holding() as on_its_way:
        in_time = await world.ann.submit(forms[0], program=GUESSER)
    await world.wait(1)
    await world.deliver(on_its_way)
    late = await world.bob.submit(forms[1], program=GUESSER)
    assert "Handed in to" in world.seen(in_time)
    assert "Not handed in" in late and "round is over" in late and "Found 100" in late
    await world.wait(6)
    assert await sheet(world, "name", "mark") == [("ann", "100"), ("bob", "")]


async def test_results_wait_for_a_program_whose_run_a_crash_cut_short(world, monkeypatch):
    board = await start_round(world, activity="guesser")
    await world.ann.press(board, "Join")
    with monkeypatch.context() as crash:
        crash.setattr(programs, "save", lambda db, program: 1 / 0)
        assert "Sorry" in await write(world.ann, GUESSER)
        world.warnings.clear()
    await world.skip(1)
    await world.teacher("class end")
    assert results(world) == []
    await world.restart()
    await world.wait(6)
    assert "Passed: **1**" in results(world)[0]


async def test_more_time_gives_a_mark_and_removal_and_delete_erase_programs(world):
    board = await start_round(world, activity="guesser")
    for student in (world.ann, world.bob):
        await hand_in(student, board, KEEPS_MID)
    await world.teacher("class end")
    await world.wait(1)
    await world.teacher("class extend", student=world.ann.actor.user)
    assert "best mark: **100**" in await write(world.ann, GUESSER)
    assert await sheet(world, "mark", "place") == [("100", ""), ("80", "")]
    own = await world.ann.press(results(world)[0], "My result")
    assert "Mark **100**" in own and "Your time ends" in own
    await world.teacher("class remove", student=world.bob.actor.user)
    await delete_data(world.ann)
    assert await world.rows("SELECT * FROM programs") == []


async def test_a_zip_too_large_for_discord_comes_in_parts(sqlite_world):
    world = sqlite_world
    board = await start_round(world, activity="guesser")
    for student in (world.ann, world.bob):
        await hand_in(student, board, KEEPS_MID)
    world.changes = {"attachment_size_limit": 1000}
    report = await world.teacher("class report")
    assert list(report.files) == ["programs-2.zip"]


async def test_a_file_goes_to_the_round_in_hand_and_otherwise_its_author_chooses(world):
    ann = world.ann
    plain = await start_round(world, activity="guesser", homework=True)
    steep = await start_round(world, activity="guesser", homework=True, twist="steep")
    for board in (steep, plain):
        await ann.press(board, "Join")
    assert "Handed in to Homework #1" in await ann("code", file=upload(GUESSER))
    assert (await ann.guess(25)).private and await world.rows("SELECT * FROM games") == []
    card = await ann("code", task="guesser", file=upload(GUESSER))
    assert "Not handed in" in card and await sheet(world, "mark", round=2) == [("",)]
    assert "best mark: **80**" in await ann.press(card, "Hand in to Homework #2")


async def test_a_late_program_is_told_so_but_an_ended_round_hides_no_open_one(sqlite_world):
    world, ann = sqlite_world, sqlite_world.ann
    await ann.press(await start_round(world, activity="guesser", homework=True), "Join")
    task = await ann.press(await start_round(world, activity="guesser"), "Join")
    await world.teacher("class end")
    await world.wait(1)
    form = await ann("code", task="guesser")
    late = await ann.fill(task, "Write", program=GUESSER)
    assert "Not handed in" in late and "round is over" in late
    assert await sheet(world, "mark", round=1) == [("",)]
    assert "Handed in to Homework #1" in await ann.submit(form, program=GUESSER)


async def test_a_program_that_an_early_end_overtook_gets_its_mark(sqlite_world):
    world, ann = sqlite_world, sqlite_world.ann
    form = await ann.open(
        await ann.press(await start_round(world, activity="guesser"), "Join"), "Write"
    )
    with world.holding() as on_its_way:
        await ann.submit(form, program=GUESSER)
    await world.wait(1)
    await world.teacher("class end")
    await world.deliver(on_its_way)
    assert await sheet(world, "mark") == [("100",)]


async def test_of_two_programs_at_once_the_refused_one_is_not_handed_in(sqlite_world):
    world, ann = sqlite_world, sqlite_world.ann
    task = await ann.press(await start_round(world, activity="guesser"), "Join")
    forms = [await ann.open(task, "Write") for _ in range(2)]
    with world.holding() as both:
        await ann.submit(forms[0], program=KEEPS_MID)
        second = await ann.submit(forms[1], program=GUESSER)
    await world.deliver(both)
    await world.wait(4)
    assert "still running" in world.seen(second) and await sheet(world, "mark") == [("80",)]


async def test_the_report_goes_by_the_latest_program_and_owns_up_to_unread_hints(sqlite_world):
    world = sqlite_world
    await hand_in(world.ann, await start_round(world, activity="guesser"), COUNTS_UP, KEEPS_MID)
    assert "Stuck: repeats a guess (1)" in await world.teacher("class report")
    await world.teacher("class end")
    foreign = changed(GAME, "Too High", "Liian iso", "Too Low", "Liian pieni")
    await hand_in(world.ann, await start_round(world, activity="game"), foreign)
    assert "Please check the hints yourself (1)" in await world.teacher("class report")


@pytest.mark.parametrize("fault", ["judge", "worker"])
async def test_a_fault_of_ours_is_logged_once_and_holds_up_no_result(
    sqlite_world, monkeypatch, fault
):
    world = sqlite_world
    board = await start_round(world, activity="guesser")
    if fault == "judge":
        monkeypatch.setattr("guessbot.sandbox.pool.judge", lambda *_: int(GUESSER))
    else:
        monkeypatch.setenv("MONTY_BIN", "no-such-worker")
    assert (await hand_in(world.ann, board, GUESSER)).title == "I can't tell if it's right"
    await world.teacher("class end")
    await world.wait(10)
    assert len(results(world)) == 1 and "yourself (1)" in await world.teacher("class report")
    assert "mid" not in world.warnings.pop().getMessage()


async def test_results_wait_two_minutes_at_most(sqlite_world, monkeypatch):
    world = sqlite_world
    await world.ann.press(await start_round(world, activity="guesser"), "Join")
    monkeypatch.setattr(programs, "save", lambda db, program: 1 / 0)
    await write(world.ann, GUESSER)
    await world.wait(1)
    await world.teacher("class end")
    await world.wait(115)
    assert results(world) == []
    await world.wait(10)
    assert len(results(world)) == 1 and len(world.warnings) == 2
    world.warnings.clear()


async def test_a_paste_that_fills_the_form_gets_no_mark(sqlite_world):
    world = sqlite_world
    board = await start_round(world, activity="guesser")
    card = await hand_in(world.ann, board, f"{'#' * 3900}\n{GUESSER}"[:4000])
    assert "probably cut off" in card and "`/code file:`" in card
    assert await sheet(world, "mark") == [("",)]
    assert "best mark: **100**" in await hand_in(world.ann, board, f"{GUESSER}\n".ljust(3999, "#"))
