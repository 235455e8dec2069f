"""The gradebook's card and its workbook."""

import re
from datetime import UTC, datetime
from fractions import Fraction
from io import BytesIO
from statistics import mean

from guessbot.chat.classes.student_cards import round_sort
from guessbot.chat.core.call import InteractionCall
from guessbot.chat.core.cards import Attachment, Card, Colour
from guessbot.chat.core.permissions import missing_permissions
from guessbot.chat.core.refusals import explain
from guessbot.service.classes.gradebook import NEEDS_HELP_BELOW, Gradebook
from guessbot.storage.records import Round
from guessbot.wording.language import Language, whole_percent
from guessbot.wording.layout import escaped, lines, names, paragraphs, told_apart

ROUNDS_SHOWN, IMPROVED_SHOWN, NAMES_ROOM = 12, 3, 600


def gradebook(call: InteractionCall, book: Gradebook) -> Card:
    say, everyone = call.say, [record.who for record in book.records]
    shown = dict(zip(everyone, told_apart(everyone), strict=True))
    means = [_mean_line(say, book, round) for round in book.rounds[-ROUNDS_SHOWN:]]
    improved = [
        f"{escaped(shown[record.who])} +{_points(record.change)}"
        for record in book.improved[:IMPROVED_SHOWN]
    ]
    in_need = names(say, [shown[record.who] for record in book.in_need], NAMES_ROOM)
    low = say("**Needs help** (mean under {mark})", mark=NEEDS_HELP_BELOW)
    missed = names(say, [f"{shown[r.who]} ({r.missed})" for r in book.absentees], NAMES_ROOM)
    unread = [f"{shown[r.who]} ({_numbers(r.to_read)})" for r in book.records if r.to_read]
    by_hand = [f"{shown[r.who]} ({_numbers(r.by_hand)})" for r in book.records if r.by_hand]
    body = paragraphs(
        lines(say("**The class's mean mark**"), *means),
        lines(say("**Improved most**"), *improved) if improved else None,
        lines(low, in_need or say("Nobody.")),
        lines(say("**Missed rounds** (not in their mean)"), missed) if missed else None,
        lines(say("**Programs for you to mark**"), names(say, unread, NAMES_ROOM))
        if unread
        else None,
        lines(say("**Marks set by hand**"), names(say, by_hand, NAMES_ROOM)) if by_hand else None,
    )
    card = Card(say("Gradebook"), body, colour=Colour.QUIET)
    if call.can_attach:
        card.files = [Attachment(_file_name(call), _workbook(say, book))]
    else:
        card.body = paragraphs(body, explain(say, missing_permissions(say, ["attach_files"])))
    return card


def _mean_line(say: Language, book: Gradebook, round: Round) -> str:
    marks = book.marks_in(round)
    count = say.plural("{n} student", "{n} students", len(marks))
    return f"{escaped(_label(say, round))}: **{_points(mean(marks)) if marks else '–'}** · {count}"


def _label(say: Language, round: Round) -> str:
    day = say.date(datetime.fromtimestamp(round.starts_at, UTC))
    label = f"#{round.number} {day} {round_sort(say, round)}"
    return label if round.over else say("{round} (open)", round=label)


def _numbers(rounds: list[Round]) -> str:
    return " ".join(f"#{round.number}" for round in rounds)


def _points(share: Fraction | None) -> int | None:
    if share is None:
        return None
    return whole_percent(share) if share >= 0 else -whole_percent(-share)


def _file_name(call: InteractionCall) -> str:
    channel = re.findall(r"\w+", getattr(call.interaction.channel, "name", ""))
    day = datetime.fromtimestamp(call.actor.now, UTC)
    return "-".join(["gradebook", *channel, f"{day:%Y-%m-%d}.xlsx"])


def _workbook(say: Language, book: Gradebook) -> bytes:
    from xlsxwriter import Workbook  # Few processes ever need its memory.

    data = BytesIO()
    with Workbook(data, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet(say("Gradebook"))
        head = workbook.add_format({"bold": True, "text_wrap": True, "valign": "top"})
        text = workbook.add_format({"num_format": "@"})
        heads = [
            *(say("Name"), say("Username"), say("Discord id")),
            *(_label(say, round) for round in book.rounds),
            *(say("Rounds played"), say("Rounds set"), say("Mean"), say("Change")),
            say("Set by hand"),
        ]
        for column, words in enumerate(heads):
            sheet.write_string(0, column, words, head)
        for row, record in enumerate(book.records, 1):
            who = record.who.name, record.who.username, str(record.who.player_id)
            marks = [_points(record.marks.get(round)) for round in book.rounds]
            counts = len(record.marks), len(book.rounds)
            numbers = [*marks, *counts, _points(record.mean), _points(record.change)]
            sheet.write_string(row, len(heads) - 1, _numbers(record.by_hand), text)
            for column, words in enumerate(who):
                sheet.write_string(row, column, words, text)
            sheet.write_row(row, len(who), numbers)
        sheet.set_column(0, 2, 22)
        sheet.set_column(3, len(heads) - 1, 11)
        sheet.set_row(0, 45)
        sheet.freeze_panes(1, 1)
        sheet.ignore_errors({"number_stored_as_text": "A1:C1048576"})
    return data.getvalue()
