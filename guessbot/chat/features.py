"""Every feature's commands, which /help lists. Importing a feature also registers its buttons."""

from guessbot.chat import daily, leaderboard, learn, privacy, settings, solo, stats
from guessbot.chat.classes import commands as classes
from guessbot.chat.core.options import Command
from guessbot.chat.duels import commands as duels
from guessbot.chat.games import presses, review, rows  # noqa: F401
from guessbot.chat.giveaways import commands as giveaways
from guessbot.chat.programs import commands as programs
from guessbot.chat.races import commands as races
from guessbot.config import Config

COMMANDS: list[Command] = [
    solo.guess,
    solo.play,
    solo.think,
    solo.levels,
    solo.answer,
    solo.quit_game,
    solo.practice,
    daily.daily,
    programs.code,
    duels.duel,
    learn.learn,
    learn.watch,
    races.group,
    giveaways.group,
    classes.group,
    stats.show_stats,
    leaderboard.leaderboard,
    settings.change_settings,
    privacy.show_privacy,
]


def offered(config: Config) -> list[Command]:
    return [each for each in COMMANDS if config.run_programs or each is not programs.code]
