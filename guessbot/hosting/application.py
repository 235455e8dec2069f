"""The application's settings in the developer portal: which would break the bot, and the cure."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import discord
from yarl import URL

from guessbot.chat.core.permissions import needed_permissions
from guessbot.config import Config

PORTAL = "https://discord.com/developers/applications"
COMMANDS_SCOPE = "applications.commands"
# The only flags that an application may set for itself.
OWN_FLAGS = discord.ApplicationFlags(
    gateway_presence_limited=True,
    gateway_guild_members_limited=True,
    gateway_message_content_limited=True,
)
MESSAGE_CONTENT_OFF = "CHAT_GUESSES needs the Message Content intent, which is off."
SWITCH_ON_MESSAGE_CONTENT = (
    "switch on Message Content Intent under Privileged Gateway Intents. Or set CHAT_GUESSES=false."
)


@dataclass(frozen=True)
class Fault:
    harm: str
    page: str  # Its address.
    click: str
    fatal: bool = False  # Otherwise the bot still runs in the servers that have it.
    cure: dict[str, Any] = field(default_factory=dict)  # For the API, where that can set it.
    drastic: bool = False  # The cure might break another program.

    def __str__(self) -> str:
        return f"{self.harm} At {self.page}, {self.click}"


def faults(app: discord.AppInfo, config: Config) -> list[Fault]:
    return [*_installing(app, config), *_connecting(app, config)]


def _installing(app: discord.AppInfo, config: Config) -> Iterator[Fault]:
    page = f"{PORTAL}/{app.id}/installation"
    needed = needed_permissions(config)
    cure = _sound_installs(app, needed)
    kinds = {"Guild": app.guild_integration_config, "User": app.user_integration_config}
    for name, kind in kinds.items():
        if kind is None and any(kinds.values()):  # With neither, Discord has not said.
            harm = f"{name} Install is off, so Discord refuses the commands."
            click = f"tick {name} Install under Installation Contexts."
            yield Fault(harm, page, click, fatal=True, cure=cure)

    no_bot = "The Add App link installs the commands without the bot, so races and rounds fail."
    link, custom = _provided_link(app), URL(app.custom_install_url or "")
    where = "under Default Install Settings, Guild Install"
    if custom.host == "discord.com" and "bot" not in custom.query.get("scope", "bot").split():
        yield Fault(no_bot, page, "replace the Custom URL with the invite link.")
    elif link and "bot" not in link.scopes:
        click = f"add the scope bot {where}, with {_names(needed)}."
        yield Fault(no_bot, page, click, cure=cure)
    elif link and not link.permissions.administrator and not needed <= link.permissions:
        harm = "The Add App link leaves out permissions that the bot needs."
        yield Fault(harm, page, f"add {_names(needed & ~link.permissions)} {where}.", cure=cure)


def _connecting(app: discord.AppInfo, config: Config) -> Iterator[Fault]:
    if app.interactions_endpoint_url:
        yield Fault(
            "An Interactions Endpoint URL is set, so every command goes there and none to the bot.",
            f"{PORTAL}/{app.id}/information",
            "empty that box. If another program uses it, give guessbot an application of its own.",
            fatal=True,
            cure={"interactions_endpoint_url": None},
            drastic=True,
        )
    page = f"{PORTAL}/{app.id}/bot"
    if app.bot_require_code_grant:
        harm = "A code grant is required, so the invite link cannot add the bot to a server."
        yield Fault(harm, page, "switch off Requires OAuth2 Code Grant.")
    flags = app.flags
    if config.chat_guesses and not (
        flags.gateway_message_content or flags.gateway_message_content_limited
    ):
        flags.gateway_message_content_limited = True
        cure = {"flags": (flags & OWN_FLAGS).value}
        yield Fault(MESSAGE_CONTENT_OFF, page, SWITCH_ON_MESSAGE_CONTENT, fatal=True, cure=cure)


def _provided_link(app: discord.AppInfo) -> discord.AppInstallParams | None:
    """What Discord's own Add App link asks of a server, if the application uses that link."""
    if app.custom_install_url:
        return None
    in_servers = app.guild_integration_config
    return (in_servers and in_servers.oauth2_install_params) or app.install_params


def _sound_installs(app: discord.AppInfo, needed: discord.Permissions) -> dict[str, Any]:
    """Both kinds of install. An owner's further permissions stay, as does having no link."""
    link = _provided_link(app)
    if link is None:
        return {"integration_types_config": {"0": {}, "1": {}}}
    in_a_server = {
        "scopes": sorted({*link.scopes, "bot", COMMANDS_SCOPE}),
        "permissions": (link.permissions | needed).value,
    }
    for_a_user = {"scopes": [COMMANDS_SCOPE], "permissions": 0}
    return {
        "install_params": in_a_server,
        "integration_types_config": {
            "0": {"oauth2_install_params": in_a_server},
            "1": {"oauth2_install_params": for_a_user},
        },
    }


def _names(permissions: discord.Permissions) -> str:
    """As the portal spells them."""
    names = (name.replace("read_messages", "view_channels") for name, on in permissions if on)
    return ", ".join(name.replace("_", " ").title().replace(" In ", " in ") for name in names)
