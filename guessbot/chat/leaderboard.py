"""/leaderboard."""

from discord import app_commands

from guessbot.chat.core import options
from guessbot.chat.core.call import InteractionCall
from guessbot.chat.core.cards import Card, Colour
from guessbot.chat.core.dispatch import dispatched
from guessbot.chat.games import rankings
from guessbot.service import leaderboards
from guessbot.service.games.moves import RANKED_SIZE
from guessbot.service.leaderboards import Leaderboard
from guessbot.storage.records import WINS_TO_RANK, Period, Ranking, Standing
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
        footer=None if ranking else say("Pick one with “by” to see its top ten."),
        colour=Colour.QUIET,
        private=False,
    )


def _all_three(say: Language, board: Leaderboard) -> str:
    parts = (
        lines(f"**{say(rankings.NAMES[ranking])}**", _listed(say, ranking, places))
        for ranking, places in board.rankings.items()
        if places
    )
    return paragraphs(*parts)


def _listed(say: Language, ranking: Ranking, rows: list[Standing]) -> str:
    listed = (
        f"`{row.place}` **{escaped(name)}** · {rankings.score(say, ranking, row)}"
        for row, name in zip(rows, told_apart(rows), strict=True)
    )
    rest = rows[0].out_of - len(rows) if rows else 0
    more = say("…and {rest} more", rest=rest) if rest else None
    nobody = None if rows else say("Nobody is on this leaderboard.")
    return lines(*listed, more, nobody, f"*{_rule(say, ranking)}*")


def _not_yet(say: Language, name: str, wins: int) -> str:
    message = _("{name} is not ranked by skill yet: {wins} of {needed} wins.")
    return say(message, name=escaped(name), wins=wins, needed=WINS_TO_RANK)


def _rule(say: Language, ranking: Ranking) -> str:
    rules = {
        Ranking.SKILL: _(
            "Fewest tries wasted per win, in plain games on {size} numbers or more. "
            "More wins break a tie."
        ),
        Ranking.RACES: _("Most races won against somebody, on {size} numbers or more."),
        Ranking.DAILY: _("Most stars, from the days when you opened the puzzle in this server."),
    }
    return say(rules[ranking], size=RANKED_SIZE)
