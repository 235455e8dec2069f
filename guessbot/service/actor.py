"""Who is acting, where and when."""

from typing import NamedTuple

from sqlalchemy import Connection

from guessbot.service.refusals import DeliveredTwice
from guessbot.storage import dms, receipts, totals
from guessbot.storage.connecting import lock
from guessbot.storage.records import Entrant, Event, Round


class Actor(NamedTuple):
    id: int
    name: str
    username: str
    channel_id: int
    guild_id: int | None  # None in DMs, and in servers that have not installed the bot.
    parent_id: int | None  # In a thread, its channel.
    moderator: bool  # Has Manage Messages.
    language: str | None  # None for a typed message, which does not say.
    request_id: int
    sent_at: float  # By Discord's clock, which judges deadlines.
    now: float

    @property
    def class_id(self) -> int:
        """A channel and its threads are one class."""
        return self.parent_id or self.channel_id

    def is_with(self, event: Event) -> bool:
        """In its channel, or anywhere in the class whose round it is."""
        in_class = isinstance(event, Round) and event.class_id == self.class_id
        return in_class or event.channel_id == self.channel_id

    def entering(self, event_id: int) -> Entrant:
        return Entrant(event_id, self.id, self.name, self.username, self.now)


def admit(db: Connection, actor: Actor, *, again: bool = False) -> None:
    """The start of every write on a player's behalf. A request's first one takes its receipt."""
    lock(db, actor.channel_id, actor.id)
    if not (again or receipts.take(db, actor.request_id, actor.sent_at)):
        raise DeliveredTwice
    if actor.language:
        dms.keep_language(db, actor.id, actor.language, actor.now)
    if actor.guild_id:
        totals.rename(db, actor.guild_id, actor.id, actor.name, actor.username)
