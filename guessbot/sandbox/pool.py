"""Judging programs, one at a prompt or many for the bot. Every program gets an end."""

import asyncio
import logging
from collections.abc import Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from traceback import format_tb

from guessbot.engine.bugs import Symptom
from guessbot.engine.programs.findings import Failure, Findings, Ruling
from guessbot.engine.programs.tasks import Assignment
from guessbot.engine.refusals import Refused
from guessbot.sandbox.errors import NoSandbox

log = logging.getLogger(__name__)

WORKERS = 2
MOST_WAITING = 60  # Two classes at once.
# A stop signal or a busy host causes these too, so the program is run again.
INTERRUPTIONS, MOST_RUNS = (Symptom.SANDBOX_STOPPED, Symptom.OUT_OF_TIME), 3


def judge_source(source: str, assignment: Assignment) -> Findings:
    """Blocks until it is done. The source is as `read_paste` or `read_file` gave it."""
    for _ in range(MOST_RUNS):
        if (findings := _judge_once(source, assignment)).symptom not in INTERRUPTIONS:
            break
    return findings


def _judge_once(source: str, assignment: Assignment) -> Findings:
    try:
        # Imported late, so that a bot which runs no programs never loads the sandbox.
        from guessbot.sandbox.worker import run_and_judge

        return run_and_judge(source, assignment)
    except ImportError as error:
        raise NoSandbox(error) from error
    except NoSandbox:
        raise
    except Exception as error:
        # Without its message, which may quote the program.
        log.error("The judge failed: %s\n%s", type(error), "".join(format_tb(error.__traceback__)))
        return _not_judged(Symptom.JUDGE_FAILED, assignment)


def _not_judged(symptom: Symptom, assignment: Assignment) -> Findings:
    return Failure(symptom, None).findings(assignment, Ruling.NOT_JUDGED)


class Pool:
    """Programs take turns, one for each person. Until the first, it has no thread or process."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(WORKERS, "programs")
        self._people: set[Hashable] = set()

    @contextmanager
    def place_for(self, person: Hashable) -> Iterator[None]:
        """Taken before a program is handed in, so that one that is refused never counts."""
        if person in self._people:
            raise Refused("I'm still playing your last program. Send this one when that is done.")
        if len(self._people) >= MOST_WAITING:
            raise Refused("Too many programs are waiting. Send yours again in a minute.")
        self._people.add(person)
        try:
            yield
        finally:
            self._people.remove(person)

    async def judge(self, source: str, assignment: Assignment) -> Findings:
        loop = asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(self._threads, judge_source, source, assignment)
        except NoSandbox as error:
            log.error("%s", error)
            return _not_judged(Symptom.NO_SANDBOX, assignment)

    def close(self) -> None:
        """Cancel the programs that are waiting. Those that are running end by their limits."""
        self._threads.shutdown(wait=False, cancel_futures=True)
