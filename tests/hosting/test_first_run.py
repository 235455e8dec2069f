import asyncio
import os
import signal
import sys

import pytest

from benchmarks.processes import BOT, environment, running, until
from benchmarks.stand_in import TOKEN
from tests.hosting.portal import ENDPOINT, NEW_APPLICATION

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a Unix terminal")

GIVING_THE_TOKEN = ("Token: ", TOKEN), ("Use it?", "")


async def converse(discord, folder, *exchanges, **settings):
    """Run the bot on a terminal. Each exchange waits for some words, and then types a line."""
    import pty

    ours, theirs = pty.openpty()
    os.set_blocking(ours, False)
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, BOT),
        cwd=folder,
        env=environment(discord.port, **{"DISCORD_TOKEN": ""} | settings),
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        start_new_session=True,
    )
    screen = bytearray()
    asyncio.get_running_loop().add_reader(ours, lambda: screen.extend(os.read(ours, 4096)))
    try:
        seen = 0
        for words, line in exchanges:
            await until(lambda: words.encode() in screen[seen:])  # noqa: B023
            seen = len(screen)
            if line is signal.SIGINT:
                process.send_signal(line)
                assert await asyncio.wait_for(process.wait(), 20) == 0
            else:
                os.write(ours, f"{line}\n".encode())
    finally:
        asyncio.get_running_loop().remove_reader(ours)
        if process.returncode is None:
            process.kill()
        await process.wait()
        os.close(ours)
        os.close(theirs)
    return screen.decode()


async def test_the_first_run_asks_checks_and_saves(discord, tmp_path):
    env_file = tmp_path / ".env"
    env_file.write_text("DISCORD_TOKEN=\nRETENTION_DAYS=30\n")
    screen = await converse(
        discord,
        tmp_path,
        ("Token: ", "wrong"),
        ("Token: ", TOKEN),
        ("stand-in-bot. Use it?", ""),
        ("Invite link", ""),
    )
    assert "paste won't show" in screen and "doesn't accept" in screen and TOKEN not in screen
    assert env_file.read_text() == f"RETENTION_DAYS=30\nDISCORD_TOKEN={TOKEN}\n"
    assert env_file.stat().st_mode & 0o777 == 0o600


async def test_enter_at_the_first_run_offers_the_demo_or_a_game(discord, tmp_path):
    screen = await converse(
        discord, tmp_path, ("Token: ", ""), ("d for the demo", "p"), ("Your guess", "")
    )
    assert "thinking of a number" in screen and not (tmp_path / ".env").exists()


async def test_ctrl_v_in_the_classic_console_is_explained_and_spoils_no_paste(discord, tmp_path):
    ctrl_v = "\x16\x16"  # A Unix terminal takes the first to mean "pass on the next key".
    screen = await converse(
        discord,
        tmp_path,
        ("Token: ", ctrl_v),
        ("Token: ", "two words"),
        ("Token: ", ctrl_v + TOKEN),
        ("Use it?", "n"),
        ("Token: ", ""),
    )
    assert "Right-click to paste" in screen and "Paste only the token" in screen
    assert "doesn't accept" not in screen


async def test_a_new_application_is_set_up_on_request(discord, guessbot, tmp_path):
    discord.application |= NEW_APPLICATION | {"flags": 1 << 15 | 1 << 23}
    screen = await converse(
        discord,
        tmp_path,
        *GIVING_THE_TOKEN,
        ("Change them now? [Y/n]", ""),
        ("Invite link", ""),
        CHAT_GUESSES="true",
    )
    assert all(words in screen for words in ("User Install", "Add App", "Message Content"))
    assert "Application: ok" in (await guessbot("check", CHAT_GUESSES="true"))[1]
    assert discord.application["flags"] == 1 << 15 | 1 << 19  # All that the API lets it name.


async def test_an_application_without_a_link_is_given_none(discord, tmp_path):
    discord.application |= {"install_params": None, "integration_types_config": {"0": {}}}
    exchanges = ("Change them now?", "y"), ("Invite link", "")
    await converse(discord, tmp_path, *exchanges, DISCORD_TOKEN=TOKEN)
    assert discord.application["integration_types_config"] == {"0": {}, "1": {}}
    assert discord.application["install_params"] is None


@pytest.mark.parametrize(
    ("answer", "then", "left"),
    [("", "empty that box", ENDPOINT["interactions_endpoint_url"]), ("y", "Invite link", None)],
)
async def test_another_programs_endpoint_goes_only_on_a_yes(discord, tmp_path, answer, then, left):
    discord.application |= ENDPOINT
    await converse(discord, tmp_path, *GIVING_THE_TOKEN, ("[y/N]", answer), (then, ""))
    assert discord.application["interactions_endpoint_url"] == left


async def test_a_bot_that_can_run_asks_nothing_after_its_first_run(discord, tmp_path):
    discord.application["integration_types_config"]["0"] = NEW_APPLICATION[
        "integration_types_config"
    ]["0"]
    screen = await converse(discord, tmp_path, ("Invite link", ""), DISCORD_TOKEN=TOKEN)
    assert "WARNING The Add App link" in screen and discord.requests["PATCH"] == 0


async def test_ctrl_c_at_the_offer_to_mend_changes_nothing(discord, tmp_path):
    discord.application |= ENDPOINT
    await converse(discord, tmp_path, ("[y/N]", signal.SIGINT), DISCORD_TOKEN=TOKEN)
    assert discord.requests["PATCH"] == 0


async def test_a_terminal_costs_no_further_login(discord, tmp_path):
    async with running(discord, tmp_path) as bot:
        assert bot.log.count("logging in using") == 1
        without = discord.requests.pop("GET")
    discord.commands.clear()
    await converse(discord, tmp_path, ("connected to Gateway", ""), DISCORD_TOKEN=TOKEN)
    assert discord.requests["GET"] == without
