"""The stand-in's channels: what the bot posts, edits and reacts to, and what members do there."""

from collections import defaultdict
from collections.abc import Callable

from benchmarks import payloads
from benchmarks.gateway import Gateway
from benchmarks.limits import Limits
from benchmarks.payloads import Json
from benchmarks.rest import Error, Request


class Channels:
    def __init__(self, gateway: Gateway, limits: Limits, now: Callable[[], float]) -> None:
        self.servers: dict[str, str] = {}  # By channel. A channel in no server is a DM.
        self.messages: dict[str, Json] = {}  # As they stand, by id. Replies are not among them.
        self.posts: list[Json] = []  # The bot's, as they were posted.
        self.edited_at: defaultdict[str, list[float]] = defaultdict(list)  # By message.
        self.reacted_at: dict[str, float] = {}  # The first time, by message.
        self._gateway = gateway
        self._limits = limits
        self._now = now
        self._nonces: dict[str, Json] = {}
        self._deleted: set[str] = set()
        self._refusing: set[str] = set()

    # What a scenario can make happen.

    def say(self, server_id: int | None, channel_id: int, user_id: int, text: str) -> Json:
        if server_id:
            self.servers[str(channel_id)] = str(server_id)
        message = self._new(str(channel_id), {"content": text}) | {"author": payloads.user(user_id)}
        self._publish("MESSAGE_CREATE", message)
        return message

    def plant(self, server_id: int, channel_id: int, age: float) -> Json:
        """A message that the bot posted this many seconds ago."""
        self.servers[str(channel_id)] = str(server_id)
        message = payloads.message(channel_id, {}, payloads.snowflake_at(self._now() - age))
        self.messages[message["id"]] = message
        return message

    def delete_message(self, message_id: str) -> None:
        channel_id = self.messages.pop(message_id)["channel_id"]
        event = {"id": message_id, "channel_id": channel_id}
        self._gateway.send_deletion(event, self.servers.get(channel_id))

    def delete_channel(self, channel_id: int) -> None:
        self._deleted.add(str(channel_id))
        self._gateway.send_channel_deletion(channel_id, self.servers[str(channel_id)])

    def forget_nonces(self) -> None:
        """As Discord does after some minutes."""
        self._nonces.clear()

    def refuse_next_post(self, channel_id: int) -> None:
        self._refusing.add(str(channel_id))

    # What the bot can ask for.

    def post(self, request: Request) -> Json:
        channel_id = self._channel(request)
        if channel_id in self._refusing:
            self._refusing.remove(channel_id)
            raise Error.MISSING_PERMISSIONS.refusal()
        nonce = request.body.get("nonce")
        if request.body.get("enforce_nonce") and nonce in self._nonces:
            return self._nonces[nonce]
        message = self._new(channel_id, request.body) | payloads.attached(request.files)
        if nonce:
            self._nonces[nonce] = message
        self.posts.append(message)
        self._publish("MESSAGE_CREATE", message)
        return message

    def fetch(self, request: Request) -> Json:
        channel_id, message = self._channel(request), self.messages.get(request.path["message"])
        if message is None or message["channel_id"] != channel_id:
            raise Error.UNKNOWN_MESSAGE.refusal()
        return message

    def edit(self, request: Request) -> Json:
        message = payloads.edited(self.fetch(request), request.body, request.files)
        self._limits.spend_on_message(message["channel_id"], message["id"])
        self.edited_at[message["id"]].append(self._now())
        self._publish("MESSAGE_UPDATE", message)
        return message

    def delete(self, request: Request) -> None:
        self.delete_message(self.fetch(request)["id"])

    def react(self, request: Request) -> None:
        self.reacted_at.setdefault(self.fetch(request)["id"], self._now())

    def _channel(self, request: Request) -> str:
        if request.path["channel"] in self._deleted:
            raise Error.UNKNOWN_CHANNEL.refusal()
        return request.path["channel"]

    def _new(self, channel_id: str, sent: Json) -> Json:
        return payloads.message(channel_id, sent, payloads.snowflake_at(self._now()))

    def _publish(self, event: str, message: Json) -> None:
        self.messages[message["id"]] = message
        self._gateway.send_message(event, message, self.servers.get(message["channel_id"]))
