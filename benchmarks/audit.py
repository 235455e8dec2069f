"""Holding what a crowd was told against what the database and the channels hold."""

import json
from collections import Counter

from sqlalchemy import Connection, select

from benchmarks.crowd import Confirmed, Crowd
from benchmarks.stand_in import text_of
from guessbot import config
from guessbot.service.classes import results
from guessbot.storage import events, tables
from guessbot.storage.admin import migrating
from guessbot.storage.admin.opening import opened
from guessbot.storage.connecting import transaction
from guessbot.storage.records import Round
from guessbot.wording.language import whole_percent

RESULTS = (
    "We have a winner",
    "The giveaway has a winner",
    "Results",
    "Time's up",
    "Nobody entered",
)


def audit(crowd: Crowd, url: str, *, all_answered: bool = False) -> str:
    database, told = config.database_url(url), crowd.confirmed
    assert migrating.check(database) == "ready"
    with opened(database) as engine, transaction(engine, write=False) as db:
        _check_games(db, told, all_answered)
        _check_events(db, told)
    posts = crowd.discord.posts
    ends = Counter(p["channel_id"] for p in posts if p["embeds"][0]["title"] in RESULTS)
    assert max(ends.values(), default=0) <= 1, "a result was posted twice"
    days = Counter(
        post["embeds"][0]["author"]["name"] for post in posts if "Today's puzzle" in text_of(post)
    )
    assert max(days.values(), default=0) <= 1, "a daily post was made twice"
    return (
        f"{len(told.moves)} moves, {len(told.wins)} wins, {len(told.marks)} marks, "
        f"{len(told.streaks)} streaks, {len(told.entries)} giveaway entries and "
        f"{len(days)} daily posts, all stored once"
    )


def _check_games(db: Connection, told: Confirmed, all_answered: bool) -> None:
    games = db.execute(select(tables.games)).all()
    stored = Counter((game.id, guess) for game in games for guess, _hint in json.loads(game.moves))
    assert told.moves and not Counter(told.moves) - stored, "a confirmed move was lost"
    assert max(stored.values()) == 1, "a move was made twice"
    if all_answered:
        solo = {game.id for game in games if game.mode == "solo"}
        unanswered = [move for move in stored.keys() - told.moves if move[0] in solo]
        assert not unanswered, "a move was stored but never answered"
    assert told.streaks <= {(game.id, game.streak) for game in games}, "a streak was lost"
    won = {(game.player_id, game.day): game.streak for game in games if game.streak}
    for (player_id, day), streak in won.items():
        before = won.get((player_id, day - 1)) or won.get((player_id, day - 2), 0)
        assert streak == before + 1, "a streak was miscounted"


def _check_events(db: Connection, told: Confirmed) -> None:
    rows = db.execute(select(tables.events)).all()
    winners = {(row.channel_id, row.winner_id) for row in rows}
    assert set(told.wins) <= winners, "a confirmed winner was lost, or a contest had two"
    marks = {
        (round.channel_id, student.who.player_id, student.mark and whole_percent(student.mark))
        for round in map(events.from_row, rows)
        if isinstance(round, Round)
        for student in results.of_round(db, round).students
    }
    assert set(told.marks) <= marks, "a mark was lost"
    giveaways = {row.id: row.channel_id for row in rows if row.kind == "giveaway"}
    entries = [
        (giveaways[row.event_id], row.player_id, row.number)
        for row in db.execute(select(tables.contest_guesses))
        if row.event_id in giveaways
    ]
    assert set(told.entries) <= set(entries), "a giveaway entry was lost"
    assert len({entry[:2] for entry in entries}) == len(entries), "an entry was made twice"
