"""What the bot shows, as plain data, and its translation into discord.py's objects."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from io import BytesIO
from typing import Any, NamedTuple

import discord

from guessbot.chat.buttons import Button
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
    custom_id: str
    fields: Sequence[Field]
    text: str | None = None


def when(moment: float) -> str:
    """A countdown that each reader's Discord keeps up to date, with no edits from us."""
    return f"<t:{int(moment)}:R>"


def contents(card: Card, *, embeds: bool = True) -> dict[str, Any]:
    """The arguments for discord.py's sending and editing methods."""
    as_embed = embeds and card.title
    return {
        "content": None if as_embed else _as_text(card),
        "embeds": [_Embed(card)] if as_embed else [],
        "view": _Buttons(card.buttons),
    }


def files(card: Card) -> list[discord.File]:
    return [discord.File(BytesIO(f.data), f.name, description=f.alt_text) for f in card.files]


class _Embed(discord.Embed):
    """A card as Discord's JSON. discord.py's builders cost a tenth of a guess's CPU."""

    def __init__(self, card: Card) -> None:
        self._json: Any = {
            "title": card.title,
            "description": card.body,
            "color": card.colour.value,
        }
        if card.heading:
            self._json["author"] = {"name": card.heading}
        if card.footer:
            self._json["footer"] = {"text": card.footer}
        if card.files and card.files[0].alt_text:
            self._json["image"] = {"url": f"attachment://{card.files[0].name}"}

    def to_dict(self) -> Any:
        return self._json


def _as_text(card: Card) -> str:
    heading, footer = (text and f"-# {escaped(text)}" for text in (card.heading, card.footer))
    return lines(heading, card.title and f"**{card.title}**", card.body, footer)[:MESSAGE_LIMIT]


class _Buttons(discord.ui.View):
    """The same for buttons. It claims to be finished, or discord.py would keep it for ever."""

    def __init__(self, buttons: Sequence[Button]) -> None:
        self._json = [
            {"type": 2, "label": label, "custom_id": custom_id, "style": style.value}
            for label, custom_id, style in buttons
        ]

    def to_components(self) -> list[dict[str, Any]]:
        starts = range(0, len(self._json), ROW_LENGTH)
        return [{"type": 1, "components": self._json[i : i + ROW_LENGTH]} for i in starts]

    def is_finished(self) -> bool:
        return True

    def is_dispatchable(self) -> bool:
        return False

    def has_components_v2(self) -> bool:
        return False


def modal(form: Form) -> discord.ui.Modal:
    shown = discord.ui.Modal(title=form.title, custom_id=form.custom_id)
    if form.text:
        shown.add_item(discord.ui.TextDisplay(form.text))
    for name, label, placeholder in form.fields:
        box: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=name, placeholder=placeholder
        )
        shown.add_item(discord.ui.Label(text=label, component=box))
    shown.stop()
    return shown
