"""What the bot shows, as plain data, and its translation into discord.py's objects."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from io import BytesIO
from typing import Any, NamedTuple

import discord

from guessbot.chat.core.buttons import Action, Button
from guessbot.wording.layout import escaped, lines

MESSAGE_LIMIT = 2000
ROW_LENGTH = 5


class Colour(IntEnum):
    PLAYING = 0x5865F2
    WON = 0x2DA160
    TROUBLE = 0xE8A317
    QUIET = 0x80848E


class Attachment(NamedTuple):
    name: str
    data: bytes
    alt_text: str | None = None  # Only a picture has one.


@dataclass(slots=True)
class Card:
    """Without a title, it is a plain message. Its heading and footer show no Markdown."""

    title: str
    body: str
    buttons: Sequence[Button] = ()
    heading: str | None = None
    footer: str | None = None
    colour: Colour = Colour.PLAYING
    files: Sequence[Attachment] = ()
    private: bool = True
    in_place: bool = False  # In answer to a button, it takes the place of the button's card.


def notice(text: str, *buttons: Button, in_place: bool = False) -> Card:
    """A private word."""
    return Card("", text, buttons, in_place=in_place)


class Field(NamedTuple):
    name: str
    label: str
    placeholder: str | None = None


class Form(NamedTuple):
    title: str
    action: Action
    fields: Sequence[Field]
    text: str | None = None


def when(moment: float) -> str:
    """A countdown that each reader's Discord keeps up to date, with no edits from us."""
    return f"<t:{int(moment)}:R>"


def as_json(card: Card, *, embeds: bool = True) -> dict[str, Any]:
    """The card in Discord's own format, without its files."""
    as_embed = embeds and card.title
    buttons = [
        {"type": 2, "label": label, "custom_id": custom_id, "style": style.value}
        for label, custom_id, style in card.buttons
    ]
    rows = range(0, len(buttons), ROW_LENGTH)
    return {
        "content": None if as_embed else _as_text(card),
        "embeds": [_as_embed(card)] if as_embed else [],
        "components": [{"type": 1, "components": buttons[i : i + ROW_LENGTH]} for i in rows],
    }


def contents(card: Card, *, embeds: bool = True) -> dict[str, Any]:
    """The same, as arguments for discord.py's sending and editing methods."""
    message, view = as_json(card, embeds=embeds), discord.ui.View(timeout=None)
    for label, custom_id, style in card.buttons:
        view.add_item(discord.ui.Button(label=label, custom_id=custom_id, style=style))
    view.stop()  # discord.py would keep a live view for ever. Our router needs none.
    shown = [discord.Embed.from_dict(embed) for embed in message["embeds"]]
    return {"content": message["content"], "embeds": shown, "view": view}


def files(card: Card) -> list[discord.File]:
    return [discord.File(BytesIO(f.data), f.name, description=f.alt_text) for f in card.files]


def _as_embed(card: Card) -> dict[str, Any]:
    embed: dict[str, Any] = {
        "title": card.title,
        "description": card.body,
        "color": card.colour.value,
    }
    if card.heading:
        embed["author"] = {"name": card.heading}
    if card.footer:
        embed["footer"] = {"text": card.footer}
    if card.files and card.files[0].alt_text:
        embed["image"] = {"url": f"attachment://{card.files[0].name}"}
    return embed


def _as_text(card: Card) -> str:
    heading, footer = (text and f"-# {escaped(text)}" for text in (card.heading, card.footer))
    return lines(heading, card.title and f"**{card.title}**", card.body, footer)[:MESSAGE_LIMIT]


def modal(form: Form) -> discord.ui.Modal:
    shown = discord.ui.Modal(title=form.title, custom_id=form.action.custom_id)
    if form.text:
        shown.add_item(discord.ui.TextDisplay(form.text))
    for name, label, placeholder in form.fields:
        box: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=name, placeholder=placeholder
        )
        shown.add_item(discord.ui.Label(text=label, component=box))
    shown.stop()
    return shown
