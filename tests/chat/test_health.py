import json

from guessbot.hosting.metrics import Metrics
from guessbot.storage import events


async def test_health_fails_while_no_deadline_can_fall(sqlite_world, monkeypatch):
    world = sqlite_world

    async def timer_is_well():
        with world.env._bot_scope():  # Only there does SimCord fake the clock.
            answer = await Metrics(world.env.bot).health(None)
        is_well = json.loads(answer.text)["timer"]
        assert is_well or answer.status == 503
        return is_well

    assert await timer_is_well()
    with monkeypatch.context() as broken:
        broken.setattr(events, "overdue", lambda *_: 1 / 0)
        await world.wait(32)
        assert not await timer_is_well()
    world.warnings.clear()
    await world.wait(2)
    assert await timer_is_well()
    await world.skip(32)
    assert not await timer_is_well()
