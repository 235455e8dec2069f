"""Every feature's commands, which /help lists. Importing a feature also registers its buttons."""

from guessbot.chat import leaderboard, learn, privacy, settings, stats
from guessbot.chat.classes import commands as classes
from guessbot.chat.core.options import Commands
from guessbot.chat.daily import commands as daily
from guessbot.chat.duels import commands as duels
from guessbot.chat.games import presses, review, rows  # noqa: F401
from guessbot.chat.giveaways import commands as giveaways
from guessbot.chat.programs import commands as programs
from guessbot.chat.races import commands as races
from guessbot.chat.solo import commands as solo
from guessbot.config import Config

_FEATURES = (
    solo,
    daily,
    programs,
    duels,
    learn,
    races,
    giveaways,
    classes,
    stats,
    leaderboard,
    settings,
    privacy,
)
COMMANDS: Commands = tuple(command for feature in _FEATURES for command in feature.COMMANDS)


def offered(config: Config) -> Commands:
    return tuple(each for each in COMMANDS if config.run_programs or each not in programs.COMMANDS)
