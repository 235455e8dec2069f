"""Finding the handler of a button or a form."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from guessbot.chat.core.buttons import Action
from guessbot.chat.core.call import InteractionCall

A = TypeVar("A", bound=Action)
R = TypeVar("R")
Handler = Callable[[InteractionCall, A], Awaitable[R]]

ROUTES: dict[str, tuple[type[Action], Handler[Any, Any]]] = {}


def on(action: type[A]) -> Callable[[Handler[A, R]], Handler[A, R]]:
    """Register an action's handler. The handler's name is its label in the metrics."""

    def register(handler: Handler[A, R]) -> Handler[A, R]:
        assert action.name not in ROUTES, action.name
        ROUTES[action.name] = action, handler
        return handler

    return register


def route(custom_id: str) -> tuple[Handler[Any, Any], Action] | None:
    """The handler and its action, or None for an id that is not one of ours."""
    name, *texts = custom_id.partition("#")[0].split(":")
    try:
        action, handler = ROUTES[name]
        return handler, action.read(texts)
    except (KeyError, TypeError, ValueError):
        return None
