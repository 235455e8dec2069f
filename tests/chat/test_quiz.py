"""With the dice at 0, every quiz is the same."""

from tests.chat.classroom import RIGHT, answer, results, rows, start_round


async def test_a_quiz_for_a_class(world):
    board = await start_round(world, activity="quiz")
    ann, bob = [await student.press(board, "Join") for student in (world.ann, world.bob)]
    assert ann.private and ann.title == "Question 1 of 6" and "one of **20** numbers" in ann
    assert "in a quiz" in await world.ann.guess(5)
    assert "can't read" in await world.ann.fill(ann, "Answer", number="five")
    await answer(world.ann, ann, 4)
    assert "❌ **Question 1 was wrong.**\nEach guess halves them: 20 → 10 → 5 → 2 → 1." in ann
    await world.restart()
    await answer(world.ann, ann, *RIGHT[1:])
    assert ann.title == "5 of 6 right" and "Mark **83**" in ann and "`while low < high:`" in ann
    await answer(world.bob, bob, 5, 5)
    await world.teacher("class end")
    assert "50% · how it grows\n67% · the next step\n100% · a sorted list" in results(world)[0]
    files = (await world.teacher("class report")).files
    assert [row["mark"] for row in rows(files["students.csv"])] == ["83", "17"]
    assert [row["slip"] for row in rows(files["moves.csv"])][:2] == ["how it grows", ""]


async def test_a_question_takes_one_try_even_from_two_forms(sqlite_world):
    ann = sqlite_world.ann
    card = await ann.press(await ann("learn", topic="questions"), "Test me")
    forms = [await ann.open(card, "Answer") for _ in range(2)]
    assert "one of **20** numbers" in str(forms[0].modal)
    await ann.submit(forms[0], number=4)
    assert (await ann.submit(forms[1], number=5)).title == "Question 2 of 6"
    assert (await answer(ann, card, *RIGHT[1:])).buttons == ["Play again"]
    assert card.private and card.title == "5 of 6 right"
