"""What the bot shows, as plain data, and its translation into discord.py's objects."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from io import BytesIO
from typing import Any, NamedTuple
from zlib import crc32

import discord

from guessbot.chat.core.buttons import Action, Button
from guessbot.wording.language import Language
from guessbot.wording.layout import escaped, lines

# Discord refuses a whole message for one part that is too long, so here each is cut to fit.
MESSAGE_LIMIT, BODY_LIMIT, TITLE_LIMIT, LABEL_LIMIT = 2000, 4096, 256, 80
FOOTER_LIMIT = 1000  # So that an embed stays within its 6,000 in all.
FORM_TEXT_LIMIT, FORM_LABEL_LIMIT = 4000, 45
ROW_LENGTH = 5
MAX_TEXT = 100  # Characters in an option, a box of a form, or a typed message.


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
    ping: int | None = None  # The one person whom it notifies.
    in_place: bool = False  # In answer to a button, it takes the place of the button's card.
    # A message is private for good, so this is what one becomes that led to this public card.
    pressed: "Callable[[Language], Card] | None" = None


def notice(text: str, *buttons: Button, in_place: bool = False) -> Card:
    """A private word."""
    return Card("", text, buttons, in_place=in_place)


class Field(NamedTuple):
    name: str
    label: str
    placeholder: str | None = None
    filled_in: str | None = None
    max_length: int = MAX_TEXT
    required: bool = True


class Form(NamedTuple):
    title: str
    action: Action
    fields: Sequence[Field]
    text: str | None = None


def when(moment: float) -> str:
    """A countdown that each reader's Discord keeps up to date, with no edits from us."""
    return f"<t:{int(moment)}:R>"


def mention(person_id: int) -> str:
    return f"<@{person_id}>"


def overwrites(card: Card, source: discord.Message) -> bool:
    """What is private must not land on a card that others can see."""
    return card.in_place and (source.flags.ephemeral or not card.private)


def cut(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    kept = text[: limit - len("…\n```")].rstrip("`")
    return kept + ("…\n```" if kept.count("```") % 2 else "…")


def as_json(card: Card, *, embeds: bool = True) -> dict[str, Any]:
    """The card in Discord's own format, without its files."""
    as_embed = embeds and card.title
    rows = [
        [
            {"type": 2, "label": label, "custom_id": custom_id, "style": style.value}
            for label, custom_id, style, _below in row
        ]
        for row in _rows(card.buttons)
    ]
    content = lines(mention(card.ping) if card.ping else None, None if as_embed else _as_text(card))
    return {
        # Only a mention in the content pings, and none but this one may.
        "content": cut(content, MESSAGE_LIMIT) or None,
        "allowed_mentions": {"parse": [], "users": [str(card.ping)]}
        if card.ping
        else {"parse": []},
        "embeds": [_as_embed(card)] if as_embed else [],
        "components": [{"type": 1, "components": row} for row in rows],
    }


def _rows(buttons: Sequence[Button]) -> list[list[Button]]:
    rows: list[list[Button]] = []
    for each in buttons:
        if len(each.label) > LABEL_LIMIT:
            each = each._replace(label=cut(each.label, LABEL_LIMIT))
        if rows and len(rows[-1]) < ROW_LENGTH and rows[-1][-1].below == each.below:
            rows[-1].append(each)
        else:
            rows.append([each])
    return rows


def contents(card: Card, *, embeds: bool = True) -> dict[str, Any]:
    """The same, as arguments for discord.py's sending and editing methods."""
    message, view = as_json(card, embeds=embeds), discord.ui.View(timeout=None)
    for nth, row in enumerate(_rows(card.buttons)):
        for label, custom_id, style, _below in row:
            view.add_item(discord.ui.Button(label=label, custom_id=custom_id, style=style, row=nth))
    view.stop()  # discord.py would keep a live view for ever. Our router needs none.
    shown = [discord.Embed.from_dict(embed) for embed in message["embeds"]]
    pinged = [discord.Object(card.ping)] if card.ping else False
    mentions = discord.AllowedMentions(everyone=False, users=pinged, roles=False)
    return {
        "content": message["content"],
        "embeds": shown,
        "view": view,
        "allowed_mentions": mentions,
    }


def files(card: Card) -> list[discord.File]:
    return [discord.File(BytesIO(f.data), f.name, description=f.alt_text) for f in card.files]


def _as_embed(card: Card) -> dict[str, Any]:
    embed: dict[str, Any] = {
        "title": cut(card.title, TITLE_LIMIT),
        "description": cut(card.body, BODY_LIMIT),
        "color": card.colour.value,
    }
    if card.heading:
        embed["author"] = {"name": cut(card.heading, TITLE_LIMIT)}
    if card.footer:
        embed["footer"] = {"text": cut(card.footer, FOOTER_LIMIT)}
    if card.files and card.files[0].alt_text:
        embed["image"] = {"url": f"attachment://{card.files[0].name}"}
    return embed


def _as_text(card: Card) -> str:
    heading, footer = (text and f"-# {escaped(text)}" for text in (card.heading, card.footer))
    return lines(heading, card.title and f"**{card.title}**", card.body, footer)


def modal(form: Form) -> discord.ui.Modal:
    # Phones cache a form by its id, so one that looks different needs another.
    looks = crc32(repr((form.title, form.text, form.fields)).encode())
    shown = discord.ui.Modal(
        title=cut(form.title, FORM_LABEL_LIMIT), custom_id=f"{form.action.custom_id}#{looks:x}"
    )
    if form.text:
        shown.add_item(discord.ui.TextDisplay(cut(form.text, FORM_TEXT_LIMIT)))
    for field in form.fields:
        box: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=field.name,
            style=discord.TextStyle.long
            if field.max_length > MAX_TEXT
            else discord.TextStyle.short,
            placeholder=field.placeholder,
            default=field.filled_in,
            required=field.required,
            max_length=field.max_length,
        )
        shown.add_item(discord.ui.Label(text=cut(field.label, FORM_LABEL_LIMIT), component=box))
    shown.stop()
    return shown


@dataclass(kw_only=True)
class LiveCard(Card):
    """A public reply about a duel. Delivering it brings the earlier one up to date.

    Only the interaction that a reply answered can edit it, and only for 15 minutes. After that, or
    after a restart, a card catches up when one of its buttons is pressed.
    """

    event_id: int
    is_final: bool
    earlier: Card | None = None  # What the earlier card becomes, if not a copy of this one.
