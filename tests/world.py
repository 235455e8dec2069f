"""The real bot on a real database, with SimCord for Discord, and people to play it."""

import logging
from contextlib import asynccontextmanager, contextmanager
from dataclasses import replace
from functools import partial

import discord
import simcord
from sqlalchemy import text as sql

from guessbot.chat.client import GuessBot
from guessbot.config import Config
from guessbot.engine.search import trace
from guessbot.engine.span import Span
from guessbot.storage.database import Database

STAFF = discord.Permissions(manage_messages=True, manage_guild=True)


class Seen:
    """A message as a player sees it. `"words" in seen` searches all of its text."""

    def __init__(self, world, message, result=None):
        self.world, self.message, self.result = world, message, result
        self.id = message.id
        self._stored = world.env.backend.get_message(_channel_id(message), message.id)

    @property
    def embed(self):
        return discord.Embed.from_dict(self._stored.embeds[0] if self._stored.embeds else {})

    @property
    def title(self):
        return self.embed.title

    @property
    def text(self):
        embed = self.embed
        parts = (
            self._stored.content,
            embed.author.name,
            embed.title,
            embed.description,
            embed.footer.text,
        )
        return "\n".join(filter(None, parts))

    @property
    def private(self):
        return bool(self._stored.flags & 64)

    @property
    def custom_ids(self):
        return {
            b["label"]: b["custom_id"] for row in self._stored.components for b in row["components"]
        }

    @property
    def buttons(self):
        return list(self.custom_ids)

    @property
    def files(self):
        cdn = self.world.env.backend.cdn
        return {each["filename"]: cdn.get(each["url"]) for each in self._stored.attachments}

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"<{self.text!r} {self.buttons}>"


def _channel_id(message):
    return getattr(message, "channel_id", None) or message.channel.id


class Player:
    def __init__(self, world, actor, channel):
        self.world, self.actor, self.channel, self.id = world, actor, channel, actor.id

    def at(self, channel):
        return Player(self.world, self.actor, channel)

    def in_dm(self):
        user = self.actor.user
        return Player(self.world, user, user.dm_channel)

    async def __call__(self, command, **options):
        typed = {
            k: v if isinstance(v, bool) or not isinstance(v, str | int) else str(v)
            for k, v in options.items()
        }
        where = [self.channel] if self.channel.guild else []
        return self.world.seen(await self.actor.slash(*where, command, **typed))

    async def guess(self, *numbers):
        for number in numbers:
            reply = await self("guess", number=number)
        return reply

    async def halve(self, secret, span=Span(1, 100)):  # noqa: B008
        return await self.guess(*(row.mid for row in trace(span, secret)))

    async def press(self, card, label):
        return self.world.seen(await self.actor.click(card.message, label=label))

    async def open(self, card, label):
        return await self.actor.click(card.message, label=label)

    async def submit(self, form, **boxes):
        typed = {name: str(value) for name, value in boxes.items()}
        return self.world.seen(await self.actor.submit_modal(form, typed))

    async def fill(self, card, label, **boxes):
        """A button that is out of date answers at once, with no form."""
        opened = await self.open(card, label)
        return await self.submit(opened, **boxes) if opened.modal else self.world.seen(opened)

    async def type(self, words):
        """Returns the message itself in a server, and the bot's reply in a DM."""
        if self.channel.guild:
            return await self.actor.send(self.channel, words)
        await self.actor.send_dm(words)
        return Seen(self.world, self.channel.last_message)


class World:
    def __init__(self, env, draws):
        self.env, self._draws = env, draws
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("general")
        self.ann, self.bob = self.member("ann"), self.member("bob")
        self.teacher = self.member("teacher", STAFF)
        self.changes = {}  # Laid over each interaction, for what SimCord cannot send.
        self.sent = []
        self._held = None
        self._emit, env.backend.emit = env.backend.emit, self._intercept

    def member(self, name, permissions=None, channel=None):
        channel = channel or self.channel
        roles = [channel.guild.create_role(name, permissions=permissions)] if permissions else []
        user = self.env.create_user(f"user{len(self.env.backend.users)}", global_name=name)
        return Player(self, channel.guild.add_member(user, roles=roles), channel)

    def secrets(self, *numbers, low=1):
        self._draws.extend(number - low for number in numbers)

    def seen(self, result):
        message = result.followups[-1] if result.followups else result.response
        return Seen(self, message, result) if message else result

    def posts(self, channel=None):
        """What the bot has posted by itself, oldest first."""
        history = (channel or self.channel).history()
        return [Seen(self, m) for m in history if m.author.bot and not m.interaction_metadata]

    def requests(self, method, path=""):
        return [r for r in self.env.http_requests if r.method == method and path in r.path]

    async def rows(self, query):
        return await self.env.bot.database.read(lambda db: db.execute(sql(query)).all())

    async def wait(self, seconds):
        """A minute at a time, as SimCord gives each step only so long in real time."""
        minutes, rest = divmod(seconds, 60)
        for step in [60] * int(minutes) + [rest]:
            await self.env.advance_time(step)

    async def skip(self, seconds):
        """Let time pass with the bot's timer stopped."""
        self.env.bot.timer.stop()
        await self.env.advance_time(seconds)

    async def restart(self, down_for=0, **settings):
        await self.skip(down_for)
        old = self.env.bot
        old.database.close()
        config = replace(old.config, **settings)
        await self.env.restart_bot(GuessBot(config, Database(config.database_url)))

    @contextmanager
    def holding(self):
        """Keep interactions and messages back, for `deliver` to send later or all at once."""
        self._held = held = []
        yield held
        self._held = None

    async def deliver(self, payloads):
        for payload in payloads:
            self._emit("INTERACTION_CREATE" if "token" in payload else "MESSAGE_CREATE", payload)
        await self.env.settle()

    def _intercept(self, event, payload):
        if event == "INTERACTION_CREATE":
            payload = {**payload, **self.changes}
            self.sent.append(payload)
        if self._held is not None and event in ("INTERACTION_CREATE", "MESSAGE_CREATE"):
            return self._held.append(payload)
        return self._emit(event, payload)


class _Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.WARNING)
        self.records = []

    def emit(self, record):
        self.records.append(record)


@asynccontextmanager
async def opened_world(url, draws, channels=()):
    """The bot turns its bugs into apologies, so any warning that a test leaves behind fails it."""
    errors = _Errors()
    logging.getLogger("guessbot").addHandler(errors)
    # Not simcord.run, which must begin and end in one task, as a fixture does not.
    env = simcord.Env(GuessBot(Config(url), Database(url)), settle_timeout=30)
    # It looks every 50 ms whether the bot is done, which would be most of the suite's time.
    env._settle_internal = partial(env._settle_internal, idle=0.001)
    world = World(env, draws)  # Before the start, so that its ids are the same in every release.
    world.at = {name: world.guild.create_text_channel(name) for name in channels}
    world.ann.in_dm()  # Its channel gets an id now, too.
    world.warnings = errors.records
    await env.start()
    await env.settle()
    try:
        yield world
    finally:
        await env.shutdown()
        env.bot.database.close()
        logging.getLogger("guessbot").removeHandler(errors)
    env._raise_errors_since(env._errors_acknowledged)  # Those that no test has looked at.
    assert not errors.records, [record.getMessage() for record in errors.records]
