"""What teachers and students do."""

import csv
from io import StringIO

from tests.programs.samples import GUESSER, changed


async def start_round(world, **options):
    """Returns the board."""
    reply = await world.teacher("class start", **options)
    assert "The round is open" in reply
    return world.posts()[-1]


async def start_race(world, secret, starter=None, **options):
    """Returns the live card."""
    world.secrets(secret)
    assert "The race is on" in await (starter or world.teacher)("race start", **options)
    return world.posts()[-1]


def results(world):
    return [post for post in world.posts() if post.title == "Results"]


def rows(data, delimiter=","):
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(StringIO(data.decode("utf-8-sig")), delimiter=delimiter))


async def play(student, board, *guesses):
    card = await student.press(board, "Join")
    for number in guesses:
        await student.fill(card, "Guess", number=number)
    return card


async def sheet(world, *columns, **options):
    students = rows((await world.teacher("class report", **options)).files["students.csv"])
    return [tuple(student[column] for column in columns) for student in students]


RIGHT = [5, 6, 2, "8, 4, 2", 5, "Line 2"]


async def answer(player, card, *replies):
    for reply in replies:
        if isinstance(reply, int):
            await player.fill(card, "Answer", number=reply)
        else:
            await player.press(card, reply)
    return card


KEEPS_MID = changed(GUESSER, "mid + 1", "mid", "mid - 1", "mid")


def upload(program, name="mine.py"):
    return name, program if isinstance(program, bytes) else program.encode()


def boxes(form):
    rows = (row["component"] for row in form.modal["components"] if "component" in row)
    return {box["custom_id"]: box.get("value") for box in rows}


async def write(player, program, task="guesser", **options):
    return await player.submit(await player("code", task=task, **options), program=program)


async def hand_in(student, board, *sources):
    task = await student.press(board, "Join")
    for source in sources:
        card = await student.fill(task, "Write", program=source)
    return card
