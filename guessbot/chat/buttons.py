"""Buttons, and the router that finds their handlers.

A button's or a form's `custom_id` is its action and arguments, joined by colons. It holds all that
its handler needs, so it works after a restart. Posted buttons live for ever: an action's name and
arguments never change, and a new need gets a new action.
"""

import inspect
from collections.abc import Awaitable, Callable
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar

from discord import ButtonStyle


class Action(StrEnum):
    OPEN_GUESS = "guess"
    GUESS = "guessed"
    GIVE_UP = "quit"
    ANSWER = "answer"
    UNDO = "undo"
    OPEN_ROW = "row"
    WRITE_ROW = "wrote"
    START = "start"
    GO_ON = "show"
    START_OVER = "over"
    REVIEW = "review"
    REVIEW_PAGE = "page"
    STEP = "step"
    LESSON = "learn"
    JOIN = "join"
    ASK_TO_FORFEIT = "forfeit"
    MY_RESULT = "result"
    REPORT = "report"
    END_ROUND = "end"
    ROUND_OVER_RACE = "class"
    OPEN_RACE_GUESS = "race"
    RACE_GUESS = "raced"
    RESET_LEADERBOARD = "reset"
    EXPORT = "export"
    ASK_TO_DELETE = "delete"
    DELETE = "deleted"
    CANCEL = "cancel"


class Button(NamedTuple):
    label: str
    custom_id: str
    style: ButtonStyle = ButtonStyle.secondary

    def primary(self) -> "Button":
        return Button(self.label, self.custom_id, ButtonStyle.primary)

    def danger(self) -> "Button":
        return Button(self.label, self.custom_id, ButtonStyle.danger)


Argument = int | str | None


def custom_id(action: Action, *arguments: Argument) -> str:
    return ":".join([action, *["" if each is None else str(each) for each in arguments]])


def button(label: str, action: Action, *arguments: Argument) -> Button:
    return Button(label, custom_id(action, *arguments))


Handler = Callable[..., Awaitable[Any]]
H = TypeVar("H", bound=Handler)

_READERS: dict[object, Callable[[str], object]] = {
    bool: lambda text: text == "True",
    int | None: lambda text: int(text) if text else None,
}
_routes: dict[str, tuple[Handler, list[Callable[[str], object]]]] = {}


def on(action: Action) -> Callable[[H], H]:
    """Register an action's handler. Its annotations say how each argument is read."""

    def register(handler: H) -> H:
        _call, *parameters = inspect.signature(handler).parameters.values()
        _routes[action] = handler, [_READERS.get(p.annotation, p.annotation) for p in parameters]
        return handler

    return register


def route(custom_id: str) -> tuple[Handler, list[object]] | None:
    """The handler and its arguments, or None for an id that is not one of ours."""
    action, *texts = custom_id.split(":")
    try:
        handler, readers = _routes[action]
        return handler, [read(text) for read, text in zip(readers, texts, strict=True)]
    except (KeyError, ValueError):
        return None
