"""People who play against a bot on the stand-in."""

import asyncio
import re
from dataclasses import dataclass

from benchmarks import payloads
from benchmarks.payloads import Json
from benchmarks.processes import until
from benchmarks.stand_in import Reply, StandIn, text_of

COMMAND, BUTTON, FORM = 2, 3, 5
FIRST_PLAYER = 3 * 10**17  # Clear of the bot's own id.
FIRST_CHANNEL = 2 * 10**17


def hint_of(reply: Reply) -> str | None:
    """Only the title is read, as a tip or a twist's rule may say "too low" as well."""
    embeds, content = reply.message.get("embeds"), reply.message.get("content") or ""
    title = embeds[0].get("title", "") if embeds else content.partition("\n")[0]
    found = re.search("too high|too low|correct", title.lower())
    return found[0] if found else None


def is_hint(reply: Reply) -> bool:
    return hint_of(reply) is not None


def range_of(reply: Reply) -> tuple[int, int] | None:
    """What is still possible, from the id of a card's Guess button."""
    found = re.search(r"'guess:\d+:\d+:\d+:(\d+):(\d+)", str(reply.message))
    return (int(found[1]), int(found[2])) if found else None


@dataclass
class Player:
    discord: StandIn
    nth: int
    server: int = 0
    channel: int = 0
    next_guess: int = 50

    @property
    def id(self) -> int:
        return FIRST_PLAYER + self.nth

    @property
    def server_id(self) -> int:
        return payloads.guild_id(self.server)

    @property
    def channel_id(self) -> int:
        return FIRST_CHANNEL + self.server * 10**6 + self.channel

    @property
    def posts(self) -> list[Json]:
        """The bot's, in this player's channel."""
        channel_id = str(self.channel_id)
        return [post for post in self.discord.posts if post["channel_id"] == channel_id]

    def posts_saying(self, words: str) -> list[Json]:
        return [post for post in self.posts if words in text_of(post)]

    def say(self, text: str) -> Json:
        return self.discord.channels.say(self.server_id, self.channel_id, self.id, text)

    async def command(self, name: str, **options: object) -> Reply:
        return await self.ask(COMMAND, payloads.command(name, options))

    async def press(self, message: Json, label: str) -> Reply:
        buttons = (each for row in message["components"] for each in row["components"])
        custom_id = next(each["custom_id"] for each in buttons if each["label"] == label)
        return await self.press_id(custom_id, message)

    async def press_id(self, custom_id: str, message: Json) -> Reply:
        return await self.ask(BUTTON, {"custom_id": custom_id, "component_type": 2}, message)

    async def fill(self, message: Json, label: str, **boxes: object) -> Reply:
        form = await self.press(message, label)
        return await self.ask(FORM, payloads.form(form.message["custom_id"], boxes), message)

    async def start(self, event: str, **options: object) -> Json:
        """Start a "race" or a "class", and return its board."""
        earlier = len(self.posts)
        await self.command(f"{event} start", **options)
        await until(lambda: len(self.posts) > earlier)
        return self.posts[earlier]

    async def win(self) -> Reply:
        while hint_of(reply := await self.halve()) != "correct":
            assert is_hint(reply), reply.text
        return reply

    async def halve(self) -> Reply:
        """One /guess of an endless run of well-played games."""
        return self.learn_from(await self.command("guess", number=self.next_guess))

    def learn_from(self, reply: Reply) -> Reply:
        if left := range_of(reply):
            self.next_guess = sum(left) // 2
        elif hint_of(reply) == "correct":
            self.next_guess = 50
        elif "already tried" in reply.text:  # Its first reply was lost.
            self.next_guess = self.next_guess % 100 + 1
        return reply

    async def ask(self, kind: int, data: Json, message: Json | None = None) -> Reply:
        where = (self.id, self.server_id, self.channel_id)
        interaction = payloads.interaction(self.discord.snowflake(), kind, data, *where)
        return await self.discord.ask(interaction | ({"message": message} if message else {}))


async def chatter(discord: StandIn, messages: int, per_second: float) -> None:
    """Members talk among themselves, in channels where nobody plays."""
    for nth in range(messages):
        Player(discord, nth % 50, channel=999_000 + nth % 5).say("Has anyone seen my charger?")
        await asyncio.sleep(1 / per_second)
