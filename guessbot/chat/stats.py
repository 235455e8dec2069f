"""/stats."""

from fractions import Fraction

import discord
from discord import app_commands

from guessbot.chat.core.call import InteractionCall, shown_name
from guessbot.chat.core.cards import Card, Colour
from guessbot.chat.core.dispatch import dispatched
from guessbot.engine.search import mean_guesses
from guessbot.service import stats
from guessbot.service.stats import Progress, Stats, Trend
from guessbot.wording import levels
from guessbot.wording.coaching import streak
from guessbot.wording.histograms import own_tries
from guessbot.wording.language import Language, _
from guessbot.wording.layout import lines, paragraphs, span_text

_NOTHING_YET = _("Nothing to show yet. `/guess` starts a game.")
_TRENDS = {
    Trend.UNKNOWN: _("A few more games will show a trend."),
    Trend.IMPROVING: _("Improving: more best guesses lately."),
    Trend.STEADY: _("Holding steady."),
    Trend.SLIPPING: _("Fewer best guesses lately."),
}


@app_commands.command(name="stats", description=_("See how you, or another member, are doing"))
@app_commands.describe(player=_("Whose stats to show (in a server only)"))
@dispatched
async def show_stats(call: InteractionCall, player: discord.User | None = None) -> Card:
    say = call.say
    record = await call.read(stats.of_player, player.id if player else None)
    name = shown_name(player) if player else call.actor.name
    progress = _progress(say, record.progress) if record.progress else None
    return Card(
        say("Stats in this server") if call.actor.guild_id else say("Stats from everywhere"),
        paragraphs(_games(say, record), _contests(say, record), progress) or say(_NOTHING_YET),
        heading=name,
        colour=Colour.QUIET,
        private=not record.public,
    )


def _progress(say: Language, progress: Progress) -> str:
    """What a player is proud of, a line for each."""
    return lines(
        levels.progress(say, progress.level_stars) if progress.level_stars else None,
        _streaks(say, progress) if progress.best_streak else None,
        say("Programs passed: **{n}**", n=progress.programs) if progress.programs else None,
    )


def _streaks(say: Language, progress: Progress) -> str:
    best = say.plural("Best streak: **{n} day**", "Best streak: **{n} days**", progress.best_streak)
    return f"{streak(say, progress.streak)} · {best}" if progress.streak else best


def _contests(say: Language, record: Stats) -> str:
    races = say("Race wins: **{races}**", races=record.race_wins)
    duels = say(
        "Duels won: **{won}** · Drawn: **{drawn}**", won=record.duels_won, drawn=record.duels_drawn
    )
    return lines(
        races if record.race_wins else None,
        duels if record.duels_won or record.duels_drawn else None,
    )


def _games(say: Language, record: Stats) -> str | None:
    if record.best_share is None:
        return None
    counts = say("Games: **{games}** · Wins: **{wins}**", games=record.games, wins=record.wins)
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
