"""Getting a reply to Discord in time: directly, or after a deferral if the work is slow."""

import functools
import logging
from collections.abc import Sequence
from contextlib import suppress

import discord

from guessbot.chat.connection import direct
from guessbot.chat.connection.window import SEND_ERRORS, Edit
from guessbot.chat.core import cards
from guessbot.chat.core.call import Call, InteractionCall
from guessbot.chat.core.cards import Card, Form, LiveCard, notice
from guessbot.storage.database import Work

log = logging.getLogger(__name__)

Reply = Card | Form | list[Card]

QUICK_UPLOAD = 50_000  # Bytes. Discord's 3 s run on until the whole reply has arrived.


def apology(call: Call) -> Card:
    if call.saved:  # Trying again would make the move twice.
        return notice(call.say("That counted, but I couldn't show you the result. Sorry!"))
    return notice(call.say("Sorry, something went wrong on my side. Please try again."))


def too_slow(call: Call) -> Card:
    return notice(call.say("I was too busy to do that in time. Please try again."))


class Responder:
    def __init__(self, call: InteractionCall) -> None:
        self._call = call
        self._interaction = call.interaction
        self._window = call.window
        self._tried = False
        self._replied = False
        self._edit_last: Edit = call.interaction.edit_original_response

    async def deliver(self, reply: Reply) -> bool:
        """False if the player never saw it."""
        parts: Sequence[Card | Form] = reply if isinstance(reply, list) else [reply]
        window = self._window
        try:
            if parts and _upload_size(parts[0]) > QUICK_UPLOAD:
                window.defer()
            await window.before_the_reply()
            parts = [*self._lead_in(parts[0]), *parts] if parts else []
            for part in parts:
                if window.is_lost:
                    break
                await window.send(functools.partial(self._send, part))
                self._replied = True
                if isinstance(part, LiveCard) and not window.is_lost:
                    await self._catch_up(part)
        except SEND_ERRORS as error:
            log.warning("A reply was not delivered: %s", describe_failure(error))
            if isinstance(error, discord.HTTPException) and error.status in (400, 403, 413):
                await self._apologise()  # Discord turned the card down, but is still listening.
            return False
        except Exception:
            log.exception("A reply could not be built")
            await self._apologise()
            return False
        return not (parts and window.is_lost)

    def _lead_in(self, first: Card | Form) -> list[Card]:
        """What must take the first answer's place, for this one to follow as a new message."""
        source, say = self._interaction.message, self._call.say
        if not isinstance(first, Card) or first.private:
            return []
        if first.pressed and source and source.flags.ephemeral:
            return [first.pressed(say)]
        is_form = self._interaction.type is discord.InteractionType.modal_submit
        if is_form and source is None and self._window.is_deferred:
            return [notice(say("Done."))]  # The deferral has made the first answer private.
        return []

    async def _catch_up(self, card: LiveCard) -> None:
        """Unless this card has just taken the earlier one's place, edit that one too."""
        editable, source = self._call.bot.windows.editable, self._interaction.message
        edited = source if source and cards.overwrites(card, source) else None
        earlier = None if edited and not edited.flags.ephemeral else editable.find(card.event_id)
        if card.is_final:
            editable.forget(card.event_id)
        elif not (edited and edited.flags.ephemeral):
            editable.keep(card.event_id, self._edit_last)
        if earlier:
            with suppress(*SEND_ERRORS):  # It may have been deleted.
                await earlier(**cards.contents(card.earlier or card, embeds=self._call.can_embed))

    async def _apologise(self) -> None:
        with suppress(*SEND_ERRORS):
            await self._send(apology(self._call))

    async def _send(self, reply: Card | Form) -> None:
        if isinstance(reply, Form) and self._window.is_deferred:
            reply = too_slow(self._call)  # A form can only be the first answer.
        if isinstance(reply, Form):
            await self._interaction.response.send_modal(cards.modal(reply))
            return
        source = self._interaction.message
        edit = source is not None and cards.overwrites(reply, source)
        if self._window.is_deferred or self._replied or reply.files:
            await self._send_by_library(reply, edit=edit)
        else:
            message = cards.as_json(reply, embeds=self._call.can_embed)
            payload = direct.callback(message, edit=edit, private=reply.private)
            again, self._tried = self._tried, True
            await self._call.bot.direct.send(self._interaction, payload, again=again)

    async def _send_by_library(self, card: Card, *, edit: bool) -> None:
        interaction, deferred = self._interaction, self._window.is_deferred
        contents, files = cards.contents(card, embeds=self._call.can_embed), cards.files(card)
        if deferred and not self._replied and (edit or interaction.message is None):
            await interaction.edit_original_response(**contents, attachments=files)
        elif deferred or self._replied:
            followup, private = interaction.followup, card.private
            sent = await followup.send(**contents, files=files, ephemeral=private, wait=True)
            self._edit_last = sent.edit
        elif edit:
            await interaction.response.edit_message(**contents, attachments=files)
        else:
            await interaction.response.send_message(**contents, files=files, ephemeral=card.private)


async def share(call: InteractionCall, card: Card, give_back: Work[None]) -> Reply:
    """Post what can be shared only once. If nobody gets to see it, that chance is given back."""
    call.saved = False  # So an apology asks them to try again.
    if not await Responder(call).deliver(card):
        await call.bot.database.write(give_back)
    return []


def _upload_size(part: Card | Form) -> int:
    return sum(len(file.data) for file in part.files) if isinstance(part, Card) else 0


def describe_failure(error: Exception) -> str:
    """For the log. A network error's own text may hold a URL, and with it a token."""
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__
