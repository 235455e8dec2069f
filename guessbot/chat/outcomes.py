"""The card for whichever game a move reached."""

import re

import discord

from guessbot.chat.classes import student_cards
from guessbot.chat.core.call import Call, InteractionCall
from guessbot.chat.core.cards import Card, overwrites
from guessbot.chat.daily import cards as daily_cards
from guessbot.chat.duels import cards as duel_cards
from guessbot.chat.games import cards as game_cards
from guessbot.chat.races import cards as race_cards
from guessbot.chat.solo import levels
from guessbot.service.classes.students import Desk, MayPlay
from guessbot.service.contests.duels import Bout
from guessbot.service.contests.races import Shot
from guessbot.service.games.playing import AskToGiveUp, Moved
from guessbot.service.games.routing import ClassOver, Invitation
from guessbot.service.solo import Turn
from guessbot.storage.records import Mode
from guessbot.wording.language import Language
from guessbot.wording.layout import lines

Outcome = Moved | Shot | Invitation | MayPlay | ClassOver | AskToGiveUp


def show(call: Call, outcome: Outcome, *, in_place: bool = True) -> Card:
    card = _card(call, outcome)
    card.in_place &= in_place
    source = call.interaction.message if isinstance(call, InteractionCall) else None
    if source and overwrites(card, source):
        card.footer = lines(*_seals_on(call.say, source), card.footer)
    return card


def _card(call: Call, outcome: Outcome) -> Card:
    say = call.say
    match outcome:
        case Turn():
            return game_cards.turn_card(call, outcome, _frame(call, outcome))
        case Desk():
            return student_cards.desk_card(say, outcome)
        case Shot():
            if outcome.race.over:
                call.bot.boards.refresh(outcome.race.id)
            return race_cards.shot(say, call.actor.name, outcome)
        case Bout():
            return duel_cards.public(outcome)
        case Invitation(round):
            return student_cards.invitation(say, round)
        case MayPlay():
            return student_cards.may_play(say, outcome)
        case ClassOver():
            return student_cards.class_over(say, outcome)
        case AskToGiveUp(game):
            return game_cards.give_up_question(say, game, _frame(call, Turn(game)).heading)


def _frame(call: Call, turn: Turn) -> game_cards.Frame:
    match turn.game.mode:
        case Mode.SOLO | Mode.CLASS:
            return game_cards.frame(call, turn.game)
        case Mode.LEVEL:
            return levels.frame(call.say, turn)
        case Mode.DUEL:
            return duel_cards.frame(call.say, turn.game)
        case Mode.DAILY:
            return daily_cards.frame(call.say, turn, call.actor.now)


def _seals_on(say: Language, source: discord.Message) -> list[str]:
    """They stay through every edit, as a seal that can vanish proves nothing."""
    footer = (
        source.embeds[0].footer.text if source.embeds else source.content.rpartition("\n-# ")[2]
    )
    seals = re.findall(r"\b[0-9a-f]{32}\b", footer or "")
    return [say("Seal {seal}", seal=seal) for seal in seals]
