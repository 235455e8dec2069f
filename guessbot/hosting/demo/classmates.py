"""Scripted classmates, who take part in whatever is open in the channel.

They read from the database what their cards say, and never a secret that they have to find. Every
move goes through the bot, by its buttons, forms and commands.
"""

from random import Random
from typing import NamedTuple

import simcord

from guessbot.chat.core import actions
from guessbot.chat.core.buttons import Action
from guessbot.chat.games.controls import move_buttons
from guessbot.engine.guessing import Guessing
from guessbot.engine.practice import Practice
from guessbot.engine.quiz import Quiz
from guessbot.engine.search import Row, trace
from guessbot.engine.skill import best_now
from guessbot.engine.span import Span
from guessbot.hosting.demo.programs import handed_in
from guessbot.hosting.demo.stage import Stage
from guessbot.storage import events, games
from guessbot.storage.records import Duel, Event, Game, Giveaway, Race, Round
from guessbot.wording.language import ENGLISH

CARE = (1, 0.85, 0.65, 0.45, 0.25)  # How often each of them makes the best move.
# Seconds between moves, whoever makes them. In a round, that is five each.
PAUSES: dict[type[Event], float] = {Round: 1, Race: 8, Giveaway: 3, Duel: 3}


class Classmate(NamedTuple):
    member: simcord.MemberActor
    care: float


class Classmates:
    def __init__(self, stage: Stage, seed: int | None = None) -> None:
        self._stage = stage
        self._dice = Random(seed)
        self._all = list(map(Classmate, stage.classmates, CARE))
        self._moved_at: dict[int, float] = {}
        self._entered: set[tuple[Action, int]] = set()  # Once each, so that a refusal is final.

    async def play(self) -> None:
        """Make one move in each event whose pause is over."""
        stage, now = self._stage, self._stage.env.now().timestamp()
        for event in await stage.database.read(lambda db: events.open_in(db, stage.channel.id)):
            if now < self._moved_at.get(event.id, event.starts_at) + PAUSES[type(event)]:
                continue
            self._moved_at[event.id] = now
            for mate in self._dice.sample(self._all, len(self._all)):
                if event.open_at(now) and await self._take_part(mate, event):
                    break

    async def _take_part(self, mate: Classmate, event: Event) -> bool:
        """False if they have nothing to do there."""
        member, span = mate.member, event.span
        own = await self._stage.database.read(lambda db: games.of_entrant(db, event.id, member.id))
        match event:
            case _ if own:
                return not own[-1].over and await self._move(mate, own[-1])
            case Round():
                return await self._enter(mate, actions.Join(event.id)) or await self._write(
                    mate, event
                )
            case Giveaway():
                entry = actions.OpenEntry(event.id, span.low, span.high)
                return await self._enter(mate, entry, number=self._any(span))
            case Duel() if event.opponent_id == member.id:
                accept = actions.OpenAccept(event.id, member.id, span.low, span.high)
                return await self._enter(mate, accept, secret=self._any(span))
            case Race(left=left):
                number = left.mid if event.hints and self._is_careful(mate) else self._any(left)
                await member.slash(self._stage.channel, "guess", number=str(number))
                return True
            case _:
                return False

    async def _enter(self, mate: Classmate, action: Action, **boxes: object) -> bool:
        entry = action, mate.member.id
        if entry in self._entered or not await self._press(mate, action.custom_id, **boxes):
            return False
        self._entered.add(entry)
        return True

    async def _write(self, mate: Classmate, round: Round) -> bool:
        if not (asked := round.assignment):
            return False
        write = actions.WriteProgram(
            asked.task, round.span.low, round.span.high, round.twist, round.id
        )
        return await self._enter(mate, write, program=handed_in(asked, self._all.index(mate)))

    async def _move(self, mate: Classmate, game: Game) -> bool:
        buttons, careful = move_buttons(ENGLISH, game), self._is_careful(mate)
        first = buttons[0].custom_id
        match game.play:
            case Guessing() as play:
                number = best_now(play).mid if careful else self._any(play.left)
                return await self._press(mate, first, number=number)
            case Practice() as play:
                return await self._press(mate, first, **self._row(play, careful)._asdict())
            case Quiz(question=question):
                reply = question.answer + (0 if careful else self._dice.choice((-1, 1)))
                if question.choices:
                    return await self._press(mate, buttons[reply % len(question.choices)].custom_id)
                return await self._press(mate, first, number=reply)
            case _:
                return False

    def _row(self, play: Practice, careful: bool) -> Row:
        right = trace(play.span, play.secret)[len(play.rows)]
        if careful or (play.moves and play.moves[-1].slip):  # They learn from being told.
            return right
        slips = [right._replace(mid=right.mid + 1), right._replace(answer=right.answer.opposite)]
        if play.rows:
            kept = play.rows[-1].mid
            slips.append(right._replace(low=min(right.low, kept), high=max(right.high, kept)))
        return self._dice.choice(slips)

    async def _press(self, mate: Classmate, custom_id: str, **boxes: object) -> bool:
        """Press a button and fill in its form. False if no message of theirs has it yet."""
        env, member = self._stage.env, mate.member
        for message in reversed(env.backend.messages.get(self._stage.channel.id, {}).values()):
            ids = (each["custom_id"] for row in message.components for each in row["components"])
            if message.visible_to(member.id) and custom_id in ids:
                shown = await member.click(
                    simcord.ResponseMessage(env, message), custom_id=custom_id
                )
                if shown.modal:
                    await member.submit_modal(shown, {name: str(v) for name, v in boxes.items()})
                return True
        return False

    def _is_careful(self, mate: Classmate) -> bool:
        return self._dice.random() < mate.care

    def _any(self, span: Span) -> int:
        return self._dice.randint(span.low, span.high)
