"""How a leaderboard and the daily post name a ranking, and a score in it."""

from guessbot.storage.records import Ranking, Standing
from guessbot.wording.language import Language, _

NAMES = {
    Ranking.SKILL: _("Skill"),
    Ranking.RACES: _("Race wins"),
    Ranking.DAILY: _("Daily puzzle stars"),
}


def score(say: Language, ranking: Ranking, row: Standing) -> str:
    match ranking:
        case Ranking.SKILL:
            waste = say("{waste} wasted", waste=row.waste / row.finished)
            wins = say.plural("{n} win", "{n} wins", row.finished)
            return f"{waste} · {wins}"
        case Ranking.RACES:
            return say.plural("{n} win", "{n} wins", row.race_wins)
        case Ranking.DAILY:
            return f"{say.number(row.stars)} ⭐"
