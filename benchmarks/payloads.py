"""The JSON that Discord sends, with the fields that discord.py reads."""

from itertools import count
from typing import Any

Json = dict[str, Any]

APPLICATION_ID = "100000000000000001"
EVERY_PERMISSION = str(2**50 - 1)
INVITE_PERMISSIONS = "274877959168"
MESSAGE_CONTENT_ALLOWED = 1 << 19  # The flag of an application in under 100 servers.
LONG_AGO = "2020-01-01T00:00:00+00:00"
COMMAND_REPLY = 20
FILE_SIZE_LIMIT = 10 * 2**20
DISCORD_EPOCH_MS = 1_420_070_400_000

_serial = count()


def snowflake_at(moment: float) -> str:
    return str((int(moment * 1000) - DISCORD_EPOCH_MS) << 22 | next(_serial) % 2**22)


def time_of(snowflake: str) -> float:
    return ((int(snowflake) >> 22) + DISCORD_EPOCH_MS) / 1000


def guild_id(nth: int) -> int:
    """The nth server is on shard n modulo the shard count."""
    return (720_720_000 + nth) << 22


def user(user_id: int | str) -> Json:
    return {
        "id": str(user_id),
        "username": f"player{user_id}",
        "discriminator": "0",
        "avatar": None,
    }


BOT = user(APPLICATION_ID) | {"username": "stand-in-bot", "bot": True}
MEMBER: Json = {"roles": [], "flags": 0, "joined_at": LONG_AGO}


def application() -> Json:
    """One that is set up as the manual says."""
    in_a_server = {"scopes": ["applications.commands", "bot"], "permissions": INVITE_PERMISSIONS}
    for_a_user = {"scopes": ["applications.commands"], "permissions": "0"}
    return {
        "id": APPLICATION_ID,
        "name": "guessbot",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
        "flags": MESSAGE_CONTENT_ALLOWED,
        "install_params": dict(in_a_server),
        "integration_types_config": {
            "0": {"oauth2_install_params": in_a_server},
            "1": {"oauth2_install_params": for_a_user},
        },
    }


def guild(server_id: int) -> Json:
    return {"id": str(server_id), "name": "Server", "unavailable": False, "member_count": 1}


def channel(channel_id: int) -> Json:
    return {"id": str(channel_id), "type": 0, "name": "general", "position": 0}


def message(channel_id: int | str, sent: Json, message_id: str) -> Json:
    return {
        "id": message_id,
        "channel_id": str(channel_id),
        "type": 0,
        "author": BOT,
        "timestamp": LONG_AGO,
        "edited_timestamp": None,
        "content": sent.get("content") or "",
        "embeds": sent.get("embeds") or [],
        "components": sent.get("components") or [],
        "flags": sent.get("flags") or 0,
        "attachments": [],
        "mentions": [],
        "mention_roles": [],
        "mention_everyone": False,
        "pinned": False,
        "tts": False,
    }


def reply(interaction: Json, sent: Json, message_id: str) -> Json:
    """A message that answers an interaction says whose it was, in an old field and a new one."""
    asker = interaction.get("member", interaction)["user"]
    cause = {"id": interaction["id"], "type": interaction["type"], "user": asker}
    owners = {"authorizing_integration_owners": {"0": interaction.get("guild_id", "0")}}
    answer = message(interaction["channel"]["id"], sent, message_id) | {
        "application_id": APPLICATION_ID,
        "webhook_id": APPLICATION_ID,
        "interaction_metadata": cause | owners,
    }
    if name := interaction["data"].get("name"):
        answer |= {"type": COMMAND_REPLY, "interaction": cause | {"name": name}}
    return answer


def attached(files: dict[str, int]) -> Json:
    links: Json = {"url": "", "proxy_url": ""}
    return {
        "attachments": [
            links | {"id": str(nth), "filename": name, "size": size}
            for nth, (name, size) in enumerate(files.items())
        ]
    }


def edited(before: Json, sent: Json, files: dict[str, int]) -> Json:
    """What an edit does not mention stays."""
    fresh = message(before["channel_id"], sent, before["id"]) | attached(files)
    changed = sent.keys() & {"content", "embeds", "components", "attachments"}
    return before | {name: fresh[name] for name in changed} | {"edited_timestamp": LONG_AGO}


def text_of(message: Json) -> str:
    embed: Json = next(iter(message.get("embeds", [])), {})
    parts = [embed.get("title"), embed.get("description"), embed.get("footer", {}).get("text")]
    return "\n".join(filter(None, [message.get("content"), *parts]))


def command(name: str, options: dict[str, object]) -> Json:
    root, *sub = name.split()
    given: list[Json] = [{"name": k, "type": 3, "value": str(v)} for k, v in options.items()]
    nested = [{"name": sub[0], "type": 1, "options": given}] if sub else given
    return {"id": APPLICATION_ID, "name": root, "type": 1, "options": nested}


def form(custom_id: str, boxes: dict[str, object]) -> Json:
    filled = [{"type": 4, "custom_id": name, "value": str(value)} for name, value in boxes.items()]
    return {
        "custom_id": custom_id,
        "components": [{"type": 18, "component": box} for box in filled],
    }


def interaction(
    interaction_id: str, kind: int, data: Json, user_id: int, server_id: int, channel_id: int
) -> Json:
    return {
        "id": interaction_id,
        "token": f"token{interaction_id}",
        "application_id": APPLICATION_ID,
        "version": 1,
        "type": kind,
        "data": data,
        "guild_id": str(server_id),
        "channel": channel(channel_id),
        "member": MEMBER | {"user": user(user_id), "permissions": EVERY_PERMISSION},
        "app_permissions": EVERY_PERMISSION,
        "locale": "en-US",
        "guild_locale": "en-US",
        "attachment_size_limit": FILE_SIZE_LIMIT,
    }
