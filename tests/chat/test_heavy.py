"""Big results, reports and exports."""

from guessbot.service import boards
from guessbot.storage import games
from tests.chat.classroom import results, start_round


async def test_my_result_never_grades_the_class(sqlite_world, monkeypatch):
    world = sqlite_world
    await world.ann.press(await start_round(world, games=1), "Join")
    await world.ann.guess(1)
    monkeypatch.setattr(boards, "announced", lambda *_: None)  # Posted, but not yet noted as such.
    await world.teacher("class end")
    monkeypatch.delattr(games, "of_round")
    assert "Place 1 of 1" in await world.ann.press(results(world)[0], "My result")
