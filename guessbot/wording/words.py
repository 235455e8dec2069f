"""Reading the words that players type, in any of our languages."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache
from typing import TypeVar

from guessbot.engine.span import Hint
from guessbot.wording.language import LANGUAGES, _, language
from guessbot.wording.reading import Cause, Unreadable, read_number, tidied

T = TypeVar("T")

# Translators: words that may stand before a guess in chat, as in "is it 500?".
_LEAD_INS = _("is it, guess, i guess, maybe, how about, what about")


def read_chat_guess(text: str) -> int:
    """A number, perhaps in bold, with emoji or as a question. Talk that holds one is no guess."""
    bare = re.sub(r"<a?:\w+:\d+>|[*~|`]|(?<!\d)_|_(?!\d)", "", text)
    bare = "".join(c for c in bare if unicodedata.category(c) not in ("So", "Sk", "Me") or c == "´")
    words = fold(bare).removeprefix("/").replace("number:", "")
    for lead_in in _lead_ins():
        if words.startswith(f"{lead_in} "):
            return read_number(words.removeprefix(lead_in))
    return read_number(bare if any(map(str.isdigit, bare)) else text)


@cache
def _lead_ins() -> list[str]:
    return sorted(vocabulary({None: _LEAD_INS}), key=len, reverse=True)


_ANSWER_WORDS = {
    # Translators: what a player may type to say that their number is above the bot's guess.
    Hint.HIGHER: _("higher, bigger, more, up, too low"),
    # Translators: what a player may type to say that their number is below the bot's guess.
    Hint.LOWER: _("lower, smaller, less, down, too high"),
    # Translators: what a player may type to say that the bot has found their number.
    Hint.CORRECT: _("correct, yes, right"),
}


def read_answer(text: str) -> Hint:
    """Higher, lower or correct, in any of our languages, or as h, l or c."""
    try:
        return _answers()[re.sub(r"^/?answer (reply: ?)?", "", fold(text))]
    except KeyError:
        raise Unreadable(text, Cause.NOT_AN_ANSWER) from None


@cache
def _answers() -> dict[str, Hint]:
    return vocabulary(_ANSWER_WORDS) | {hint.value: hint for hint in Hint}


def vocabulary(lists: Mapping[T, str]) -> dict[str, T]:
    """The meaning of each word in these lists, in every language. English has the last word."""
    return {
        fold(word): meaning
        for code in reversed(LANGUAGES)
        for meaning, words in lists.items()
        for word in language(code).translate(words).split(",")
    }


def fold(text: str) -> str:
    letters = unicodedata.normalize("NFD", tidied(text).casefold())
    return "".join(char for char in letters if not unicodedata.combining(char))


# Other words for a button or a command, by its name in English.
_SYNONYMS = {
    # Translators: what a player may type to agree to a question, such as "Give up this game?".
    # Whole words only, and none that is one slip of the finger from a no in any language.
    "yes": _("yes, yeah, ok"),
    # Translators: single keys for yes. They take up an offer, but agree to nothing lasting.
    "y": _("y"),
    # Translators: what a player may type to decline a question, such as "Give up this game?".
    "no": _("no, n, nope"),
    # Translators: what a player may type to take their last answer back.
    "undo": _("undo, u"),
    # Translators: what a player may type to give their game up.
    "quit": _("quit, give up"),
    # Translators: other ways to leave a game. They may be slips, so the bot asks first.
    "q": _("q, stop, cancel, exit"),
    # Translators: what a player may type in a DM, as are the next four lists.
    "play again": _("again, play again, play, new game"),
    "think": _("think"),
    "daily": _("daily, puzzle"),
    "learn": _("learn"),
    "help": _("help"),
    "next level": _("Next"),
}


def meanings(typed: str) -> set[str]:
    """The names in English of the buttons and commands that it may stand for."""
    word = fold(typed).removeprefix("/")
    return in_english(word) | {_synonyms().get(word, word)}


def in_english(label: str) -> set[str]:
    """Itself, and every message that one of our languages translates so."""
    return {_plain(label), *_originals().get(_plain(label), ())}


def _plain(text: str) -> str:
    return " ".join(fold(text).replace(",", " ").split())


@cache
def _synonyms() -> dict[str, str]:
    return vocabulary(_SYNONYMS)


@cache
def _originals() -> dict[str, list[str]]:
    originals: dict[str, list[str]] = {}
    for code in LANGUAGES:
        for english, translated in language(code).short_messages():
            originals.setdefault(_plain(translated), []).append(_plain(english))
    return originals
