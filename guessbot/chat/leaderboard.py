"""/leaderboard."""

from discord import app_commands

from guessbot.chat.core import options
from guessbot.chat.core.call import InteractionCall
from guessbot.chat.core.cards import Card, Colour
from guessbot.chat.core.dispatch import dispatched
from guessbot.chat.games import rankings
from guessbot.service import leaderboards
from guessbot.service.games.moves import RANKED_SIZE
from guessbot.service.leaderboards import Leaderboard, Places
from guessbot.storage.records import WINS_TO_RANK, Period, Ranking
from guessbot.wording.language import Language, _, language
from guessbot.wording.layout import escaped, lines, paragraphs, told_apart

_PERIODS = {
    Period.MONTH: _("This month"),
    Period.LAST_MONTH: _("Last month"),
    Period.WEEK: _("This week"),
    Period.ALL: _("All time"),
}


@app_commands.command(description=_("See who plays best in this server"))
@app_commands.describe(
    by=_("What to rank (default: the top of all three)"),
    period=_("Over what time (default: this month)"),
)
@app_commands.choices(by=options.choices(rankings.NAMES), period=options.choices(_PERIODS))
@options.servers_only
@dispatched
async def leaderboard(
    call: InteractionCall, by: str | None = None, period: str = Period.MONTH.value
) -> Card:
    ranking = Ranking(by) if by else None
    board = await call.read(leaderboards.show, ranking, Period(period))
    say = language(board.language) if board.language else call.server_language
    title = say(_PERIODS[Period(period)])
    if ranking:
        title = f"{say(rankings.NAMES[ranking])} · {title}"
        listed = _listed(say, ranking, board.rankings[ranking])
    else:
        listed = _all_three(say, board)
    wins = board.wins_so_far
    is_climbing = ranking is Ranking.SKILL or (ranking is None and wins)
    own = _not_yet(say, call.actor.name, wins) if is_climbing and wins is not None else None
    return Card(
        title,
        paragraphs(listed or say("Nobody is on this leaderboard."), own),
        heading=say("Leaderboard"),
        footer=_rule(say, ranking),
        colour=Colour.QUIET,
        private=False,
    )


def _all_three(say: Language, board: Leaderboard) -> str:
    parts = (
        lines(f"**{say(rankings.NAMES[ranking])}**", _listed(say, ranking, places))
        for ranking, places in board.rankings.items()
        if places.top
    )
    return paragraphs(*parts)


def _listed(say: Language, ranking: Ranking, places: Places) -> str:
    rows = [*places.top, *places.further_down]
    listed = (
        f"`{row.place}` **{escaped(name)}** · {rankings.score(say, ranking, row)}"
        for row, name in zip(rows, told_apart(rows), strict=True)
    )
    return lines(*listed)


def _not_yet(say: Language, name: str, wins: int) -> str:
    message = _("{name} is not ranked by skill yet: {wins} of {needed} wins.")
    return say(message, name=escaped(name), wins=wins, needed=WINS_TO_RANK)


def _rule(say: Language, ranking: Ranking | None) -> str:
    match ranking:
        case None:
            return say("Pick one with “by” to see its top ten.")
        case Ranking.SKILL:
            return say(
                "Waste is the extra tries that your guesses cost, per win. "
                "Plain games on {size} numbers or more are ranked.",
                size=RANKED_SIZE,
            )
        case Ranking.RACES:
            return say("Races with a second player, on {size} numbers or more.", size=RANKED_SIZE)
        case Ranking.DAILY:
            return say("A day's stars count here if you ran /daily here that day.")


COMMANDS: options.Commands = (leaderboard,)
