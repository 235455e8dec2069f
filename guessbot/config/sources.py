"""Finding each setting's text, so that one file means the same however it arrives.

`docker --env-file` passes a value on as typed, with its quotes, its comment and its `${NAME}`. So
the environment is read by the rules of the file.
"""

import logging
import os
import re
from typing import NamedTuple

from guessbot.config import env_file
from guessbot.config.env_file import ENV_FILE

log = logging.getLogger(__name__)

_REFERENCE = re.compile(r"\$\{(?P<name>\w+)(?::-(?P<default>[^}]*))?\}")


class _Entry(NamedTuple):
    value: str
    typed: str
    formerly: str  # What release 1.0.0 made of it.


class Sources:
    """The environment wins over the file. An empty value counts as none."""

    def __init__(self) -> None:
        self._file = {
            line.name.upper(): _Entry(line.value.strip(), line.typed, formerly=line.value)
            for line in env_file.read(ENV_FILE)
            if line.value.strip()
        }
        capitals: dict[str, _Entry] = {}
        others: dict[str, _Entry] = {}  # Release 1.0.0 ignored these, so they override nothing.
        for name, typed in os.environ.items():
            if value := env_file.value_of(typed).strip():
                if name.isupper():
                    capitals[name] = _Entry(value, typed, formerly=typed)
                else:
                    others[name.upper()] = _Entry(value, typed, formerly="")
        self._entries = others | self._file | capitals

    def text(self, name: str) -> str:
        return self._expanded(name, within=()).strip()

    def word(self, name: str) -> str:
        """For values that hold no #. systemd joins a comment to the quoted value before it."""
        return self.text(name).partition("#")[0].strip()

    def former_readings(self, name: str) -> list[str]:
        """What release 1.0.0 made of it: arriving as it has now, and then in the other ways."""
        entry = self._entries.get(name)
        return [entry.formerly.strip(), entry.value, entry.typed.strip()] if entry else [""]

    def origin(self, name: str) -> str:
        entry, in_file = self._entries.get(name), self._file.get(name)
        if entry is in_file:
            return str(ENV_FILE.resolve())
        if entry and in_file and entry.value != in_file.value:
            return f"the environment, which overrides a different one in {ENV_FILE.resolve()}"
        return "the environment"

    def _expanded(self, name: str, within: tuple[str, ...]) -> str:
        def replace(reference: re.Match[str]) -> str:
            if value := self._expanded(reference["name"].upper(), (*within, name)):
                return value
            if reference["default"] is not None:
                return reference["default"]
            log.warning("A ${NAME} in %s names nothing that is set, so it stays as typed.", name)
            return reference[0]

        entry = self._entries.get(name)
        return _REFERENCE.sub(replace, entry.value) if entry and name not in within else ""
