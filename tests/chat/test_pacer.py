import asyncio
import time

from guessbot.chat.connection.pacer import BURST, Pacer, Rank


async def test_a_newcomer_does_not_overtake_one_who_overslept():
    pacer, served = Pacer(), []

    async def ask(name):
        await pacer.turn(Rank.DM)
        served.append(name)

    for _ in range(BURST):
        pacer.spend()
    first = asyncio.create_task(ask("first"))
    await asyncio.sleep(0)
    time.sleep(0.1)  # A busy loop.
    await ask("second")
    await first
    assert served == ["first", "second"]
