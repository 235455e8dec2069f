"""One program in one worker, which lives only while that program is judged or takes a reply."""

import ast
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from time import monotonic

import pydantic_monty as monty

from guessbot.engine.bugs import Symptom
from guessbot.engine.programs import limits
from guessbot.engine.programs.runs import CannotJudge, Error, Program, Screen, Secret, Variables
from guessbot.engine.span import LIMIT, Span
from guessbot.sandbox import reading
from guessbot.sandbox.errors import NoSandbox, failed, quoted, unreadable
from guessbot.sandbox.source import other_format
from guessbot.sandbox.stand_ins import MOST_VARIABLES, TYPED, prepared

_GAME_SECONDS = limits.MOST_MILLISECONDS / 1000
_PATIENCE = 3.0  # Seconds by the wall clock, for any one screen.
_BY_PROCESSOR_TIME = sys.platform == "linux"  # Only there can the sandbox measure it.
_LIMITS: monty.ResourceLimits = {
    "max_feed_duration_secs": _GAME_SECONDS,
    "max_memory": limits.MOST_MEGABYTES << 20,
    "max_suspensions": 2000,
}
# No waiting, and the same date each time, so that a run can be replayed from its seed.
_POLICY: monty.OSPolicy = {"sleep": "zero", "datetime": datetime(2025, 1, 1)}
_END_OF_A_SCREEN = 2000  # The question is at the end, and the judge needs no more.
_COLOURS_AND_CLEARING = re.compile(r"\x1b(\[[\d;?]*[A-Za-z]|c)|[\0-\x08\x0b-\x1f\x7f]")


@contextmanager
def started(source: str, seed: int) -> Iterator[tuple[Program, tuple[str, ...]]]:
    """The program, ready to be played, and its literals."""
    tree = reading.parsed(source)
    # A notebook or a line of JavaScript may parse, but only as something that never speaks.
    is_python = isinstance(tree, ast.Module) and reading.speaks(tree)
    if not is_python and (other := other_format(source)):
        raise CannotJudge(other)
    if tree is None:
        raise CannotJudge(Symptom.UNSUPPORTED)
    if isinstance(tree, Error):
        yield lambda _typed, _secret: unreadable(source, tree), ()
    elif warning := reading.misused_is(tree):
        screen = Screen("", trouble=Symptom.IS_FOR_EQUALS, error=quoted(source, warning))
        yield lambda _typed, _secret: screen, ()
    else:
        with ExitStack() as stack, ExitStack() as session:
            try:
                pool = stack.enter_context(_pool())
            except (OSError, RuntimeError, monty.MontyError) as error:
                raise NoSandbox(error) from error
            yield Worker(pool, session, source, tree, seed).screen_after, reading.literals(tree)


def _pool() -> monty.Monty:
    return monty.Monty(
        max_processes=1,
        execution_clock="cpu" if _BY_PROCESSOR_TIME else "wall",
        request_timeout=_PATIENCE,
        feed_duration_limit_grace=_GAME_SECONDS,
    )


class Worker:
    """It goes on with the run in hand if it can, or starts one with the replies typed ahead."""

    def __init__(
        self, pool: monty.Monty, session: ExitStack, source: str, tree: ast.Module, seed: int
    ) -> None:
        self._pool, self._session, self._source, self._seed = pool, session, source, seed
        self._text, self._lines_before = prepared(source, tree)
        self._deadline = monotonic() + limits.MOST_SECONDS
        self._output = monty.CollectString()
        self._paused: dict[tuple[tuple[str, ...], Secret | None], monty.FunctionSnapshot] = {}

    def screen_after(self, typed: tuple[str, ...], secret: Secret | None) -> Screen:
        screen = self._screen_after(typed, secret)
        # By the wall clock, a busy host can make a program look stuck.
        in_doubt = screen.trouble is Symptom.ENDLESS_LOOP and not _BY_PROCESSOR_TIME
        return self._screen_after(typed, secret) if in_doubt else screen

    def _screen_after(self, typed: tuple[str, ...], secret: Secret | None) -> Screen:
        if monotonic() > self._deadline:
            raise CannotJudge(Symptom.OUT_OF_TIME)
        draws: list[Span] = []
        try:
            screen = self._run(typed, secret, draws)
        except monty.MontyCrashedError as crash:
            # A worker that is silent without computing is kept waiting by a busy host.
            if not crash.timed_out or "request timeout" in str(crash):
                raise CannotJudge(Symptom.SANDBOX_STOPPED) from None
            screen = Screen("", trouble=Symptom.ENDLESS_LOOP)
        except (monty.MontyRuntimeError, monty.MontySyntaxError) as error:
            screen = self._failed(error)
        printed = self._output.output.rpartition(TYPED)[2]
        # Where endless output is cut off depends on timing, and how it starts does not.
        printed = printed[:_END_OF_A_SCREEN] if screen.overran else printed[-_END_OF_A_SCREEN:]
        printed = _COLOURS_AND_CLEARING.sub("", printed.replace("\r", "\n"))
        return screen._replace(printed=printed, draws=tuple(dict.fromkeys(draws)))

    def _run(self, typed: tuple[str, ...], secret: Secret | None, draws: list[Span]) -> Screen:
        paused = self._paused.get((typed[:-1], secret)) if typed else None
        self._paused.clear()
        call = paused.resume({"return_value": typed[-1]}) if paused else self._start(typed, secret)
        while not isinstance(call, monty.MontyComplete):
            if isinstance(call, monty.NameLookupSnapshot):
                call = call.resume()
            elif isinstance(call, monty.FutureSnapshot) or call.is_os_function:
                raise CannotJudge(Symptom.UNSUPPORTED, error=self._lacking(call))
            elif call.function_name == "_gb_wait":
                self._paused[typed, secret] = call
                return Screen("", waiting=True, variables=_read_variables(call))
            elif call.function_name == "_gb_drew" and (draw := _read_draw(call)):
                span, still_typed = draw
                if not still_typed:
                    draws.append(span)
                chosen = secret and len(typed) - still_typed <= secret.until
                number = secret.number if secret and chosen and secret.number in span else span.low
                call = call.resume({"return_value": number})
            else:
                message = f"name '{call.function_name}' is not defined"
                call = call.resume({"exc_type": "NameError", "message": message})
        return Screen("")

    def _start(self, typed: tuple[str, ...], secret: Secret | None) -> monty.SyncSnapshot:
        self._session.close()
        policy: monty.OSPolicy = {**_POLICY, "random_start": {"seed": self._seed}}
        session = self._session.enter_context(
            self._pool.checkout(limits=_LIMITS, os_policy=policy, assert_message_annotations=False)
        )
        self._output = monty.CollectString(limits.MOST_PRINTED)
        given = {
            "_gb_typed": list(reversed(typed)),
            "_gb_chosen": bool(secret),
            "_gb_seed": self._seed,
        }
        return session.feed_start(self._text, inputs=given, print_callback=self._output)

    def _failed(self, error: monty.MontyRuntimeError | monty.MontySyntaxError) -> Screen:
        message = error.display("type-msg")
        if message.startswith("MemoryError") and f"> {limits.MOST_PRINTED} " in message:
            return Screen("", trouble=Symptom.ENDLESS_PRINTING)
        if message.startswith("RuntimeError") and "suspension" in message:
            raise CannotJudge(Symptom.NOT_FOLLOWED)  # It may be drawing until the number differs.
        lines = [frame.line - self._lines_before for frame in error.traceback()]
        line = next((line for line in reversed(lines) if line > 0), None)
        return failed(self._source, Error(line, message))

    def _lacking(self, call: monty.FunctionSnapshot | monty.FutureSnapshot) -> Error:
        """The line that wants a file or a module."""
        line = self._text.encode()[: call.position.start].count(b"\n") + 1 - self._lines_before
        return quoted(self._source, Error(max(0, line), ""))


def _read_draw(call: monty.FunctionSnapshot) -> tuple[Span, int] | None:
    """The range, and how many replies are still typed ahead. A program could send anything."""
    match call.args:
        case (int(low), int(high), int(still_typed)) if -LIMIT <= low <= high <= LIMIT:
            return Span(low, high), still_typed
    return None


def _read_variables(call: monty.FunctionSnapshot) -> Variables:
    given = call.args[0] if call.args and isinstance(call.args[0], list) else []
    pairs = (each for each in given[:MOST_VARIABLES] if isinstance(each, tuple) and len(each) == 2)
    return tuple((str(name)[:20], str(value)[:20] or "''") for name, value in pairs)
