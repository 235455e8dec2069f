"""The teacher's private report: who needs help now, and spreadsheets for later."""

from guessbot.chat.classes import round_cards, spreadsheets
from guessbot.chat.classes.student_cards import round_heading
from guessbot.chat.core import archives
from guessbot.chat.core.cards import Card, Colour, when
from guessbot.chat.core.refusals import MissingPermissions, explain
from guessbot.engine.grading import grade
from guessbot.service.results import Results, Student
from guessbot.storage.records import Round
from guessbot.wording.language import Language
from guessbot.wording.layout import lines, names, paragraphs

NAMES_ROOM = 520
STUCK_SECONDS = 120
STUCK_MISTAKES = 3


def report(say: Language, results: Results, now: float, file_limit: int | None) -> list[Card]:
    """One card, unless its files need more. No file limit means that files are not allowed."""
    round, students = results.round, results.students
    unfinished = [s for s in students if not s.who.finished]
    if round.over:
        state = say("The round ended {when}.", when=when(round.ended_at or now))
        groups = {say("Did not finish"): unfinished}
    else:
        state = say("Ends {when}.", when=when(round.deadline))
        stuck = {s.who.player_id for s in unfinished if _is_stuck(s, round, now)}
        groups = {
            say("Stuck"): [s for s in unfinished if s.who.player_id in stuck],
            say("Playing"): [s for s in unfinished if s.who.player_id not in stuck],
        }
    groups[say("Finished")] = [s for s in students if s.who.finished]
    listed = [
        lines(f"**{label} ({len(group)})**", names(say, [s.who.name for s in group], NAMES_ROOM))
        for label, group in groups.items()
        if group
    ]
    body = paragraphs(state, *listed or [say("Nobody has joined.")])
    card = Card(
        say("Teacher's report"), body, heading=round_heading(say, round), colour=Colour.QUIET
    )
    if not round.over:
        card.buttons = [round_cards.end_button(say, round)]
        card.footer = say("Stuck means silent for a while, or wrong again and again in one game.")
    if file_limit is None:
        card.body = paragraphs(body, explain(say, MissingPermissions(["attach_files"])))
        return [card]
    first, *rest = archives.packed(spreadsheets.sheets(say, results), file_limit)
    card.files = first
    return [
        card,
        *(Card("", say("The report goes on in this file."), files=files) for files in rest),
    ]


def _is_stuck(student: Student, round: Round, now: float) -> bool:
    game = student.games[-1]
    current = grade([game.play])
    mistakes = current.ruled_out + current.slips.total()
    patience = max(STUCK_SECONDS, (round.deadline - round.starts_at) / 10)  # Homework has pauses.
    return now - game.touched_at >= patience or mistakes >= STUCK_MISTAKES
