"""Buttons, and the actions that they carry.

A button's or a form's `custom_id` is its action's name and fields, joined by colons. It holds all
that its handler needs, so it works after a restart. Anything after a # is ignored.
"""

from dataclasses import dataclass, fields
from types import UnionType
from typing import Any, ClassVar, NamedTuple, Self, dataclass_transform, get_args

from discord import ButtonStyle


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class Action:
    """A card makes one and its handler gets it back, so mypy checks both against its fields."""

    name: ClassVar[str]

    def __init_subclass__(cls, name: str) -> None:
        cls.name = name
        dataclass(frozen=True)(cls)

    @property
    def custom_id(self) -> str:
        values = vars(self).values()
        return ":".join([self.name, *["" if each is None else str(each) for each in values]])

    @classmethod
    def read(cls, texts: list[str]) -> Self:
        given = zip(fields(cls)[: len(texts)], texts, strict=True)
        return cls(*(_read(field.type, text) for field, text in given))


def _read(kind: Any, text: str) -> object:
    if isinstance(kind, UnionType):  # Something, or None.
        return _read(get_args(kind)[0], text) if text else None
    return text == "True" if kind is bool else kind(text)


class Button(NamedTuple):
    label: str
    custom_id: str
    style: ButtonStyle = ButtonStyle.secondary
    below: bool = False  # It goes under the others, which then keep their places.

    def primary(self) -> "Button":
        return Button(self.label, self.custom_id, ButtonStyle.primary)

    def danger(self) -> "Button":
        return Button(self.label, self.custom_id, ButtonStyle.danger)


def button(label: str, action: Action) -> Button:
    return Button(label, action.custom_id)
