"""A student's buttons and private cards in a class round."""

from collections.abc import Iterator

from guessbot.chat.core import actions
from guessbot.chat.core.buttons import Button, button
from guessbot.chat.core.call import Call
from guessbot.chat.core.cards import Card, Colour, notice, when
from guessbot.chat.core.dispatch import on
from guessbot.chat.core.refusals import explain
from guessbot.chat.games import cards as game_cards
from guessbot.chat.games import controls
from guessbot.chat.games.rounds import mark_and_note, round_name, teacher_sees, write_button
from guessbot.chat.games.showing import play
from guessbot.engine.grading import Grade, grade
from guessbot.engine.plays import Activity, Kind
from guessbot.engine.quiz import Quiz
from guessbot.service.classes import results, students
from guessbot.service.classes.results import OwnResult
from guessbot.service.classes.students import Assigned, MayPlay, RoundTurn
from guessbot.service.games.routing import NotPlaying
from guessbot.storage.records import Game, Round
from guessbot.wording import quiz, twists
from guessbot.wording.language import Language, whole_percent
from guessbot.wording.layout import lines, paragraphs, span_text
from guessbot.wording.programs import findings
from guessbot.wording.programs.tasks import describe_task, task_name

MOST_BUTTONS = 4


def join_button(say: Language, round: Round) -> Button:
    return button(say("Join"), actions.Join(round.id)).primary()


def invitation(say: Language, round: Round) -> str:
    return say("Press Join to see the task") if round.activity.task else say("Press Join to play")


def assigned(say: Language, at: Assigned) -> Card:
    round, best, asked = at.round, at.best, at.round.assignment
    assert asked
    so_far = None
    if best and best.findings:
        so_far = say("Your best so far: {findings}", findings=findings.summary(say, best.findings))
    how = say("Press **Write**, or send a file with `/code`. Your best program counts.")
    return Card(
        task_name(say, asked.task),
        paragraphs(describe_task(say, asked), how, so_far),
        [write_button(say, round)],
        round_name(say, round),
    )


def may_play(say: Language, leave: MayPlay) -> Card:
    text = f"{_still_open(say, leave)} {teacher_sees(say, leave.round)}"
    return notice(text, join_button(say, leave.round))


def _still_open(say: Language, leave: MayPlay) -> str:
    return say("You can still play this round. Your time ends {when}.", when=when(leave.until))


def not_playing(say: Language, player_id: int, reached: NotPlaying) -> Card:
    round = reached.round
    buttons = [controls.start_button(say("Play my own game"), player_id, Kind.GUESS)]
    if reached.why_not:
        title, body = explain(say, reached.why_not), None
    elif reached.joined:
        title, body = say("In this round you write a program"), None
        buttons.insert(0, write_button(say, round))
    else:
        title, body = invitation(say, round), teacher_sees(say, round)
        buttons.insert(0, join_button(say, round))
    unplayed = say("That guess wasn't played.") if reached.guessed else None
    return Card(title, lines(unplayed, body), buttons, round_heading(say, round))


def turn_card(say: Language, turn: RoundTurn) -> Card:
    round, game, ended = turn.round, turn.games[-1], turn.just_ended
    title, body = game_cards.describe(say, ended or game, turn.verdicts, reviewable=turn.finished)
    if turn.finished:
        done = say("**You have finished.**")
        if not round.over:
            done += " " + say("Results come {when}.", when=when(round.deadline))
        assert turn.who
        earned = grade_line(say, round, grade(g.play for g in turn.games))
        summary = lines(done, mark_and_note(say, turn.who, earned))
        body, buttons = paragraphs(body, summary), _reviews(say, turn.games)
        if len(buttons) > MOST_BUTTONS:  # It has them all.
            buttons = [button(say("My result"), actions.MyResult(round.id))]
    else:
        buttons = controls.move_buttons(say, game)
        if ended:
            next_game = say(
                "**Next: game {nth} of {games}**", nth=len(turn.games), games=round.games
            )
            body = paragraphs(body, lines(next_game, game_cards.describe(say, game, {}).body))
    nth = say("game {nth} of {games}", nth=(ended or game).nth or 0, games=round.games)
    return Card(
        title,
        paragraphs(game_cards.no_move(say, turn.why), body),
        buttons,
        heading=f"{round_name(say, round)} · {nth}" if round.games > 1 else round_name(say, round),
        colour=game_cards.colour(ended or game),
        in_place=True,
    )


def own_result(say: Language, own: OwnResult, nth: int) -> Card:
    """A quiz's questions fill the card, so `nth` says which quiz."""
    round, student, class_size, more = own
    if student.place:
        title = say("Place {place} of {students}", place=student.place, students=class_size)
    else:
        title = say("My result")
    body, buttons = grade_line(say, round, student.grade), _reviews(say, student.games)
    if student.mark is None:
        body = say("You have no mark for this round.")
    body = mark_and_note(say, student.who, body)
    if more:
        body = lines(body, _still_open(say, more))
        buttons.append(write_button(say, round) if round.activity.task else join_button(say, round))
    if student.place and student.worked_after(round):
        body = lines(body, say("Your place is from before your extra time."))
    program = student.latest if student.is_up_to_the_teacher else student.program
    if program and (found := program.findings):
        body = paragraphs(body, f"**{findings.headline(say, found)}**", findings.body(say, found))
    for game in student.games:
        if isinstance(game.play, Quiz) and game.nth == nth:
            body = paragraphs(body, *answered(say, game.play))
        elif isinstance(game.play, Quiz) and game.nth:
            label = say("Quiz {nth}", nth=game.nth)
            buttons.append(button(label, actions.MyResult(round.id, game.nth)))
    return Card(title, body, buttons, round_heading(say, round), colour=Colour.WON)


def answered(say: Language, played: Quiz) -> Iterator[str]:
    """Not the others, as the round may be reopened."""
    for question, reply in zip(played.questions, played.moves, strict=False):
        given = (
            quiz.choice_label(say, question, question.choices[reply]) if question.choices else reply
        )
        verdict = "✅" if reply == question.answer else f"❌ {given}."
        yield lines(quiz.asking(say, question), f"{verdict} {quiz.working(say, question)}")


def grade_line(say: Language, round: Round, own: Grade) -> str:
    parts = [say("Mark **{mark}** of 100", mark=whole_percent(own.mark(round.games)))]
    if round.games > 1:
        done = say("{completed} of {games} completed", completed=own.completed, games=round.games)
        parts.append(done)
    if round.activity is Activity.PRACTICE:
        parts.append(
            say("{right} of {rows} rows right first time", right=own.right, rows=own.out_of)
        )
    return " · ".join(parts)


def round_sort(say: Language, round: Round) -> str:
    """Rounds of one sort can be compared."""
    match round.activity:
        case Activity.GUESS:
            return twists.name(say, round.twist) or say("guessing")
        case Activity.PRACTICE:
            return say("practice")
        case Activity.QUIZ:
            return say("quiz")
        case Activity.GUESSER:
            return " ".join(filter(None, [say("guesser"), twists.name(say, round.twist)]))
        case Activity.GAME:
            return say("game program")


def round_heading(say: Language, round: Round, *, numbered: bool = True) -> str:
    name = round_name(say, round, numbered=numbered)
    span = None if round.activity is Activity.QUIZ else span_text(say, round.span)
    return " · ".join(filter(None, [name, round_sort(say, round), span]))


def _reviews(say: Language, games: list[Game]) -> list[Button]:
    return [each for game in games for each in controls.look_back(say, game, numbered=True)]


@on(actions.Join)
async def join(call: Call, press: actions.Join) -> Card:
    return await play(call, students.join, press.round)


@on(actions.MyResult)
async def my_result(call: Call, press: actions.MyResult) -> Card:
    own = await call.read(results.own_result, press.round)
    if isinstance(own, MayPlay):
        return may_play(call.say, own)
    return own_result(call.say, own, press.game)
