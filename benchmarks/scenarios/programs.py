"""Students' programs: the sandbox's speed, and a class that hands in all at once."""

import ast
import asyncio
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, product
from pathlib import Path
from statistics import median

from benchmarks import payloads
from benchmarks.payloads import Json
from benchmarks.players import FORM, Player
from benchmarks.processes import running
from benchmarks.scenarios.figures import shown_within
from benchmarks.scenarios.heavy_jobs import PATIENCE, Bystanders, bystanders
from benchmarks.stand_in import standing_in
from guessbot.chat.core.cards import MAX_TEXT
from guessbot.engine.programs import printed
from guessbot.engine.programs.limits import MOST_CHARACTERS
from guessbot.engine.programs.phrases import hints_in
from guessbot.engine.programs.tasks import Task, assign
from guessbot.engine.refusals import Refusal
from guessbot.engine.search import trace
from guessbot.engine.span import DEFAULT_SPAN
from guessbot.sandbox.pool import judge_source
from guessbot.sandbox.reading import parsed
from guessbot.sandbox.source import other_format, read_paste
from guessbot.sandbox.stand_ins import prepared
from guessbot.wording.durations import read_duration
from guessbot.wording.layout import escaped
from guessbot.wording.reading import read_reply
from guessbot.wording.watching import listing
from guessbot.wording.words import meanings, read_chat_guess

RIGHT, ENDLESS = listing(DEFAULT_SPAN), "while True:\n    pass"
ONE_IN, REPEATS = 6, 5


@dataclass(frozen=True)
class Programs:
    sandbox: float
    cpython: float
    size: int
    cards: int
    slowest: float
    megabytes: tuple[float, float]
    others: Bystanders

    def __str__(self) -> str:
        return (
            f"100 secrets: {self.sandbox:.3f} s, against {self.cpython:.2f} s with a CPython for "
            f"each, so {self.cpython / self.sandbox:.1f} times as fast\n"
            f"{self.cards} of {self.size} had their card, the last after {self.slowest:.1f} s\n"
            f"{self.megabytes[0]:.0f} MB before, and {self.megabytes[1]:.0f} MB with the workers\n"
            f"{self.others}"
        )


def _in_the_sandbox() -> float:
    began = time.perf_counter()
    assert judge_source(RIGHT, assign(Task.GUESSER)).found == DEFAULT_SPAN.size
    return time.perf_counter() - began


def _in_cpython() -> float:
    """At its quickest: with no site packages, and with all the answers typed ahead."""
    began = time.perf_counter()
    for secret in range(DEFAULT_SPAN.low, DEFAULT_SPAN.high + 1):
        answers = "".join(f"{row.answer}\n" for row in trace(DEFAULT_SPAN, secret))
        command = [sys.executable, "-I", "-S", "-c", RIGHT]
        assert f"Found: {secret}" in subprocess.check_output(command, input=answers, text=True)
    return time.perf_counter() - began


def _seconds(read: Callable[[str], object], text: str) -> float:
    began = time.process_time()
    with suppress(Refusal):
        read(text)
    return time.process_time() - began


def _renamed(source: str) -> object:
    return prepared(source, ast.Module([], []))


async def reading(_folder: Path, size: int = 3) -> str:
    """Each reader, on every run of SIZE awkward characters, repeated up to its limit."""
    readers: dict[Callable[[str], object], int] = {
        **dict.fromkeys((read_paste, other_format, parsed, _renamed), MOST_CHARACTERS),
        **dict.fromkeys((printed.shape, printed.stated_ranges, hints_in), 14_000),  # Seven screens.
        **dict.fromkeys((read_chat_guess, read_duration, read_reply, meanings, escaped), MAX_TEXT),
    }
    runs = ["".join(each) for each in product("\\\"'”` \n1,.", repeat=size)]
    meanings("")  # It loads the catalogues.
    slowest = {
        read.__name__: max(_seconds(read, (run * limit)[:limit]) for run in runs)
        for read, limit in readers.items()
    }
    return "\n".join(f"{name}: {seconds * 1000:.1f} ms" for name, seconds in slowest.items())


async def code(folder: Path, size: int = 30) -> Programs:
    """SIZE people send a guesser at once, and every sixth is an endless loop."""
    pairs = [(_in_the_sandbox(), _in_cpython()) for _ in range(REPEATS)]
    sandbox, cpython = map(median, zip(*pairs, strict=True))
    async with standing_in() as discord, running(discord, folder) as bot:
        people = [Player(discord, nth) for nth in range(size)]
        forms = await asyncio.gather(*(each.command("code", task="guesser") for each in people))
        sent = [
            payloads.form(
                form.message["custom_id"], {"program": RIGHT if nth % ONE_IN else ENDLESS}
            )
            for nth, form in enumerate(forms)
        ]
        async with bot.memory_watched() as readings, bystanders(discord) as others:
            shown = await shown_within(PATIENCE, map(Player.ask, people, [FORM] * size, sent))
        cards = sum("of 100 secrets" in each.text or "stopped it" in each.text for each in shown)
        slowest = max(reply.shown_after or 0 for reply in shown)
        return Programs(
            sandbox, cpython, size, cards, slowest, (readings[0], max(readings)), others
        )


async def runs(folder: Path, size: int = 30) -> str:
    """SIZE pupils each type a reply every two seconds, while as many programs are judged."""

    async def judged(player: Player, source: str) -> Json:
        form = await player.command("code", task="guesser")
        sent = payloads.form(form.message["custom_id"], {"program": source})
        return (await player.ask(FORM, sent)).message

    async def typing(player: Player, card: Json, pause: float, start: float) -> list[float]:
        await asyncio.sleep(start)
        seconds = []
        for answer in "hlhlh":
            reply = await player.fill(card, "Type", reply=answer)
            assert f"» {answer}" in reply.text, reply.text
            card = reply.message
            seconds.append(reply.shown_after or 0)
            await asyncio.sleep(pause)
        return seconds

    async def judging(player: Player, nth: int) -> None:
        while True:
            await judged(player, RIGHT if nth % ONE_IN else ENDLESS)

    async with standing_in() as discord, running(discord, folder):
        pupils = [Player(discord, nth) for nth in range(size + 1)]
        cards = [(await p.press(await judged(p, RIGHT), "Run")).message for p in pupils]
        alone = await typing(pupils.pop(), cards.pop(), 0, 0)
        others = [asyncio.create_task(judging(Player(discord, 100 + n), n)) for n in range(size)]
        each = (typing(pupils[n], cards[n], 2, 2 * n / size) for n in range(size))
        busy = sorted(chain(*await asyncio.gather(*each)))
        for task in others:
            task.cancel()
    return (
        f"alone: a reply takes {median(alone):.3f} s\n"
        f"beside {size} programs: median {median(busy):.2f} s, "
        f"99% of {len(busy)} within {busy[len(busy) * 99 // 100]:.2f} s"
    )
