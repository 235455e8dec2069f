"""The teacher's private report: who needs help now, and spreadsheets for later."""

from collections.abc import Iterator

from guessbot.chat.classes import handed_in, round_cards, spreadsheets
from guessbot.chat.classes.student_cards import round_heading
from guessbot.chat.core import actions, archives
from guessbot.chat.core.buttons import button
from guessbot.chat.core.call import InteractionCall
from guessbot.chat.core.cards import Card, Colour, mention
from guessbot.chat.core.permissions import missing_permissions
from guessbot.chat.core.refusals import explain
from guessbot.service.classes.results import Progress, Report, Results
from guessbot.storage.records import Entrant
from guessbot.wording.language import Language
from guessbot.wording.layout import escaped, lines, paragraphs, told_apart

EMBED_ROOM, MESSAGE_ROOM = 3800, 1600  # Discord's limits, less the words around the names.


def report(call: InteractionCall, found: Report) -> list[Card]:
    """One card, unless its names or its files need more."""
    say, round, now = call.say, found.results.round, call.actor.now
    state = round_cards.ending(say, round)
    if round.activity.task:
        state = lines(
            handed_in.count(say, found.results), state, handed_in.alike(say, found.results)
        )
    groups = _groups(say, found, now)
    page, *pages = _pages(groups, (EMBED_ROOM if call.can_embed else MESSAGE_ROOM) - len(state))
    title, heading = say("Teacher's report"), round_heading(say, round)
    body = paragraphs(state, None if found.results.students else say("Nobody has joined."), page)
    card = Card(title, body, heading=heading, colour=Colour.QUIET)
    more = [Card(title, each, heading=heading, colour=Colour.QUIET) for each in pages]
    if found.results.students:
        card.buttons = [button(say("See each student"), actions.Visit(round.id)).primary()]
    if not round.over:
        card.buttons = [*card.buttons, round_cards.end_button(say, round)]
    if not call.can_attach:
        card.body = paragraphs(body, explain(say, missing_permissions(say, ["attach_files"])))
        return [card, *more]
    sheets = spreadsheets.sheets(say, call.interaction.locale.value, found.results)
    card.files, *rest = archives.packed("report", sheets, call.filesize_limit)
    if programs := handed_in.files(say, found.results):
        first, *others = archives.packed("programs", programs, call.filesize_limit, zipped=True)
        card.files, rest = [*card.files, *first], rest + others
    goes_on = say("The report goes on in this file.")
    return [card, *more, *(Card("", goes_on, files=files) for files in rest)]


def _groups(say: Language, found: Report, now: float) -> dict[str, list[Entrant]]:
    results = found.results
    is_programs = results.round.activity.task
    joined = handed_in.groups(say, results) if is_programs else _players(say, results, now)
    return joined | {
        say("Played before, but not joined"): found.absent,
        say("Given more time"): found.with_time,
        say("Removed"): found.removed,
    }


def _players(say: Language, results: Results, now: float) -> dict[str, list[Entrant]]:
    round, students = results.round, results.students
    unfinished = [s for s in students if not s.who.finished]
    if round.over:
        groups = {say("Did not finish"): [s.who for s in unfinished]}
    else:
        stuck = [s.who for s in unfinished if s.needs_help(round, now)]
        playing = [s.who for s in unfinished if s.who not in stuck]
        groups = {say("Stuck"): stuck, say("Playing"): playing}
    return groups | {
        say("Gave a game up"): [s.who for s in students if s.progress is Progress.FORFEITED],
        say("Finished"): [s.who for s in students if s.progress is Progress.FINISHED],
    }


def _pages(groups: dict[str, list[Entrant]], room: int) -> Iterator[str]:
    """Every name, on as many pages as that takes."""
    everyone = list({who.player_id: who for group in groups.values() for who in group}.values())
    shown = {
        who.player_id: escaped(name) if who.name else mention(who.player_id)
        for who, name in zip(everyone, told_apart(everyone), strict=True)
    }
    page = ""
    for label, group in groups.items():
        head = f"\n\n**{label} ({len(group)})**\n"
        for nth, name in enumerate(shown[who.player_id] for who in group):
            lead = ", " if nth else head
            if len(page + lead + name) > room:
                yield page.strip()
                page, lead = "", head
            page += lead + name
    yield page.strip()
