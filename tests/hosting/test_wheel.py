import asyncio
import os
import sys
from zipfile import ZipFile

from benchmarks.processes import BOT, environment, until


async def test_the_wheel_alone_migrates_registers_and_speaks_german(discord, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    assert await (await asyncio.create_subprocess_exec(*build, cwd=BOT.parent)).wait() == 0
    with ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    (entry_points,) = tmp_path.glob("site/*.dist-info/entry_points.txt")
    assert "guessbot = guessbot.cli:main" in entry_points.read_text()

    env = environment(discord.port)
    env["PYTHONPATH"] += os.pathsep + str(tmp_path / "site")  # Ahead of this checkout.
    bot = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "guessbot", cwd=tmp_path, env=env
    )
    try:
        await until(lambda: discord.gateway.logins or bot.returncode is not None)
    finally:
        bot.kill()
        await bot.wait()
    assert discord.commands and all(
        "de" in c["description_localizations"] for c in discord.commands
    )
