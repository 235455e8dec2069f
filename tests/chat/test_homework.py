"""Homework, and what a teacher can do for one student."""

import pytest

from tests.chat.classroom import play, results, sheet, start_race, start_round
from tests.chat.steps import delete_data

DAY = 86400


async def test_homework_leaves_the_channel_free(world):
    await start_race(world, 700)
    board = await start_round(world, homework=True, games=1)
    await world.teacher("race stop")
    await world.wait(16)
    card = await play(world.ann, board, 50)
    assert "Homework #1" in card and "bob's game" in await world.bob.guess(40)
    await world.ann.press(await start_round(world), "Join")
    assert "Class round #2" in await world.ann.guess(30)
    assert "in 2 tries" in await world.ann.fill(card, "Guess", number=1)
    await world.teacher("class end")
    assert board.buttons == ["Join", "My result"]
    await world.restart(down_for=3 * DAY)
    await world.wait(5)
    assert "Homework #1" in results(world)[-1] and board.buttons == []


async def test_a_channel_takes_ten_and_help_lists_those_still_to_do(sqlite_world):
    world = sqlite_world
    boards = [await start_round(world, homework=True, games=1) for _ in range(10)]
    assert "10 open homeworks" in await world.teacher("class start", homework=True)
    await play(world.ann, boards[0], 1)
    await world.teacher("class remove", student=world.ann.actor.user, round=2)
    card = await world.ann("help")
    assert card.buttons[6:] == [f"Homework #{n}" for n in range(3, 11)]
    assert "Homework #4\nGuess my number" in await world.ann.press(card, "Homework #4")
    await world.teacher("class end", round=1)
    await start_round(world, homework=True)
    assert "10 open homeworks" in await world.teacher("class extend", round=1)


async def test_end_and_extend_ask_unless_a_lesson_is_on(world):
    for _ in range(2):
        await start_round(world, homework=True)
    question = await world.teacher("class extend", duration="1d")
    assert question.buttons == ["#2", "#1"]
    assert "<t:1767571200:R>" in await world.teacher.press(question, "#1")
    lesson = await start_round(world)
    assert "has ended" in await world.teacher("class end")
    question = await world.teacher("class end")
    await world.teacher.press(question, "#2")
    assert [post.embed.author.name[:13] for post in results(world)] == [
        "Class round #",
        "Homework #2 ·",
    ]
    await world.teacher.press(await world.teacher("class extend", duration="5m"), "#3")
    assert "Class round #3" in world.posts()[-1] and world.posts()[-1].id != lesson.id


async def test_one_student_may_play_after_the_end_for_a_mark_and_no_place(world):
    ann, bob, cat = world.ann, world.bob, world.member("cat")
    board = await start_round(world, games=2)
    await play(ann, board, 100, 1, 100, 1)
    await play(cat, board, 50, 25, 12, 6, 3, 1)
    await world.teacher("class end")
    await world.wait(20)
    (result,) = results(world)
    assert "didn't join" in await bob.press(result, "My result")
    before = len(world.requests("POST", "/channels/") + world.requests("PATCH", "/channels/"))
    for student in (ann, bob, cat):
        await world.teacher("class extend", student=student.actor.user, duration="1h")
    assert "Place 2 of 2" in await ann.press(result, "My result")  # Finished games stand.
    late = await play(bob, await bob.press(result, "My result"), *[50, 25, 12, 6, 3, 1] * 2)
    assert "Mark **100**" in late and (await bob.press(result, "My result")).title == "My result"
    card = await play(cat, await cat.press(result, "My result"), 50)
    await world.skip(3601)
    assert "round is over" in await cat.fill(card, "Guess", number=25)
    assert await sheet(world, "name", "mark", "place") == [
        ("cat", "50", "1"),
        ("ann", "36", "2"),
        ("bob", "100", ""),
    ]
    assert (
        len(world.requests("POST", "/channels/") + world.requests("PATCH", "/channels/")) == before
    )
    await world.teacher("class extend", duration="1m")
    await world.teacher("class end")
    assert "🥇 **bob**" in results(world)[-1]


async def test_announced_places_outlive_a_classmates_deletion(world):
    board = await start_round(world, games=1)
    await play(world.ann, board, 50, 25, 12, 6, 3, 1)
    await play(world.bob, board, 100, 1)
    await world.teacher("class end")
    await delete_data(world.ann)
    assert "Place 2 of 2" in await world.bob.press(results(world)[0], "My result")
    assert await sheet(world, "name", "place") == [("bob", "2")]


@pytest.mark.parametrize("deletes_after_the_end", [True, False])
async def test_deleting_gives_no_second_attempt_at_a_reopened_round(world, deletes_after_the_end):
    await play(world.ann, await start_round(world, games=1), 100, 1)
    steps = [lambda: delete_data(world.ann), lambda: world.teacher("class end")]
    for step in reversed(steps) if deletes_after_the_end else steps:
        await step()
    await world.teacher("class extend", duration="5m")
    board = world.posts()[-1]
    assert "Ask your teacher" in await world.ann.press(board, "Join")
    await world.teacher("class extend", student=world.bob.actor.user)
    assert "Mark" in await play(world.bob, board, 1)
    await world.teacher("class end")
    assert await sheet(world, "name", "place") == [("bob", "1")]


async def test_a_removed_student_stays_out_even_after_delete(world):
    board = await start_round(world)
    card = await play(world.ann, board, 50)
    assert "out of Class round #1" in await world.teacher(
        "class remove", student=world.ann.actor.user
    )
    await world.wait(3)
    assert "Joined: **0**" in board and await sheet(world, "name") == []
    assert "no longer stored" in await world.ann.fill(card, "Guess", number=25)
    assert "taken you out" in await world.ann.guess(50)
    await delete_data(world.ann)
    assert "Ask your teacher" in await world.ann.press(board, "Join")
    await world.teacher("class extend", student=world.ann.actor.user)
    assert "game 1 of 3" in await world.ann.press(board, "Join")


async def test_a_bar_goes_with_its_round(world):
    await start_round(world)
    await world.teacher("class remove", student=world.ann.actor.user)
    await world.teacher("class end")
    await world.restart(down_for=400 * DAY)
    await world.wait(2)
    assert await world.rows("SELECT * FROM entrants") == []


async def test_extend_reopens_no_old_lesson_once_homework_has_been_set(sqlite_world):
    world = sqlite_world
    await start_round(world)
    await world.teacher("class end")
    await world.skip(DAY)
    await start_round(world, homework=True)
    question = await world.teacher("class extend", duration="2d")
    assert question.buttons == ["#2", "#1"] and "The round ended" in question


async def test_remove_touches_no_earlier_round_unasked(sqlite_world):
    world = sqlite_world
    await play(world.ann, await start_round(world, games=1), 1)
    await world.teacher("class end")
    await start_round(world)
    for _ in range(2):
        assert "#2" in await world.teacher("class remove", student=world.ann.actor.user)
    assert await sheet(world, "name", round=1) == [("ann",)]
    await world.teacher("class remove", student=world.ann.actor.user, round=1)
    assert "taken you out" in await world.ann.press(results(world)[0], "My result")


async def test_a_student_with_more_time_is_not_told_that_it_is_over(world):
    await play(world.ann, await start_round(world, duration="1m"), 50)
    await world.teacher("class extend", student=world.ann.actor.user)
    await world.wait(65)
    assert "2 tries so far" in await world.ann.guess(25)
    assert (await world.ann("help")).buttons[6:] == ["Class round #1"]
    assert "**–**" in await world.teacher("class gradebook")  # No mark while she can finish.


async def test_extensions_add_up_and_finishing_in_a_reopened_round_earns_a_place(sqlite_world):
    world, ann = sqlite_world, sqlite_world.ann
    await start_round(world, games=1)
    await world.teacher("class end")
    for duration in ("1d", "5m"):
        told = await world.teacher("class extend", student=ann.actor.user, duration=duration)
    assert "<t:1767312300:f>" in told
    card = await play(ann, await ann.press(results(world)[0], "My result"), 50)
    await world.teacher("class extend")
    await ann.fill(card, "Guess", number=1)
    await world.teacher("class end")
    assert await sheet(world, "place") == [("1",)]


async def test_homework_allows_a_longer_silence_before_stuck(sqlite_world):
    world = sqlite_world
    await play(world.ann, await start_round(world, homework=True, duration="10h"), 50)
    await world.skip(3500)
    assert "Stuck" not in await world.teacher("class report")
    await world.skip(200)
    assert "Stuck (1)" in await world.teacher("class report")
