from io import BytesIO

from openpyxl import load_workbook

from tests.chat.classroom import play, start_round

PERFECT, POOR = (50, 25, 12, 6, 3, 1), (100, 1)


async def lesson(world, teacher, played, **options):
    await teacher("class start", games=1, **options)
    board = world.posts(teacher.channel)[-1]
    for student, guesses in played.items():
        await play(student, board, *guesses)
    await teacher("class end")


def sheet_of(card):
    (data,) = card.files.values()
    return load_workbook(BytesIO(data)).active


async def test_a_unit_in_a_channel_and_its_threads(world):
    ann, bob, teacher = world.ann, world.bob, world.teacher
    emile, formula = world.member("Émile"), world.member("=1+1")
    world.env.backend.create_thread(world.channel.id, "lesson 2", teacher.id)
    (thread,) = world.channel.threads
    other = world.guild.create_text_channel("other")
    await world.env.settle()
    await lesson(world, teacher, {ann: POOR, bob: PERFECT, formula: (50,), emile: ()})
    await lesson(world, teacher, {})
    await lesson(world, teacher.at(other), {ann: PERFECT})
    await lesson(world, teacher.at(thread), {ann: PERFECT, bob: POOR, emile: PERFECT})
    await lesson(world, teacher, {ann: (100, 99, 98, 1)}, twist="steep")
    await play(emile, await start_round(world, homework=True), 50)

    card = await teacher("class gradebook")
    assert card.private and list(card.files) == ["gradebook-general-2026-01-01.xlsx"]
    assert "1 Jan 1 guessing: **45** · 3 students" in card and "guessing (open): **–**" in card
    assert "**Improved most**\nann +64\n\n**Needs help** (mean under 50)\n=1+1, ann" in card
    head, *students = sheet_of(card).iter_rows()
    assert [cell.value for cell in head[3:6]] == [
        "#1 Jan 1 guessing",
        "#3 Jan 1 guessing",
        "#4 Jan 1 steep",
    ]
    assert [[cell.value for cell in (row[0], *row[3:-1])] for row in students] == [
        ["=1+1", 0, None, None, None, 1, 4, 0, None],
        ["ann", 36, 100, 0, None, 3, 4, 45, 64],
        ["bob", 100, 36, None, None, 2, 4, 68, -64],
        ["Émile", None, 100, None, None, 1, 4, 100, None],
    ]
    assert {cell.data_type for row in students for cell in row[:3]} == {"s"}
    assert students[0][2].value == str(formula.id)


async def test_a_removed_student_is_not_in_it(sqlite_world):
    world = sqlite_world
    assert "no such class round" in await world.teacher("class gradebook")
    await lesson(world, world.teacher, {world.ann: POOR, world.bob: POOR})
    await world.teacher("class remove", student=world.bob.actor.user)
    card = await world.teacher("class gradebook")
    assert "bob" not in card and sheet_of(card).max_row == 2
