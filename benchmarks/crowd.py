"""A crowd that plays every kind of game, and remembers all that the bot confirmed."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from itertools import count

from benchmarks import payloads
from benchmarks.players import FORM, Player, hint_of, is_hint, range_of
from benchmarks.processes import until
from benchmarks.stand_in import Reply, StandIn

SOLO_PLAYERS, PUZZLERS, STUDENTS, ENTRANTS, RACE_SIZE = 20, 4, 4, 6, 8


@dataclass
class Confirmed:
    moves: list[tuple[int, int]] = field(default_factory=list)  # game, guess
    wins: list[tuple[int, int]] = field(default_factory=list)  # channel, winner
    marks: list[tuple[int, int, int]] = field(default_factory=list)  # channel, student, mark
    streaks: set[tuple[int, int]] = field(default_factory=set)  # game, days
    entries: list[tuple[int, int, int]] = field(default_factory=list)  # channel, player, number


class Crowd:
    def __init__(self, discord: StandIn) -> None:
        self.discord = discord
        self.confirmed = Confirmed()
        self.told_to_retry = 0
        self._soloists = [Player(discord, nth) for nth in range(SOLO_PLAYERS)]
        self._channels = count(1)

    @asynccontextmanager
    async def playing(self) -> AsyncIterator[None]:
        puzzlers = (Player(self.discord, SOLO_PLAYERS + nth) for nth in range(PUZZLERS))
        events = self._race(), self._round(), self._giveaway(), self._duel()
        games = (*map(self._solo, self._soloists), *map(self.daily, puzzlers), *events)
        tasks = list(map(asyncio.create_task, games))
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            for outcome in await asyncio.gather(*tasks, return_exceptions=True):
                assert isinstance(outcome, asyncio.CancelledError | None), outcome

    async def gets_on(self, moves: int = 100) -> None:
        goal = len(self.confirmed.moves) + moves
        await until(lambda: len(self.confirmed.moves) >= goal)

    async def _solo(self, player: Player) -> None:
        while True:
            number = player.next_guess
            self._note_move(await player.halve(), number)

    async def daily(self, player: Player) -> None:
        reply = self._checked(await player.command("daily"))
        if bounds := range_of(reply):
            reply = await self._search(player, *bounds)
        if streak := re.search(r"Streak: \*\*(\d+)", reply.text):
            self.confirmed.streaks.add((_game_of(reply), int(streak[1])))

    async def _race(self) -> None:
        async def guess(racer: Player) -> None:
            number = racer.nth % RACE_SIZE + 1
            reply = self._checked(await racer.command("guess", number=number))
            if "win the race" in reply.text:
                self.confirmed.wins.append((racer.channel_id, racer.id))
            elif "'s game" in str(reply.message):  # Sent after the win, it began a solo game.
                self._note_move(reply, number)

        while True:
            racers = self._gathered(3 * RACE_SIZE)  # Three for each number, all at once.
            if "race is on" in (await racers[0].command("race start", high=RACE_SIZE)).text:
                await asyncio.gather(*map(guess, racers))

    async def _round(self) -> None:
        async def study(student: Player) -> None:
            if "Guess my number" in (await student.press(teacher.posts[0], "Join")).text:
                reply = await self._search(student, 1, 100, first=20 + student.nth)
                if mark := re.search(r"Mark \*\*(\d+)", reply.text):
                    self.confirmed.marks.append((student.channel_id, student.id, int(mark[1])))

        while True:
            teacher, *students = self._gathered(1 + STUDENTS)
            await teacher.command("class start", games=1)
            if teacher.posts:
                await asyncio.gather(*map(study, students))
                await teacher.command("class end")

    async def _giveaway(self) -> None:
        async def enter(player: Player, form: str, number: int) -> None:
            if "You're in!" in (await self._submit(player, form, number=number)).text:
                self.confirmed.entries.append((player.channel_id, player.id, number))

        while True:
            host, *players = self._gathered(1 + ENTRANTS)
            await host.command("giveaway start", prize="Cake")
            if giveaway := re.search(r"'enter:(\d+)", str(host.posts)):
                # Each tries twice at once for their one guess, and the host draws twice.
                form = f"entered:{giveaway[1]}"
                await asyncio.gather(*(enter(p, form, p.nth + n) for p in players for n in (1, 2)))
                await asyncio.gather(host.command("giveaway end"), host.command("giveaway end"))

    async def _duel(self) -> None:
        while True:
            # New people each time, as a kill can leave a challenge unanswered.
            nth = next(self._channels)
            one, other = (Player(self.discord, 1000 + 2 * nth + n, channel=nth) for n in (0, 1))
            card = await self._submit(one, f"challenge:{other.id}:1:100", secret=25)
            if duel := re.search(r"'accept:(\d+)", str(card.message)):
                await self._submit(other, f"accepted:{duel[1]}", secret=50)
                if "Guess" in str((await one.press_id(f"duel:{duel[1]}", card.message)).message):
                    await self._search(other, 1, 100)
                    if "a winner" in (await self._search(one, 1, 100)).text:
                        self.confirmed.wins.append((one.channel_id, one.id))

    async def _search(self, player: Player, low: int, high: int, first: int = 0) -> Reply:
        """Halve while there are hints. It keeps the range itself, as a twist may hide it."""
        while True:
            number, first = first or (low + high) // 2, 0
            reply = self._note_move(await player.command("guess", number=number), number)
            if hint_of(reply) == "too low":
                low = number + 1
            elif hint_of(reply) == "too high":
                high = number - 1
            else:
                return reply

    async def _submit(self, player: Player, form: str, **boxes: object) -> Reply:
        return self._checked(await player.ask(FORM, payloads.form(form, boxes)))

    def _gathered(self, size: int) -> list[Player]:
        channel = next(self._channels)
        return [Player(self.discord, nth, channel=channel) for nth in range(size)]

    def _note_move(self, reply: Reply, number: int) -> Reply:
        if is_hint(self._checked(reply)):
            self.confirmed.moves.append((_game_of(reply), number))
        return reply

    def _checked(self, reply: Reply) -> Reply:
        assert "Sorry" not in reply.text
        self.told_to_retry += "try again" in reply.text
        return reply


def _game_of(reply: Reply) -> int:
    found = re.search(r"'(?:guess:\d+|review):(\d+)", str(reply.message))
    assert found, reply.text
    return int(found[1])
