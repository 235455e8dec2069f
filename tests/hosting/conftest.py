import asyncio
import sys

import pytest

from benchmarks.processes import BOT, environment
from benchmarks.stand_in import TOKEN, standing_in


@pytest.fixture
async def discord():
    async with standing_in() as stand_in:
        yield stand_in


@pytest.fixture
def guessbot(discord, tmp_path):
    """Run `python bot.py` to its end. Returns its exit code and all that it printed."""

    async def run(*arguments, port=None, **settings):
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, BOT, *arguments),
            cwd=tmp_path,
            env=environment(port or discord.port, **settings),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        try:
            printed, _ = await asyncio.wait_for(process.communicate(b""), 90)
        finally:
            if process.returncode is None:
                process.kill()
        output = printed.decode(errors="replace")
        assert "Traceback" not in output and TOKEN not in output, output
        return process.returncode, output

    return run
