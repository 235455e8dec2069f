"""Finding each setting's text, so that one file means the same however it arrives.

`docker --env-file` passes a value on as typed, with its quotes, its comment and its `${NAME}`. So
the environment is read by the rules of the file.
"""

import logging
import os
import re
from collections.abc import Iterable
from difflib import get_close_matches

from guessbot.config import env_file
from guessbot.config.env_file import ENV_FILE, BadSetting, Line

log = logging.getLogger(__name__)

_REFERENCE = re.compile(r"\$\{(?P<name>[^}]*?)(?::-(?P<default>[^}]*))?\}")
ALIKE, ALL_BUT_THE_SAME = 0.7, 0.9  # How near two names are, from 0 to 1.


class Sources:
    """The environment wins over the file. An empty value counts as none."""

    def __init__(self) -> None:
        self._file = _by_name(env_file.read(ENV_FILE))
        self._entries = self._file | _by_name(
            Line(name, typed, env_file.value_of(typed))
            for name, typed in sorted(os.environ.items(), reverse=True)  # Capitals win.
        )
        self._asked: set[str] = set()

    def text(self, name: str) -> str:
        return self._expanded(name, within=()).strip()

    def with_comment(self, name: str) -> str:
        return self._entries[name].typed

    def origin(self, name: str) -> str:
        entry, in_file = self._entries.get(name), self._file.get(name)
        if entry is in_file:
            return str(ENV_FILE.resolve())
        if entry and in_file and entry.value.strip() != in_file.value.strip():
            return f"the environment, which overrides a different one in {ENV_FILE.resolve()}"
        return "the environment"

    def notice_misspellings(self) -> None:
        """Once every setting has been read. Other names may well be other programs'."""
        for name in sorted(self._entries.keys() - self._asked):
            for meant in get_close_matches(name, self._asked, 1, ALIKE):
                doubt = f"{name} is no setting of guessbot's. Did you mean {meant}?"
                in_its_place = meant not in self._entries and get_close_matches(
                    name, [meant], 1, ALL_BUT_THE_SAME
                )
                if in_its_place and name in self._file:
                    raise BadSetting(f"{doubt} Correct or remove it in {ENV_FILE.resolve()}.")
                if in_its_place or name in self._file:
                    log.warning(doubt)

    def _expanded(self, name: str, within: tuple[str, ...]) -> str:
        def replace(reference: re.Match[str]) -> str:
            if value := self._expanded(reference["name"].upper(), (*within, name)):
                return value
            if reference["default"] is not None:
                return reference["default"]
            raise BadSetting(
                f"{name} holds {reference[0]}, which is not set. Set it, or write the value in "
                "its place. In a URL's password, write $ as %24."
            )

        self._asked.add(name)
        entry = self._entries.get(name)
        return _REFERENCE.sub(replace, entry.value.strip()) if entry and name not in within else ""


def _by_name(lines: Iterable[Line]) -> dict[str, Line]:
    return {line.name.upper(): line for line in lines if line.value.strip()}
