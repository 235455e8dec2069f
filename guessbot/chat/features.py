"""Every feature's commands. Importing a feature also registers its buttons."""

from guessbot.chat import help, learn, privacy, settings, standings
from guessbot.chat.classes import commands as classes
from guessbot.chat.core.options import Commands
from guessbot.chat.races import commands as races
from guessbot.chat.solo import commands as solo
from guessbot.chat.solo import presses, review  # noqa: F401  (They have only buttons.)

COMMANDS: Commands = tuple(
    command
    for feature in (solo, help, learn, classes, races, standings, settings, privacy)
    for command in feature.COMMANDS
)
