"""The application's settings in the portal, as `check` and start-up read them."""

import pytest

from benchmarks.processes import running
from tests.hosting.portal import ENDPOINT, NEW_APPLICATION


def linking(scopes, permissions):
    link = {"scopes": scopes.split(), "permissions": str(permissions)}
    return {"integration_types_config": {"0": {"oauth2_install_params": link}, "1": {}}}


@pytest.mark.parametrize(
    ("settings", "click"),
    [
        ({"integration_types_config": {"0": {}}}, "/installation, tick User Install"),
        ({"integration_types_config": {"1": {}}}, "/installation, tick Guild Install"),
        (ENDPOINT, "/information, empty that box"),
        ({"flags": 0}, "/bot, switch on Message Content Intent"),
    ],
)
async def test_a_fatal_setting_is_named_before_anything_is_sent(guessbot, discord, settings, click):
    discord.application |= settings
    for command in ("check", "run"):
        code, output = await guessbot(command, CHAT_GUESSES="true")
        assert code == 2 and click in output
    assert set(discord.requests) == {"GET"} and discord.gateway.logins == []


@pytest.mark.parametrize(
    ("settings", "click"),
    [
        (linking("applications.commands", 0), "add the scope bot"),
        (linking("bot", 2048), "add View Channels, Embed Links, Attach Files, Send Messages in"),
        ({"custom_install_url": "https://discord.com/oauth2/authorize?scope=identify"}, "Custom"),
        ({"bot_require_code_grant": True}, "switch off Requires OAuth2 Code Grant"),
    ],
)
async def test_a_setting_that_only_spoils_installing_is_a_warning(
    guessbot, discord, tmp_path, settings, click
):
    discord.application |= settings
    code, output = await guessbot("check")
    assert code == 0 and click in output and "Invite link" in output
    async with running(discord, tmp_path) as bot:
        assert click in bot.log


@pytest.mark.parametrize(
    "settings",
    [
        {"flags": 0},
        linking("bot", 8),  # Administrator
        {"install_params": None, "integration_types_config": {"0": {}, "1": {}}},
        {"install_params": None, "integration_types_config": {}},
        linking("applications.commands", 0) | {"custom_install_url": "https://example.com/add"},
    ],
)
async def test_an_owners_harmless_choice_is_no_fault(guessbot, discord, settings):
    discord.application |= settings
    assert "Application: ok" in (await guessbot("check"))[1]


async def test_every_fault_is_named_at_once(guessbot, discord):
    discord.application |= NEW_APPLICATION | ENDPOINT | {"bot_require_code_grant": True}
    code, output = await guessbot("check", CHAT_GUESSES="true")
    assert code == 2 and output.count("At https://discord.com/developers/applications/") == 5
