"""/settings, for a server's managers."""

import discord
from discord import app_commands

from guessbot.chat.core import actions, options
from guessbot.chat.core.buttons import button
from guessbot.chat.core.call import InteractionCall, shown_name
from guessbot.chat.core.cards import Card, Colour, mention, notice
from guessbot.chat.core.dispatch import dispatched, on
from guessbot.chat.core.guards import check_manager
from guessbot.chat.core.permissions import check_can_post_in
from guessbot.engine.guessing import Verdict
from guessbot.service import settings
from guessbot.service.games.moves import RANKED_SIZE
from guessbot.service.settings import Overview
from guessbot.wording.guessing import VERDICTS
from guessbot.wording.language import LANGUAGES, Language, _, language
from guessbot.wording.layout import (
    escaped,
    escaped_but_tags,
    lines,
    one_line,
    paragraphs,
    span_text,
)
from guessbot.wording.reading import read_optional

STRUCK_SHOWN = 15
_GAMES = {"public": _("public"), "private": _("private")}
_RACES = {"anyone": _("anyone"), "moderators": _("moderators only")}
_LANGUAGES = {
    settings.DEFAULT: _("the server's own"),
    **{code: language(code).name for code in LANGUAGES},
}


@app_commands.command(name="settings", description=_("See or change this server's settings"))
@app_commands.describe(
    high=_("The default range's highest number"),
    low=_("The default range's lowest number"),
    games=_("Who can see solo games"),
    races=_("Who can start a race"),
    language=_("The language of boards and results"),
    lucky=_("Your words for a win at the first try, or “default”"),
    good=_("Your words for a quick win, or “default”"),
    slow=_("Your words for a slow win, or “default”"),
    reset_leaderboard=_("Empty the leaderboard. I'll ask first"),
    daily=_("A channel in which I post each day's puzzle"),
    daily_off=_("Stop posting the daily puzzle"),
    strike=_("Take somebody off the leaderboards, or put them back. Their id works too"),
)
@app_commands.choices(
    games=options.choices(_GAMES),
    races=options.choices(_RACES),
    language=options.choices(_LANGUAGES),
)
@app_commands.default_permissions(discord.Permissions(manage_guild=True))
@options.servers_only
@dispatched
async def change_settings(
    call: InteractionCall,
    high: options.Text | None = None,
    low: options.Text | None = None,
    games: str | None = None,
    races: str | None = None,
    language: str | None = None,
    lucky: options.Text | None = None,
    good: options.Text | None = None,
    slow: options.Text | None = None,
    reset_leaderboard: bool = False,
    daily: app_commands.Transform[app_commands.AppCommandChannel, options.TextChannel]
    | None = None,
    daily_off: bool = False,
    strike: discord.User | None = None,
) -> Card:
    if daily and not daily_off:
        check_can_post_in(call, daily.id)
    verdicts = {Verdict.LUCKY: lucky, Verdict.GOOD: good, Verdict.SLOW: slow}
    change = settings.Change(
        low=read_optional(low),
        high=read_optional(high),
        private_games=None if games is None else games == "private",
        moderated_races=None if races is None else races == "moderators",
        language=language,
        verdicts={name: one_line(words) for name, words in verdicts.items() if words is not None},
        daily_channel_id=daily.id if daily else None,
        daily_off=daily_off,
        strike_id=strike.id if strike else None,
    )
    if any(name != "reset_leaderboard" for name, _value in call.interaction.namespace):
        current = await call.write(settings.change, change, call.server_language.code)
    else:
        current = await call.read(settings.overview)
    for race in current.stopped:
        call.bot.boards.refresh(race.id)
    say = call.say
    card = Card(
        say("Settings saved") if current.changed else say("Settings"),
        paragraphs(
            _strike(say, strike, current) if strike else None,
            _stopped(say, len(current.stopped)),
            _listed(say, current),
        ),
        colour=Colour.QUIET,
    )
    if reset_leaderboard:
        card.body = paragraphs(
            card.body, say("**Empty this server's leaderboard? That can't be undone.**")
        )
        reset = button(say("Reset leaderboard"), actions.ResetLeaderboard()).danger()
        card.buttons = [reset, button(say("Cancel"), actions.KeepLeaderboard())]
        card.colour = Colour.TROUBLE
    return card


def _strike(say: Language, who: discord.User, overview: Overview) -> str:
    if who.id in overview.struck:
        message = _("**{name}** is off the leaderboards. To undo that, use `strike` on them again.")
    else:
        message = _("**{name}** is back on the leaderboards.")
    return say(message, name=escaped(shown_name(who)))


def _stopped(say: Language, races: int) -> str | None:
    if not races:
        return None
    return say.plural(
        "I stopped {n} race that a member had started.",
        "I stopped {n} races that members had started.",
        races,
    )


def _struck(say: Language, people: list[int]) -> str:
    listed, rest = ", ".join(map(mention, people[:STRUCK_SHOWN])), len(people) - STRUCK_SHOWN
    if rest > 0:
        listed = say("{names} and {rest} more", names=listed, rest=rest)
    return say("Off the leaderboards: {names}", names=listed)


def _listed(say: Language, overview: Overview) -> str:
    current = overview.settings
    verdicts = (
        f"`{verdict}` {escaped_but_tags(current.verdicts.get(verdict) or say(VERDICTS[verdict]))}"
        for verdict in Verdict
    )
    choices = lines(
        say("Default range: **{span}**", span=span_text(say, current.span)),
        say("↳ Games on fewer than {size} numbers don't rank.", size=RANKED_SIZE)
        if current.span.size < RANKED_SIZE
        else None,
        say(
            "Solo games: **{who}**",
            who=say(_GAMES["private" if current.private_games else "public"]),
        ),
        say("↳ Games already open stay public until they end.") if current.private_games else None,
        say(
            "Starting races: **{who}**",
            who=say(_RACES["moderators" if current.moderated_races else "anyone"]),
        ),
        say(
            "Boards' language: **{name}**",
            name=language(current.language).name
            if current.language
            else say(_LANGUAGES[settings.DEFAULT]),
        ),
        say("Daily post: {channel}", channel=f"<#{current.daily_channel_id}>")
        if current.daily_channel_id
        else say("Daily post: **off**"),
        say("↳ Paused, as nobody has played lately. It goes on when somebody plays `/daily`.")
        if current.daily_channel_id and overview.daily_paused
        else None,
        _struck(say, overview.struck) if overview.struck else None,
    )
    return paragraphs(choices, lines(say("**Verdicts**"), *verdicts))


@on(actions.ResetLeaderboard)
async def confirm_reset(call: InteractionCall, _press: actions.ResetLeaderboard) -> Card:
    check_manager(call)
    await call.write(settings.reset_leaderboard)
    return notice(call.say("The leaderboard is empty again."), in_place=True)


@on(actions.KeepLeaderboard)
async def keep_leaderboard(call: InteractionCall, _press: actions.KeepLeaderboard) -> Card:
    current = await call.read(settings.overview)
    body = paragraphs(_listed(call.say, current), call.say("The leaderboard stays as it is."))
    return Card(call.say("Settings"), body, colour=Colour.QUIET, in_place=True)
