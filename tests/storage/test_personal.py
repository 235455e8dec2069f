"""A new column is personal until somebody says here that it is not."""

from sqlalchemy import Boolean, Double

from guessbot.storage.personal import PEOPLE, event_of
from guessbot.storage.tables import OnDelete, metadata

# Numbers and text that are no person's id and no person's name, in whichever table.
IMPERSONAL = """
    id event_id guild_id channel_id message_id stale_ids request_id game_id
    kind mode status ending activity language period version nth repeat place
    low high left_low left_high secret salt number moves
    games guesses tries best_guesses finished waste race_wins cooldown prize verdicts
    twist strength try_limit day streak level stars questions parent_id placed
    last_cards.buttons programs.task programs.answers programs.source programs.findings
    runs.program_id runs.seed runs.replies runs.question
    entrants.hand_ins entrants.mark entrants.note
    allowance role_id passed_over waits.what
    daily_channel_id daily_language daily_since daily_posted
    shared_state.name shared_state.value
"""


def test_every_column_that_could_hold_a_person_is_accounted_for():
    handled = {column.table.c[name] for column, person in PEOPLE.items() for name in person.names}
    unknown = [
        str(column)
        for table in metadata.sorted_tables
        for column in table.c
        if not isinstance(column.type, Boolean | Double)
        and column not in handled | PEOPLE.keys()
        and not {column.name, str(column)} & set(IMPERSONAL.split())
    ]
    assert unknown == []


def test_every_table_that_holds_a_person_expires():
    for column in PEOPLE:
        event = event_of(column.table)
        assert "aged_by" in column.table.info or (event is not None and not event.nullable), column


def test_what_is_cleared_can_be_null_and_each_export_has_its_own_name():
    for column, person in PEOPLE.items():
        if person.on_delete is OnDelete.CLEAR:
            assert all(column.table.c[name].nullable for name in (column.name, *person.names))
    assert len({person.export_as for person in PEOPLE.values()}) == len(PEOPLE)
