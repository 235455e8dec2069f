"""Big results, reports and exports."""

import json
import threading
import tracemalloc
from io import BytesIO
from zipfile import ZipFile

from guessbot.chat.core import archives
from guessbot.service.events import jobs
from guessbot.storage import games
from tests.chat.classroom import results, start_round


async def test_my_result_never_grades_the_class(sqlite_world, monkeypatch):
    world = sqlite_world
    await world.ann.press(await start_round(world, games=1), "Join")
    await world.ann.guess(1)
    monkeypatch.setattr(jobs, "posted", lambda *_: None)  # Posted, but not yet noted as such.
    await world.teacher("class end")
    monkeypatch.delattr(games, "of_event")
    assert "Place 1 of 1" in await world.ann.press(results(world)[0], "My result")


async def test_a_member_has_one_export_at_a_time(sqlite_world):
    world, release = sqlite_world, threading.Event()
    cards = {player: await player("privacy") for player in (world.ann, world.bob)}
    with world.holding() as held:
        asked = [await each.press(cards[each], "Export") for each in (world.ann, *cards)]
    world.env.bot.lane.prepare(lambda: release.wait(30))
    world.env.bot.observe = lambda *_: release.set()  # Once the second has been turned away.
    await world.deliver(held)
    first, second, bobs = map(world.seen, asked)
    assert first.files and bobs.files and "still working" in second


async def test_an_export_past_the_limit_is_zipped(sqlite_world):
    world = sqlite_world
    await world.ann.guess(*[1] * 5)
    world.changes = {"attachment_size_limit": 2000}
    reply = await world.ann.press(await world.ann("privacy"), "Export")
    with ZipFile(BytesIO(reply.files["guessbot.zip"])) as archive:
        assert len(json.loads(archive.read("guessbot.json"))["games"]) == 5


def test_a_big_file_is_never_whole_in_memory():
    tracemalloc.start()
    rows = (b"%1000d\n" % nth for nth in range(20_000))
    ((file,),) = archives.packed("report", {"moves.csv": rows}, limit=10**6)
    _now, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert file.name == "report.zip" and peak < 5 * 10**6
