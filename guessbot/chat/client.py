"""The Discord client, which hands each event to the part of the bot that deals with it."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.gateway import ReconnectWebSocket
from yarl import URL

from guessbot.chat import features, help, outcomes
from guessbot.chat.boards.drawing import Boards
from guessbot.chat.boards.timer import Stranded, Timer
from guessbot.chat.connection import clock, logins
from guessbot.chat.connection.clock import now
from guessbot.chat.connection.direct import DirectReplies
from guessbot.chat.connection.pacer import Pacer, Rank
from guessbot.chat.connection.registration import Registration
from guessbot.chat.connection.window import CONNECTIONS, Windows
from guessbot.chat.connection.work import InFlight, Lane, failure_logged
from guessbot.chat.core import dispatch
from guessbot.chat.core.call import Interaction
from guessbot.chat.typed import dm, reactions
from guessbot.config import Config
from guessbot.sandbox.pool import Pool
from guessbot.service.events import endings, restoring
from guessbot.storage.database import Database, Work

log = logging.getLogger(__name__)

PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
FIRST_CONNECTION_ATTEMPTS = 3
UNHEARD = ("socket_event_type", "app_command_completion")  # Every guess would pay for these.

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # The bot has no voice.


class Tree(app_commands.CommandTree["GuessBot"]):
    async def on_error(
        self, interaction: Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """A command that never reached its handler, such as one that Discord still lists."""
        log.warning("A command could not be run: %s", error)
        if interaction.type is discord.InteractionType.application_command:
            await dispatch.answer(interaction, "unknown", dispatch.refuse_outdated)
        await self.client.registration.recheck()


class GuessBot(discord.AutoShardedClient):
    def __init__(self, config: Config, database: Database) -> None:
        intents = discord.Intents(
            guilds=True,  # To know which servers have installed the bot.
            dm_messages=True,  # Typed moves.
            guild_messages=config.chat_guesses,  # It brings all of a server's chat.
            message_content=config.chat_guesses,
        )
        shard_ids = list(config.shard_ids or range(config.shard_count))
        self.pacer = Pacer(share=len(shard_ids) / config.shard_count)
        trace = clock.listener()
        self.pacer.gate.guard(trace)
        trace.on_request_start.append(self._name_the_bot)
        super().__init__(
            intents=intents,
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=config.shard_count,
            shard_ids=shard_ids,
            http_trace=trace,
        )
        _drop_echoes(self)
        self.config = config
        self.database = database
        self.direct = DirectReplies()
        self.in_flight = InFlight()
        self.windows = Windows()
        self.lane = Lane()
        self.judging, self.playing = Pool(), Pool()
        self.boards = Boards(self, database, self.in_flight, self.pacer)
        self.timer = Timer(config, database, self.boards, self.lane, Stranded(self))
        # Told of each interaction's name, outcome and seconds.
        self.observe: Callable[[str, str, float], None] = lambda name, outcome, seconds: None
        self._launches: Counter[int] = Counter()
        self.tree = Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
        )
        for command in features.offered(config):
            self.tree.add_command(command)
        self.tree.add_command(help.show_help)
        self.registration = Registration(self.tree, database)

    card_for = staticmethod(outcomes.card_for)

    def mention(self, command: str) -> str:
        return f"</{command}:{self.registration.ids[command.split()[0]]}>"

    async def login(self, token: str) -> None:
        clock.start()
        # discord.py would open a connection for every reply, until the host ran out of files.
        self.http.connector = self.http.connector or aiohttp.TCPConnector(
            limit=0, limit_per_host=CONNECTIONS
        )
        await super().login(token)

    async def _name_the_bot(
        self, _session: object, _context: object, request: aiohttp.TraceRequestStartParams
    ) -> None:
        """Discord asks for this on every request, and discord.py leaves it off its replies."""
        request.headers["User-Agent"] = self.http.user_agent

    async def close(self) -> None:
        await super().close()
        await self.direct.close()
        self.judging.close()
        self.playing.close()

    async def setup_hook(self) -> None:
        await self._resume_if_restored()
        await self.registration.register()
        self.timer.start()

    async def _resume_if_restored(self) -> None:
        """The login has set the clock, and neither the gateway nor the timer has started."""
        if (copied_at := await self.database.read(restoring.copied_at)) is not None:
            await self.database.write(lambda db: restoring.resume(db, now()))
            log.warning(
                "The database is restored from a copy of %s. Open races and duels are called off, "
                "and open giveaways wait for a moderator.",
                f"{datetime.fromtimestamp(copied_at, UTC):%Y-%m-%d %H:%M} UTC",
            )

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        if event == "interaction":
            self._route(args[0])
        elif event not in UNHEARD:
            super().dispatch(event, *args, **kwargs)

    def _route(self, interaction: Interaction) -> None:
        """The tree takes commands. Only the rest is worth the task that a listener costs."""
        if interaction.type in PRESSES:
            super().dispatch("press", interaction)
        elif interaction.guild_id and interaction.channel_id:
            self.boards.deletion_check.channels.add(interaction.channel_id)
            if "guild_id" in (interaction.data or ()):
                super().dispatch("server_command", interaction.guild_id)

    async def on_server_command(self, guild_id: int) -> None:
        await self.registration.clear_server(guild_id)

    async def on_press(self, interaction: Interaction) -> None:
        await dispatch.answer_press(interaction)

    async def on_message(self, message: discord.Message) -> None:
        if message.guild is None:
            await self.pacer.turn(Rank.DM)  # For the reply.
            await dispatch.answer_message(self, message, dm.answer)
        elif self.config.chat_guesses:
            await dispatch.answer_message(self, message, reactions.answer)

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self.boards.notice_deleted(event.channel_id, {event.message_id})

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self.boards.notice_deleted(event.channel_id, event.message_ids)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._note(lambda db: endings.channel_gone(db, channel.id, now()))

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._note(lambda db: endings.channel_gone(db, event.thread_id, now()))

    async def on_guild_remove(self, guild: discord.abc.Snowflake) -> None:
        await self._note(lambda db: endings.server_left(db, guild.id, now()))

    async def on_guild_join(self, guild: discord.abc.Snowflake) -> None:
        await self._note(lambda db: endings.server_joined(db, guild.id))
        if isinstance(guild, discord.Guild):
            await help.greet(self, guild)

    async def on_shard_ready(self, shard_id: int) -> None:
        """Catch up with the servers that came or went: a write each, so that moves get between."""
        with failure_logged("The list of servers could not be checked"):
            for guild_id, was_here in (await self.database.read(endings.known_servers)).items():
                is_mine = (guild_id >> 22) % self.config.shard_count == shard_id
                is_here = self.get_guild(guild_id) is not None  # In an outage too.
                if is_mine and is_here != was_here:
                    note = self.on_guild_join if is_here else self.on_guild_remove
                    await note(discord.Object(guild_id))

    async def _note(self, news: Work[None]) -> None:
        with failure_logged("A change in a server could not be noted"):
            await self.database.write(news)

    async def launch_shard(self, gateway: URL, shard_id: int, *, initial: bool = False) -> None:
        # discord.py would retry for ever where a network lets HTTP through but no WebSocket.
        self._launches[shard_id] += 1
        if self._launches[shard_id] > FIRST_CONNECTION_ATTEMPTS:
            raise discord.GatewayNotFound
        await logins.wait_for_ration(self.database)
        await super().launch_shard(gateway, shard_id, initial=initial)
        # A socket that closes before HELLO would be fatal. This has it tried again, after a pause.
        self.shards[shard_id]._parent._handled_exceptions += (ReconnectWebSocket,)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """discord.py spaces the logins of one process. Several take turns through the database."""
        among_processes = self.config.shard_ids is not None
        if not among_processes:
            await super().before_identify_hook(shard_id, initial=initial)
        await logins.take_turn(self.database, among_processes=among_processes)

    async def finish_work(self) -> None:
        """Take no more requests, and finish those in flight."""
        self.timer.stop()
        self.boards.stop()
        await asyncio.gather(
            self.in_flight.finish(), *(shard.disconnect() for shard in self.shards.values())
        )
        await self.in_flight.finish()


def _drop_echoes(client: discord.Client) -> None:
    """Discord sends a bot its own messages back. They are dropped before they are parsed."""
    parsers = client._connection.parsers  # discord.py has no public hook before parsing.
    parse_message = parsers["MESSAGE_CREATE"]

    def parse_unless_a_bots(message: Any) -> None:
        if not message["author"].get("bot"):
            parse_message(message)

    parsers["MESSAGE_CREATE"] = parse_unless_a_bots
    parsers["MESSAGE_UPDATE"] = lambda _message: None  # An edit is never a move.
