"""Running programs, one at a prompt or many for the bot. Every program gets an end."""

import asyncio
import logging
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from traceback import format_tb
from typing import TypeVar

from guessbot.engine.bugs import Symptom
from guessbot.engine.programs.findings import Findings
from guessbot.engine.programs.judge import judge, not_judged, played
from guessbot.engine.programs.runs import CannotJudge, Program, Run
from guessbot.engine.programs.tasks import Assignment
from guessbot.engine.refusals import Refused
from guessbot.sandbox.errors import NoSandbox

log = logging.getLogger(__name__)
T = TypeVar("T")

WORKERS = 2
MOST_WAITING = 60  # Two classes at once.
# A stop signal or a busy host causes these too, so the program is run again.
INTERRUPTIONS, MOST_RUNS = (Symptom.SANDBOX_STOPPED, Symptom.OUT_OF_TIME), 3

Job = Callable[[Program, tuple[str, ...]], T]  # It is given the program and its literals.


def judge_source(source: str, assignment: Assignment) -> Findings:
    """Blocks until it is done. Equal programs get the same dice, and so equal results."""
    try:
        return _run(source, 0, lambda program, literals: judge(program, assignment, literals))
    except CannotJudge as doubt:
        return not_judged(doubt, assignment)


def _run(source: str, seed: int, job: Job[T], runs_left: int = MOST_RUNS) -> T:
    try:
        # Imported late, so that a bot which runs no programs never loads the sandbox.
        from guessbot.sandbox.worker import started

        with started(source, seed) as (program, literals):
            return job(program, literals)
    except CannotJudge as doubt:
        if doubt.symptom in INTERRUPTIONS and runs_left > 1:
            return _run(source, seed, job, runs_left - 1)
        raise
    except ImportError as error:
        raise NoSandbox(error) from error
    except NoSandbox:
        raise
    except Exception as error:
        # Without its message, which may quote the program.
        log.error("The judge failed: %s\n%s", type(error), "".join(format_tb(error.__traceback__)))
        raise CannotJudge(Symptom.JUDGE_FAILED) from None


class Pool:
    """Programs take turns, one for each person. Until the first, it has no thread or process."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(WORKERS, "programs")
        self._people: set[Hashable] = set()

    @contextmanager
    def place_for(self, person: Hashable) -> Iterator[None]:
        """Taken before a program is handed in, so that one that is refused never counts."""
        if person in self._people:
            raise Refused("Your last program is still running. Try again when it is done.")
        if len(self._people) >= MOST_WAITING:
            raise Refused("Too many programs are waiting. Try again in a minute.")
        self._people.add(person)
        try:
            yield
        finally:
            self._people.remove(person)

    async def judge(self, source: str, assignment: Assignment) -> Findings:
        try:
            return await self._in_turn(lambda: judge_source(source, assignment))
        except CannotJudge as doubt:
            return not_judged(doubt, assignment)

    async def play(self, source: str, seed: int, replies: tuple[str, ...]) -> Run:
        """A person's run so far, replayed."""
        return await self._in_turn(
            lambda: _run(source, seed, lambda program, _: played(program, replies))
        )

    async def _in_turn(self, work: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, work)
        except NoSandbox as error:
            log.error("%s", error)
            raise CannotJudge(Symptom.NO_SANDBOX) from None

    def close(self) -> None:
        """Cancel the programs that are waiting. Those that are running end by their limits."""
        self._threads.shutdown(wait=False, cancel_futures=True)
