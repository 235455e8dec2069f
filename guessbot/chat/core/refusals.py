"""What a player is told when a request is refused, and any button that would help."""

from typing import Any

from guessbot.chat.core import actions
from guessbot.chat.core.buttons import button
from guessbot.chat.core.call import Call
from guessbot.chat.core.cards import Card, mention, notice, when
from guessbot.chat.core.permissions import invite_link
from guessbot.engine.plays import Kind
from guessbot.engine.refusals import Refusal, Refused
from guessbot.service.refusals import NotInstalled, OnlyInLastRange, TooSoon
from guessbot.storage.records import Event
from guessbot.wording import refusals as words
from guessbot.wording.language import Field, Language
from guessbot.wording.layout import escaped, lines, span_text


def refused(call: Call, refusal: Refusal) -> Card:
    text, application = explain(call.say, refusal), call.bot.application
    if isinstance(refusal, NotInstalled) and application:
        return notice(lines(text, f"<{invite_link(application.id, call.bot.config)}>"))
    if isinstance(refusal, OnlyInLastRange):
        span = refusal.last_span
        start = actions.Start(call.actor.id, Kind.GUESS, span.low, span.high)
        label = call.say("Play {span}", span=span_text(call.say, span))
        return notice(text, button(label, start).primary())
    return notice(text)


def explain(say: Language, refusal: Refusal) -> str:
    match refusal:
        case Refused(message=message, fields=fields):
            return say(message, **{name: _shown(say, name, each) for name, each in fields.items()})
        case NotInstalled():
            return say(
                "That needs me to be a member of this server: ask an admin to add me. "
                "Solo games such as `/guess` work anywhere."
            )
        case OnlyInLastRange(out_of_range):
            return explain(say, out_of_range)
        case TooSoon(seconds, until) if seconds > 90:
            return say("Too soon! You can guess again {when}.", when=when(until))
        case TooSoon(seconds):
            return say.plural(
                "Wait {n} second before your next guess.",
                "Wait {n} seconds before your next guess.",
                seconds,
            )
        case _:
            return words.explain(say, refusal)


def _shown(say: Language, name: str, value: Any) -> Field:
    match name:
        case "when":
            return when(value)
        case "link":
            return link(value)
        case "student":
            return mention(value)
        case "role":
            return f"<@&{value}>"
        case "name":
            return escaped(value)
        case "numbers":
            return " · ".join(map(say.number, value[-10:]))
        case _:
            return value if isinstance(value, int) else str(value)


def link(event: Event) -> str:
    """To its message, or to its channel while it has none."""
    channel = f"https://discord.com/channels/{event.guild_id or '@me'}/{event.channel_id}"
    return f"{channel}/{event.posting.message_id}" if event.posting.message_id else channel
