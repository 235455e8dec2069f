"""The figures in docs/performance.md. Name some scenarios to run only those."""

import argparse
import asyncio
import gc
import inspect
import sys
import tempfile
import textwrap
from collections.abc import Callable, Coroutine
from pathlib import Path

from benchmarks.scenarios import boards, chat, crowds, guesses, heavy_jobs, programs

Scenario = Callable[..., Coroutine[None, None, object]]

OPEN_FILES = 10_240  # A flood has a connection for each player. This is a Mac's most.

_ALL: list[Scenario] = [
    guesses.cpu,
    guesses.burst,
    guesses.memory,
    guesses.scale,
    guesses.heavy,
    guesses.shared,
    chat.chat,
    chat.hints,
    crowds.few_files,
    crowds.flood,
    boards.boards,
    boards.deadlines,
    boards.midnight,
    boards.held_edit,
    boards.refused_result,
    heavy_jobs.my_result,
    heavy_jobs.exports,
    heavy_jobs.big_export,
    heavy_jobs.big_report,
    heavy_jobs.upload,
    programs.code,
    programs.runs,
    programs.reading,
]
SCENARIOS = {scenario.__name__: scenario for scenario in _ALL}


def summary(scenario: Scenario, size: int | None = None) -> str:
    size = size or inspect.signature(scenario).parameters["size"].default
    first_line = (scenario.__doc__ or "").splitlines()[0]
    return f"{scenario.__name__}: " + first_line.replace("SIZE", f"[{size:,}]")


def allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


def run(scenario: Scenario, size: int | None) -> None:
    print(summary(scenario, size), flush=True)
    # Sifting what earlier scenarios have left would stall the stand-in for a second at a time.
    gc.collect()
    gc.freeze()
    # Not the system's temporary folder, which may be in memory, where a sync is free.
    with tempfile.TemporaryDirectory(dir=".", prefix=".bench") as scratch:
        folder = Path(scratch).resolve()
        figures = asyncio.run(scenario(folder, size) if size else scenario(folder))
    if figures:
        print(textwrap.indent(str(figures), "  "), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="\n".join(map(summary, SCENARIOS.values())),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("names", nargs="*", metavar="scenario")
    parser.add_argument("--size", type=int, help="replaces the number in brackets below")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in SCENARIOS]:
        parser.error(f"no such scenario: {', '.join(unknown)}. --help lists them")
    if arguments.size is not None and arguments.size < 1:
        parser.error("the size must be at least 1")
    allow_many_connections()
    for name in arguments.names or SCENARIOS:
        run(SCENARIOS[name], arguments.size)


if __name__ == "__main__":
    main()
