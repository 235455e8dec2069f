import asyncio
import time

import aiohttp
import pytest

from benchmarks.processes import until
from guessbot.chat.connection.pacer import BURST, Gate, Pacer, Rank


async def test_a_newcomer_does_not_overtake_one_who_overslept():
    pacer, served = Pacer(), []

    async def ask(name):
        await pacer.turn(Rank.DM)
        served.append(name)

    for _ in range(BURST):
        await pacer.turn(Rank.DM)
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


async def test_a_result_goes_ahead_of_the_boards_while_requests_wait_at_the_gate():
    pacer, served = Pacer(), []

    async def ask(rank):
        await pacer.turn(rank)
        served.append(rank)

    async with pacer.gate.queue:
        asking = asyncio.gather(ask(Rank.BOARD), ask(Rank.BOARD), ask(Rank.RESULT))
        await asyncio.sleep(0)
    await asking
    assert served == [Rank.BOARD, Rank.RESULT, Rank.BOARD]


@pytest.fixture
async def send():
    """Through a gate for one, to a server that never answers. Gives the paths that have arrived."""
    arrived, requests, writers, trace = [], [], [], aiohttp.TraceConfig()
    Gate(1).guard(trace)

    async def hang(reader, writer):
        writers.append(writer)
        arrived.append((await reader.readline()).split()[1].decode())

    async def send(path, **headers):
        url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}{path}"
        requests.append(asyncio.ensure_future(session.get(url, headers=headers)))
        await asyncio.sleep(0)
        return arrived

    server = await asyncio.start_server(hang, "127.0.0.1")
    async with server, aiohttp.ClientSession(trace_configs=[trace]) as session:
        yield send
        for request in requests:
            request.cancel()
        for writer in writers:
            writer.close()


async def test_a_reply_to_an_interaction_passes_a_full_gate(send, monkeypatch):
    monkeypatch.setattr("guessbot.chat.connection.pacer.GIVEN_UP_AFTER", 3600)
    await send("/post", Authorization="Bot")
    await send("/edit", Authorization="Bot")
    arrived = await send("/reply")
    await until(lambda: len(arrived) >= 2, 20)
    assert "/reply" in arrived and "/edit" not in arrived


async def test_a_request_that_hangs_does_not_shut_the_gate_for_good(send, monkeypatch):
    monkeypatch.setattr("guessbot.chat.connection.pacer.GIVEN_UP_AFTER", 0.05)
    await send("/post", Authorization="Bot")
    arrived = await send("/edit", Authorization="Bot")
    await until(lambda: len(arrived) == 2, 20)
    assert sorted(arrived) == ["/edit", "/post"]
