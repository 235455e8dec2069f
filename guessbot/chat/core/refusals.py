"""What a player is told when a request is refused, and what to do instead."""

from dataclasses import dataclass
from typing import Any

from guessbot.chat.core import actions
from guessbot.chat.core.buttons import button
from guessbot.chat.core.call import Call
from guessbot.chat.core.cards import Card, mention, notice, when
from guessbot.chat.core.invite import invite_link
from guessbot.engine.plays import Kind
from guessbot.engine.programs.tasks import ProgramRefusal
from guessbot.engine.refusals import Refusal
from guessbot.service import refusals
from guessbot.storage.records import DailyPost, Duel, Event, Giveaway, Race, Round
from guessbot.wording import refusals as game_refusals
from guessbot.wording.language import Language, _
from guessbot.wording.layout import escaped, lines, span_text
from guessbot.wording.programs.tasks import explain_refusal

PERMISSIONS = {
    "view_channel": _("View Channel"),
    "send_messages": _("Send Messages"),
    "send_messages_in_threads": _("Send Messages in Threads"),
    "embed_links": _("Embed Links"),
    "connect": _("Connect"),
    "attach_files": _("Attach Files"),
}


@dataclass
class MissingPermissions(Refusal):
    names: list[str]


@dataclass
class CannotPost(Refusal):
    """Discord turned the board down, though no permission seemed to be missing."""

    code: int | None  # Discord's own, unless the network failed.


class CannotChallengeHere(Refusal):
    """Discord would show the challenge to its sender alone."""


@dataclass
class CommandNotOffered(Refusal):
    """A button stands for a command that the server may not let them use here."""

    name: str


NO_ACCESS, NO_PERMISSION, ARCHIVED, LOCKED = 50001, 50013, 50083, 160005
_TRY_AGAIN = _("Discord wouldn't let me post here, so nothing was started. Please try again.")
_NOT_LET_IN = _(
    "I'm not allowed to post here, so nothing was started. In a private thread, mention me once "
    "to let me in. Elsewhere, ask an admin to check my permissions."
)
_SHUT = _("This thread is locked or closed, so nothing was started. Open it, or use a channel.")
_WHY_NOT_POSTED: dict[int | None, str] = {
    NO_ACCESS: _NOT_LET_IN,
    NO_PERMISSION: _NOT_LET_IN,
    ARCHIVED: _SHUT,
    LOCKED: _SHUT,
}

_PLAIN: dict[type[Refusal], str] = {
    refusals.NoGame: _("You have no game here. Start one with `/guess` or `/think`."),
    refusals.Erased: _("What that belonged to is no longer stored. `/help` shows what you can do."),
    refusals.NotYours: _("That's someone else's game. Start your own with `/guess` or `/think`."),
    refusals.ReviewLocked: _("Reviews unlock when you have finished."),
    refusals.NotInstalled: _(
        "That needs me to be a member of this server: ask an admin to add me. "
        "Solo games such as `/guess` work anywhere."
    ),
    refusals.NeedsManageMessages: _("You need Manage Messages for that."),
    refusals.NeedsManageServer: _("Only a member with Manage Server can do that."),
    refusals.NoRound: _("This channel has no such class round. `/class start` begins one."),
    refusals.NotJoined: _("You didn't join that round."),
    refusals.TwistNeedsGuessing: _("A twist goes only with `activity:guess` or `guesser`."),
    refusals.OneProgram: _("Each student hands in one program, so leave out `games`."),
    refusals.NoPrograms: _("Whoever hosts me has switched programs off."),
    refusals.FileNotFetched: _("I couldn't fetch that file from Discord. Please send it again."),
    refusals.Finished: _("You have finished this round."),
    refusals.NothingIsOn: _("No race or lesson is on here any more."),
    refusals.CannotQuitRace: _(
        "You're in the race, which needs no giving up. `/play` opens a game of your own."
    ),
    refusals.Removed: _("The teacher has taken you out of this round."),
    refusals.ClosedToNewcomers: _(
        "This round was reopened for those who are in it. Ask your teacher to let you in."
    ),
    refusals.TooFarAhead: _("A round can have at most 7 days left."),
    refusals.NoRace: _("There is no race in this channel. `/race start` begins one."),
    refusals.RacesAreModerated: _("In this server, starting a race needs Manage Messages."),
    refusals.RaceExtrasAreModerated: _(
        "A prize, repeats or more than 60 minutes need Manage Messages."
    ),
    refusals.CooldownIsModerated: _("A cooldown of more than a minute needs Manage Messages."),
    refusals.EndlessIsModerated: _("An endless race needs Manage Messages."),
    refusals.NoGiveaway: _("There is no giveaway in this channel. `/giveaway start` begins one."),
    refusals.NoPrize: _("Say what the prize is."),
    refusals.NotDecided: _("The proof comes with the result."),
    refusals.NoOpponent: _("Pick another person as your opponent."),
    refusals.NotYourDuel: _("That button isn't for you. `/duel` challenges a friend."),
    refusals.ChallengeUnanswered: _("Your last challenge has no answer yet. One at a time!"),
    refusals.AlreadyDuelling: _("You two have a duel or a challenge open. Finish that one first."),
    CannotChallengeHere: _(
        "Your opponent wouldn't see a challenge here. Try your DM with them, or another channel."
    ),
    refusals.AnotherGame: _("You have started another game here since, so that one stays over."),
    refusals.SharedAlready: _("You have shared this puzzle already."),
    refusals.StatsAreYourOwn: _("Here I can show only your own stats. Leave out `player`."),
}


def refused(call: Call, refusal: Refusal) -> Card:
    text, application = explain(call.say, refusal), call.bot.application
    if isinstance(refusal, refusals.NotInstalled) and application:
        return notice(lines(text, f"<{invite_link(application.id, call.bot.config)}>"))
    if isinstance(refusal, refusals.OnlyInLastRange):
        span = refusal.last_span
        start = actions.Start(call.actor.id, Kind.GUESS, span.low, span.high)
        label = call.say("Play {span}", span=span_text(call.say, span))
        return notice(text, button(label, start).primary())
    if isinstance(refusal, refusals.ChallengeUnanswered):
        return notice(text, button(call.say("Take it back"), actions.Decline(refusal.duel_id)))
    return notice(text)


def explain(say: Language, refusal: Refusal) -> str:
    if message := _PLAIN.get(type(refusal)):
        return say(message)
    match refusal:
        case refusals.Refused(message=message, fields=fields):
            return say(message, **{name: _shown(name, value) for name, value in fields.items()})
        case refusals.WrongGame(kind):
            return _what_to_do(say, kind)
        case refusals.OnlyInLastRange(out_of_range):
            return explain(say, out_of_range)
        case refusals.PuzzleUsedUp(next_at):
            return say(
                "You have had your attempt at today's puzzle. The next one comes {when}.",
                when=when(next_at),
            )
        case refusals.LevelLocked(highest):
            return say(
                "That level is still locked. Win level {nth} with two stars first.", nth=highest
            )
        case refusals.OutOfLimits(option, least, most):
            return say(
                "`{option}` must be from {least} to {most}.", option=option, least=least, most=most
            )
        case refusals.TooLong(None, most):
            return say("That is too long. I read {most} characters at most.", most=most)
        case refusals.BetweenRaces(next_at):
            return say("That race is over. The next starts {when}.", when=when(next_at))
        case refusals.TooLong(str(option), most):
            return say("`{option}` can have at most {most} characters.", option=option, most=most)
        case refusals.ChannelBusy(event):
            return _busy(say, event)
        case refusals.OneRaceEach(race):
            return say("One race at a time! Yours is still on: {link}", link=link(race))
        case refusals.EventOver(event):
            return _over(say, event)
        case refusals.TooMuchHomework(limit):
            return say(
                "A channel takes {limit} open homeworks at most. `/class end` ends one.",
                limit=limit,
            )
        case refusals.StudentHasFinished(student_id, nth):
            return say(
                "{student} has finished this round. For a fresh start, first run "
                "`/class remove round:{nth} student:`.",
                student=mention(student_id),
                nth=str(nth),
            )
        case refusals.RoundFull(limit):
            return say("This round is full: it takes {limit} students.", limit=limit)
        case refusals.NumberTaken(number):
            return say(
                "{number} was already tried, so it costs you nothing. Pick another.", number=number
            )
        case refusals.NeedsRole(role_id):
            role = f"<@&{role_id}>"
            return say("Only {role} can enter.", role=role)
        case refusals.ChallengeTooSoon(until):
            return say("You can challenge them again {when}.", when=when(until))
        case refusals.NoGuessesLeft(numbers):
            listed = " · ".join(map(say.number, numbers[-10:]))
            return say("You have no guesses left. You're in with **{numbers}**.", numbers=listed)
        case refusals.TooSoon(seconds, until) if seconds > 90:
            return say("Too soon! You can guess again {when}.", when=when(until))
        case refusals.TooSoon(seconds):
            return say.plural(
                "Wait {n} second before your next guess.",
                "Wait {n} seconds before your next guess.",
                seconds,
            )
        case ProgramRefusal():
            return explain_refusal(say, refusal)
        case CommandNotOffered(name):
            return say("That button works only where you can use `/{command}`.", command=name)
        case CannotPost(code):
            return say(_WHY_NOT_POSTED.get(code, _TRY_AGAIN))
        case MissingPermissions(names):
            missing = ", ".join(say(PERMISSIONS[name]) for name in names)
            return say("I can't do that until an admin gives me: **{missing}**.", missing=missing)
        case _:
            return game_refusals.explain(say, refusal)


def _shown(name: str, value: Any) -> str | int:
    return when(value) if name == "when" else value


def _what_to_do(say: Language, kind: Kind) -> str:
    match kind:
        case Kind.GUESS | Kind.SNEAKY:
            return say(
                "You're guessing my number. Send a guess with `/guess`, or stop with `/quit`."
            )
        case Kind.THINK | Kind.LIES:
            return say(
                "I'm guessing your number. Reply h (higher), l (lower) or c (correct) with "
                "`/answer`, or stop with `/quit`."
            )
        case Kind.PRACTICE:
            return say(
                "You're tracing a search. Press **Fill in row** on its card, or stop with `/quit`."
            )
        case Kind.QUIZ:
            return say("You're in a quiz. Use the buttons on its card, or stop with `/quit`.")


def link(event: Event) -> str:
    """To the board, or to its channel while there is none."""
    channel = f"https://discord.com/channels/{event.guild_id}/{event.channel_id}"
    return f"{channel}/{event.posting.board_id}" if event.posting.board_id else channel


def _busy(say: Language, event: Event) -> str:
    match event:
        case Race(endless=True):
            return say(
                "This channel has an endless race, until `/race stop`: {link}", link=link(event)
            )
        case Giveaway() if event.over or event.held:
            return say(
                "This channel's giveaway is still to be drawn, with `/giveaway end`: {link}",
                link=link(event),
            )
        case Giveaway():
            message = _(
                "This channel already has a giveaway, which ends {when} or with "
                "`/giveaway end`: {link}"
            )
        case Race():
            message = _(
                "This channel already has a race, which ends {when} or with `/race stop`: {link}"
            )
        case Round() | Duel() | DailyPost():
            message = _(
                "This channel already has a class round, which ends {when} or with "
                "`/class end`: {link}"
            )
    return say(message, when=when(event.deadline), link=link(event))


def _over(say: Language, event: Event) -> str:
    match event:
        case Duel() | DailyPost():
            return say("That game is over.")
        case Giveaway():
            return say("The giveaway is over.")
        case Round():
            return say("The class round is over.")
        case Race(winner_name=str(name), endless=False):
            return say("The race is over: {name} was first.", name=escaped(name))
        case Race():
            return say("The race is over.")
