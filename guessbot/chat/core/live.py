"""Public replies that show something which moves on, such as a duel.

Only the interaction that a reply answered can edit it, and only for 15 minutes. After that, or
after a restart, a card catches up when one of its buttons is pressed.
"""

from collections.abc import Callable
from dataclasses import dataclass

from guessbot.chat.core.cards import Card
from guessbot.wording.language import Language


@dataclass(kw_only=True)
class LiveCard(Card):
    """Delivering it brings the earlier card about the same event up to date."""

    event_id: int
    is_final: bool
    earlier: Card | None = None  # What the earlier card becomes, if not a copy of this one.
    pressed: Callable[[Language], Card] | None = None  # What a private card that led here becomes.
