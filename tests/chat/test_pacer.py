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


async def test_boards_that_never_rest_do_not_keep_a_daily_post_waiting_for_ever(monkeypatch):
    monkeypatch.setattr("guessbot.chat.connection.pacer.LAST_FOR", 0.1)
    pacer = Pacer(share=1)

    async def redraw():
        while True:
            await pacer.turn(Rank.BOARD)

    boards = [asyncio.create_task(redraw()) for _ in range(10)]
    await asyncio.sleep(0)
    try:
        await asyncio.wait_for(pacer.turn(Rank.DAILY_POST), 20)
    finally:
        for board in boards:
            board.cancel()
