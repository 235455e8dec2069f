"""Runs by hand, shared programs, checks with four states, and a teacher's own marks."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("programs", sa.Column("shared_as", sa.Text()))
    op.create_table(
        "runs",
        sa.Column("player_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column(
            "program_id", sa.BigInteger(), sa.ForeignKey("programs.request_id", ondelete="CASCADE")
        ),
        sa.Column("seed", sa.BigInteger(), nullable=False),
        sa.Column("sees_inside", sa.Boolean(), nullable=False),
        sa.Column("replies", sa.Text(), nullable=False),
        sa.Column("question", sa.Text(), nullable=False),
        sa.Column("touched_at", sa.Double(), nullable=False),
    )
    op.create_index("runs_by_program", "runs", ["program_id"])
    op.create_index("runs_by_age", "runs", ["touched_at"])
    op.execute("""UPDATE programs SET answers = 'null' WHERE answers = '["h", "l", "c"]'""")
    _checks()
    op.add_column(
        "entrants", sa.Column("hand_ins", sa.Integer(), nullable=False, server_default="0")
    )
    op.add_column("entrants", sa.Column("mark", sa.Integer()))
    op.add_column("entrants", sa.Column("note", sa.Text()))
    op.execute(
        "UPDATE entrants SET hand_ins = (SELECT count(*) FROM programs AS p"
        " WHERE p.event_id = entrants.event_id AND p.player_id = entrants.player_id)"
        " WHERE event_id IN (SELECT event_id FROM programs)"
    )
    op.execute("UPDATE events SET placed = NULL WHERE ended_at IS NULL")


def _checks() -> None:
    db, save = op.get_bind(), sa.text("UPDATE programs SET findings = :new WHERE request_id = :id")
    judged = sa.text("SELECT request_id, findings FROM programs WHERE findings IS NOT NULL")
    for program_id, stored in db.execute(judged).all():
        found = json.loads(stored)
        found["ruling"] = found.pop("outcome")
        passed, unread, found["checks"] = found.pop("passed"), found.pop("hints_unread"), {}
        if found["assignment"]["task"] == "game" and found["mark"] is not None:
            checks = "range", "hints", "ending", "count", "verdicts"
            found["checks"] = {each: "passed" if each in passed else "failed" for each in checks}
            found["checks"] |= {"hints": "undecided"} if unread else {}
        if found["symptom"] in ("same_verdict", "split_verdict"):
            found |= {"symptom": "wrong_message", "numbers": found["numbers"][-1:]}
        db.execute(save, {"new": json.dumps(found), "id": program_id})
