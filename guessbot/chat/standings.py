"""/stats and /leaderboard."""

from fractions import Fraction

import discord
from discord import app_commands

from guessbot.chat.core import options
from guessbot.chat.core.call import InteractionCall
from guessbot.chat.core.cards import Card, Colour
from guessbot.chat.core.dispatch import dispatched
from guessbot.engine.search import mean_guesses
from guessbot.service import stats
from guessbot.service.solo import RANKED_SIZE
from guessbot.service.stats import Ranking, Stats, Trend
from guessbot.storage.totals import Period, Standing
from guessbot.wording.histograms import own_tries
from guessbot.wording.language import Language, _, language
from guessbot.wording.layout import escaped, lines, one_line, paragraphs, span_text

_TRENDS = {
    Trend.UNKNOWN: _("A few more games will show a trend."),
    Trend.IMPROVING: _("Improving: more best guesses lately."),
    Trend.STEADY: _("Holding steady."),
    Trend.SLIPPING: _("Fewer best guesses lately."),
}
_RANKINGS = {Ranking.SKILL: _("Skill"), Ranking.RACES: _("Race wins")}
_PERIODS = {Period.MONTH: _("This month"), Period.WEEK: _("This week"), Period.ALL: _("All time")}


@app_commands.command(name="stats", description=_("See how you, or another member, are doing"))
@app_commands.describe(player=_("Whose stats to show (in a server only)"))
@dispatched
async def show_stats(call: InteractionCall, player: discord.User | None = None) -> Card:
    say = call.say
    record = await call.read(stats.of_player, player.id if player else None)
    name = one_line(player.display_name) if player else call.actor.name
    return Card(
        say("Stats in this server") if call.actor.guild_id else say("Stats from everywhere"),
        _record(say, record),
        heading=name,
        colour=Colour.QUIET,
        private=not record.public,
    )


def _record(say: Language, record: Stats) -> str:
    if not record.games and not record.race_wins:
        return say("No finished games yet. `/guess` starts one.")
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
    top = lines(*(_line(say, ranking, row) for row in board.top))
    if board.own is None:
        own = say("{name} is not ranked yet.", name=escaped(call.actor.name))
    else:
        own = "" if board.own in board.top else _line(say, ranking, board.own)
    if ranking is Ranking.SKILL:
        rule = say(
            "Ranked by waste per game: the extra tries that your guesses cost on average. "
            "Finish {games} games on a range of {size} numbers or more to get a place.",
            games=stats.GAMES_TO_RANK,
            size=RANKED_SIZE,
        )
    else:
        rule = say("Races with a second player, on {size} numbers or more.", size=RANKED_SIZE)
    return Card(
        f"{say(_RANKINGS[ranking])} · {say(_PERIODS[Period(period)])}",
        paragraphs(top, own),
        heading=say("Leaderboard"),
        footer=rule,
        colour=Colour.QUIET,
        private=False,
    )


def _line(say: Language, ranking: Ranking, row: Standing) -> str:
    if ranking is Ranking.SKILL:
        waste = say("waste {waste}", waste=row.waste / row.finished)
        games = say.plural("{n} game", "{n} games", row.finished)
        score = f"{waste} · {games}"
    else:
        score = say.plural("{n} win", "{n} wins", row.race_wins)
    return f"`{row.place}` **{escaped(row.name)}** · {score}"


COMMANDS: options.Commands = (show_stats, leaderboard)
