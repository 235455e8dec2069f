"""Every button and form, and what its id holds.

Posted buttons live for ever. A name or a field never changes, and a field can only be added at the
end, with a default.
"""

from guessbot.chat.core.buttons import Action
from guessbot.engine.bugs import Symptom
from guessbot.engine.plays import Activity, Kind
from guessbot.engine.programs.tasks import Task
from guessbot.engine.span import Hint
from guessbot.engine.twists import TwistKind
from guessbot.wording.lessons import Topic


class Cancel(Action, name="cancel"): ...


# A game
class OnGame(Action, name=""):
    game: int
    version: int  # It tells a card that is out of date.


class OpenGuess(Action, name="guess"):
    owner: int
    game: int
    version: int
    low: int
    high: int


class Guess(OnGame, name="guessed"): ...


class Pick(OnGame, name="pick"):
    number: int


class AskToGiveUp(OnGame, name="forfeit"): ...


class GiveUp(OnGame, name="quit"): ...


class Answer(OnGame, name="answer"):
    hint: Hint


class Undo(OnGame, name="undo"): ...


class OpenRow(OnGame, name="row"):
    """It carries what its form repeats: the row before, or at first the whole range."""

    secret: int
    low: int
    high: int
    answer: Hint | None


class WriteRow(OnGame, name="wrote"): ...


class MendRow(OnGame, name="mend"):
    """It carries the boxes that could be read."""

    low: int | None
    high: int | None
    mid: int | None
    answer: Hint | None


class OpenReply(OnGame, name="ask"): ...


class TypeReply(OnGame, name="replied"): ...


class Choose(OnGame, name="choose"):
    choice: int


class Start(Action, name="start"):
    """Whoever presses it gets a game of their own. Without a range, it has the server's."""

    owner: int  # For whom it was made.
    kind: Kind
    low: int | None = None
    high: int | None = None
    twist: TwistKind = TwistKind.PLAIN


class MoreHelp(Action, name="more"): ...


class GoOn(Action, name="show"):
    game: int


class StartOver(OnGame, name="over"):
    kind: Kind
    low: int
    high: int
    secret: int | None
    twist: TwistKind = TwistKind.PLAIN
    level: int | None = None


class Review(Action, name="review"):
    game: int


class ReviewPage(Action, name="page"):
    game: int
    start: int


class Switch(Action, name="switch"): ...


class Level(Action, name="level"):
    nth: int | None = None  # None for the next one of whoever presses it.


class Daily(Action, name="daily"): ...


class Tip(Action, name="tip"):
    day: int


class Share(Action, name="share"):
    game: int


# Learning


class WatchStep(Action, name="step"):
    owner: int
    low: int
    high: int
    secret: int
    step: int


class Lesson(Action, name="learn"):
    owner: int
    topic: Topic


class TestMe(Action, name="test"): ...


# Programs


class WriteProgram(Action, name="write"):
    task: Task
    low: int | None = None
    high: int | None = None
    twist: TwistKind = TwistKind.PLAIN
    round: int | None = None


class SendProgram(Action, name="program"):
    task: Task
    low: int | None
    high: int | None
    twist: TwistKind
    round: int | None


class EditProgram(Action, name="edit"):
    program: int
    round: int | None


class JudgeAgain(Action, name="run"):
    """A stored program: as another task, or for a round."""

    program: int
    task: Task
    swapped: bool  # Posted ones have it, but the judge finds a program's words by itself.
    round: int | None


class ProgramHint(Action, name="hint"):
    symptom: Symptom


class ShareProgram(Action, name="offer"):
    program: int


class RunProgram(Action, name="try"):
    program: int
    again: bool = False
    as_teacher: bool = False


class OpenLine(Action, name="type"):
    seed: int
    inside: bool  # Its card shows the variables.


class SendLine(Action, name="typed"):
    seed: int
    inside: bool
    nth: int


class ShowRun(Action, name="screen"):
    seed: int
    inside: bool


# Classes


class Join(Action, name="join"):
    round: int


class MyResult(Action, name="result"):
    round: int
    game: int = 1


class Report(Action, name="report"):
    round: int


class Visit(Action, name="visit"):
    round: int
    student: int | None = None  # None for the first who needs help.


class OpenMark(Action, name="mark"):
    round: int
    student: int


class SetMark(Action, name="marked"):
    round: int
    student: int


class EndRound(Action, name="end"):
    round: int


class RemoveStudent(Action, name="remove"):
    round: int
    student: int


class RoundOverRace(Action, name="class"):
    race: int
    activity: Activity
    low: int
    high: int
    games: int
    seconds: int
    anonymous: bool
    twist: TwistKind = TwistKind.PLAIN


class ExtendRound(Action, name="extend"):
    round: int
    seconds: int | None
    student: int | None


# Races and giveaways


class StartRace(Action, name="again"):
    like: int | None = None  # An earlier race.


class OpenRaceGuess(Action, name="race"):
    race: int
    low: int
    high: int


class RaceGuess(Action, name="raced"):
    race: int


class EventProof(Action, name="drawn"):
    event: int


class OpenEntry(Action, name="enter"):
    giveaway: int
    low: int
    high: int


class Enter(Action, name="entered"):
    giveaway: int


class NextWinner(Action, name="redraw"):
    giveaway: int
    draw: int = 0  # Posted ones have it, but each asks about the latest draw.


class PassPrize(Action, name="pass"):
    giveaway: int
    winner: int | None
    successor: int


# Duels


class Challenge(Action, name="challenge"):
    opponent: int
    low: int
    high: int


class OpenAccept(Action, name="accept"):
    duel: int
    opponent: int
    low: int
    high: int


class Accept(Action, name="accepted"):
    duel: int


class Decline(Action, name="decline"):
    duel: int


class PlayDuel(Action, name="duel"):
    duel: int
    says_it_is_on: bool = False  # Its card does, and so has to catch up once it is not.


class DuelResult(Action, name="bout"):
    duel: int


class Rematch(Action, name="rematch"):
    first: int
    second: int
    low: int
    high: int


# Settings and privacy


class ResetLeaderboard(Action, name="reset"): ...


class KeepLeaderboard(Action, name="keep"): ...


class Export(Action, name="export"): ...


class AskToDelete(Action, name="delete"): ...


class Delete(Action, name="deleted"): ...
