"""/stats and /leaderboard."""

from fractions import Fraction

import discord
from discord import app_commands

from guessbot.chat.core import options
from guessbot.chat.core.call import InteractionCall, shown_name
from guessbot.chat.core.cards import Card, Colour
from guessbot.chat.core.dispatch import dispatched
from guessbot.engine.search import mean_guesses
from guessbot.service import stats
from guessbot.service.games.moves import RANKED_SIZE
from guessbot.service.stats import Ranking, Stats, Trend
from guessbot.storage.records import Period, Standing
from guessbot.wording import levels
from guessbot.wording.coaching import streak
from guessbot.wording.histograms import own_tries
from guessbot.wording.language import Language, _, language
from guessbot.wording.layout import escaped, lines, paragraphs, span_text, told_apart

_NOTHING_YET = _("No finished games yet. `/guess` starts one.")
_TRENDS = {
    Trend.UNKNOWN: _("A few more games will show a trend."),
    Trend.IMPROVING: _("Improving: more best guesses lately."),
    Trend.STEADY: _("Holding steady."),
    Trend.SLIPPING: _("Fewer best guesses lately."),
}
_RANKINGS = {
    Ranking.SKILL: _("Skill"),
    Ranking.RACES: _("Race wins"),
    Ranking.DAILY: _("Daily puzzle stars"),
}
_PERIODS = {Period.MONTH: _("This month"), Period.WEEK: _("This week"), Period.ALL: _("All time")}


@app_commands.command(name="stats", description=_("See how you, or another member, are doing"))
@app_commands.describe(player=_("Whose stats to show (in a server only)"))
@dispatched
async def show_stats(call: InteractionCall, player: discord.User | None = None) -> Card:
    say = call.say
    record = await call.read(stats.of_player, player.id if player else None)
    name = shown_name(player) if player else call.actor.name
    return Card(
        say("Stats in this server") if call.actor.guild_id else say("Stats from everywhere"),
        paragraphs(_record(say, record), _own(say, record)) or say(_NOTHING_YET),
        heading=name,
        colour=Colour.QUIET,
        private=not record.public,
    )


def _own(say: Language, record: Stats) -> str:
    return lines(
        say.plural(
            "{n} other game finished: a level, a class round or the like.",
            "{n} other games finished: levels, class rounds and the like.",
            record.other_games,
        )
        if record.other_games
        else None,
        levels.progress(say, record.level_stars) if record.level_stars else None,
        streak(say, record.streak) if record.streak else None,
    )


def _record(say: Language, record: Stats) -> str | None:
    if not record.games and not record.race_wins:
        return None
    counts = say(
        "Games: **{games}** · Wins: **{wins}** · Race wins: **{races}**",
        games=record.games,
        wins=record.wins,
        races=record.race_wins,
    )
    if record.best_share is None:
        return counts
    share = say("Best guesses: **{share}**.", share=say.percent(record.best_share))
    summary = lines(counts, f"{share} {say(_TRENDS[record.trend])}")
    if record.usual_span is None:
        return summary
    tries, span = record.tries, record.usual_span
    usual = say(
        "Tries on {span}: mean **{mean}**, best **{best}**. Perfect play averages {perfect}.",
        span=span_text(say, span),
        mean=Fraction(sum(count * wins for count, wins in tries.items()), tries.total()),
        best=min(tries),
        perfect=mean_guesses(span.size),
    )
    return paragraphs(summary, usual, own_tries(say, tries, span))


@app_commands.command(description=_("See who plays best in this server"))
@app_commands.describe(
    by=_("What to rank (default: skill)"), period=_("Over what time (default: this month)")
)
@app_commands.choices(by=options.choices(_RANKINGS), period=options.choices(_PERIODS))
@options.servers_only
@dispatched
async def leaderboard(
    call: InteractionCall, by: str = Ranking.SKILL.value, period: str = Period.MONTH.value
) -> Card:
    ranking = Ranking(by)
    board = await call.read(stats.leaderboard, ranking, Period(period))
    say = language(board.language) if board.language else call.server_language
    rows = [*board.top, *([board.own] if board.own and board.own not in board.top else [])]
    listed = [
        f"`{row.place}` **{escaped(name)}** · {_score(say, ranking, row)}"
        for row, name in zip(rows, told_apart(rows), strict=True)
    ]
    top, own = lines(*listed[: len(board.top)]), lines(*listed[len(board.top) :])
    if board.own is None and ranking is Ranking.SKILL:
        own = say(
            "{name} is not ranked yet: {wins} of {needed} wins.",
            name=escaped(call.actor.name),
            wins=board.own_wins,
            needed=stats.GAMES_TO_RANK,
        )
    elif board.own is None:
        own = say("{name} is not ranked yet.", name=escaped(call.actor.name))
    return Card(
        f"{say(_RANKINGS[ranking])} · {say(_PERIODS[Period(period)])}",
        paragraphs(top, own),
        heading=say("Leaderboard"),
        footer=_rule(say, ranking),
        colour=Colour.QUIET,
        private=False,
    )


def _rule(say: Language, ranking: Ranking) -> str:
    match ranking:
        case Ranking.SKILL:
            return say(
                "Ranked by waste per game: the extra tries that your guesses cost on average. "
                "Win {games} plain games on {size} numbers or more to get a place.",
                games=stats.GAMES_TO_RANK,
                size=RANKED_SIZE,
            )
        case Ranking.RACES:
            return say("Races with a second player, on {size} numbers or more.", size=RANKED_SIZE)
        case Ranking.DAILY:
            return say("A day's stars count here if you ran /daily here that day.")


def _score(say: Language, ranking: Ranking, row: Standing) -> str:
    match ranking:
        case Ranking.SKILL:
            waste = say("waste {waste}", waste=row.waste / row.finished)
            games = say.plural("{n} game", "{n} games", row.finished)
            return f"{waste} · {games}"
        case Ranking.RACES:
            return say.plural("{n} win", "{n} wins", row.race_wins)
        case Ranking.DAILY:
            return f"{say.number(row.stars)} ⭐"


COMMANDS: options.Commands = (show_stats, leaderboard)
