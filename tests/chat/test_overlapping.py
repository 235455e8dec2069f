"""Rounds that overlap: whose place it is, which round is meant, and what the gradebook shows."""

import pytest

from tests.chat.classroom import RIGHT, answer, play, results, sheet, start_round
from tests.chat.steps import delete_data

PERFECT = (50, 25, 12, 6, 3, 1)


async def test_once_reopened_for_all_a_students_extra_time_counts_for_places(world):
    ann = world.ann
    board = await start_round(world, games=2)
    await play(ann, board, *PERFECT)
    await world.teacher("class end")
    await world.wait(5)
    await world.teacher("class extend", student=ann.actor.user)
    await ann.guess(*PERFECT)
    await world.teacher("class extend")
    await play(world.bob, world.posts()[-1], *PERFECT, 30, 15, 7, 3, 1)
    await world.teacher("class end")
    assert await sheet(world, "name", "place") == [("ann", "1"), ("bob", "2")]
    assert "🥇 **ann**" in results(world)[-1]


async def test_the_quizs_best_student_is_first_though_time_ran_out(sqlite_world):
    world = sqlite_world
    board = await start_round(world, activity="quiz")
    await answer(world.ann, await world.ann.press(board, "Join"), *RIGHT[:5])
    await answer(world.bob, await world.bob.press(board, "Join"), 0, 0, 0, *RIGHT[3:])
    await world.teacher("class end")
    assert "🥇 **ann**" in results(world)[0]
    own = await world.ann.press(results(world)[0], "My result")
    assert own.text.count("✅") == 5 and "Which line?" not in own
    assert "one of **20** numbers" in own and "20 → 10 → 5 → 2 → 1" in own


async def test_my_result_shows_each_of_several_quizzes(sqlite_world):
    world = sqlite_world
    card = await world.ann.press(await start_round(world, activity="quiz", games=2), "Join")
    await answer(world.ann, card, *RIGHT, 0)
    await world.teacher("class end")
    own = await world.ann.press(results(world)[0], "My result")
    second = await world.ann.press(own, "Quiz 2")
    assert "❌" not in own and "❌" in second and second.buttons == ["Quiz 1"]


async def test_without_round_a_command_means_the_open_lesson_or_asks(world):
    teacher, ann = world.teacher, world.ann.actor.user
    for _ in range(2):
        await start_round(world)
        await teacher("class end")
    assert "`/class extend round:3`" in await teacher("class start", homework=True)
    for command, options in (("extend", {}), ("report", {}), ("remove", {"student": ann})):
        question = await teacher(f"class {command}", **options)
        assert question.buttons == ["#3", "#2", "#1"]
    assert "out of Class round #2" in await teacher.press(question, "#2")
    await teacher("class extend", round=1)
    for command, options in (("extend", {}), ("extend", {"student": ann}), ("report", {})):
        assert "Class round #1" in await teacher(f"class {command}", **options)
    assert "Class round #1" in await teacher("class end")
    assert "Homework #3" in await teacher.press(await teacher("class end"), "#3")


async def test_the_gradebook_shows_who_missed_rounds(world):
    cat = world.member("cat")
    for players in ((world.ann, world.bob, cat), (world.bob,), (world.bob,)):
        board = await start_round(world, games=1)
        for player in players:
            await play(player, board, *PERFECT)
        await world.teacher("class end")
    await delete_data(cat)
    book = await world.teacher("class gradebook")
    assert "(not in their mean)\nann (2)" in book and "cat" not in book


async def test_a_mean_shown_as_50_is_not_under_50(sqlite_world):
    world = sqlite_world
    await play(world.ann, await start_round(world, games=2), 36, 18, 9, 4, 2, 1)
    await world.teacher("class end")
    book = await world.teacher("class gradebook")
    assert "**50** · 1 student" in book and "under 50)\nNobody." in book


async def test_the_report_tells_each_students_state(sqlite_world):
    world = sqlite_world
    zoe, emile, away = map(world.member, ("Zoe", "Émile", "away"))
    board = await start_round(world, activity="quiz")
    cards = {each: await each.press(board, "Join") for each in (zoe, emile, world.ann, world.bob)}
    await answer(world.ann, cards[world.ann], 0, 0, 0)
    await world.bob.press(await world.bob.press(cards[world.bob], "Give up"), "Forfeit")
    await world.teacher("class extend", student=zoe.actor.user)
    await world.teacher("class remove", student=away.actor.user)
    report = await world.teacher("class report")
    for group in ("Stuck (1)**\nann", "Gave a game up (1)**\nbob", "more time (1)**\nZoe"):
        assert group in report
    assert f"Removed (1)**\n<@{away.id}>" in report and "Finished" not in report
    assert (await sheet(world, "name", "mark"))[1:] == [("bob", "0"), ("Émile", ""), ("Zoe", "")]


@pytest.mark.parametrize("deleted_first", [False, True])
async def test_once_the_round_has_ended_delete_erases_a_removal(world, deleted_first):
    await start_round(world)
    await world.teacher("class remove", student=world.ann.actor.user)
    steps = [world.teacher("class end"), delete_data(world.ann)]
    for step in steps[::-1] if deleted_first else steps:
        await step
    assert await world.rows("SELECT * FROM entrants") == []
    await world.teacher("class extend")
    assert "Ask your teacher" in await world.ann.press(world.posts()[-1], "Join")


async def test_nobody_is_told_to_play_who_cannot(sqlite_world):
    world = sqlite_world
    board = await start_round(world, games=1, homework=True)
    await play(world.ann, board, 1)
    await play(world.bob, board, 1)
    assert "has finished" in await world.teacher("class extend", student=world.ann.actor.user)
    await world.teacher("class end")
    await delete_data(world.bob)
    await world.teacher("class extend")
    for student in (world.ann, world.bob):
        assert "Your homework" not in await student("help")
        assert "Join" not in (await student.press(results(world)[0], "My result")).buttons


@pytest.mark.parametrize("reopened", [False, True])
async def test_a_removed_students_name_leaves_the_posted_results(world, reopened):
    cat = world.member("cat")
    board = await start_round(world, games=1)
    for student, guesses in ((world.ann, PERFECT), (world.bob, (30, 15, 7, 3, 1)), (cat, (99, 1))):
        await play(student, board, *guesses)
    await world.teacher("class end")
    assert "🥇 **ann**" in results(world)[0]
    for command in ("extend", "end") if reopened else ():
        await world.teacher(f"class {command}")
    await world.teacher("class remove", student=world.ann.actor.user)
    await world.wait(4)
    assert not any("ann" in result for result in results(world))
    assert "🥇 **bob**" in results(world)[-1] and len(results(world)) == 1
    assert "Place 2 of 2" in await cat.press(results(world)[0], "My result")


async def test_amended_results_begin_at_gold_and_show_no_mark_from_extra_time(sqlite_world):
    world, ann, bob = sqlite_world, sqlite_world.ann, sqlite_world.bob
    best, last, other = map(world.member, ("best", "last", "other"))
    board, cards = await start_round(world, activity="quiz"), {}
    for student, right in ((best, 4), (ann, 2), (bob, 2), (other, 1), (last, 1)):
        cards[student] = await answer(student, await student.press(board, "Join"), *RIGHT[:right])
    await world.teacher("class end")
    await world.wait(5)
    await world.teacher("class extend", student=ann.actor.user)
    await answer(ann, cards[ann], *RIGHT[2:])
    await delete_data(best)
    await world.teacher("class remove", student=last.actor.user)
    await world.wait(4)
    (result,) = results(world)
    assert "🥇 **ann, bob**\nMark **33**" in result
    assert "Place 3 of 3" in await other.press(result, "My result")
    assert "before your extra time" in await ann.press(result, "My result")
