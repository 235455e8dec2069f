"""What an event has posted, and what is due. Every change to that is made here.

An event has a board, edited while it lives, and then a result, posted once. Each has its own due
time, so that neither waits for the other.

- A change raises `version` and makes the board due. It stays due until that version is drawn.
- A board is never due within `EDIT_INTERVAL` of `drawn_at`. A back-off moves `drawn_at` ahead, so
  no move can cut it short.
- Whoever takes on a job first puts its due time off a little. If they die, it falls due again.
- The result is due from the end until it is posted, or given up.
- Discord drops a repeated post only for some minutes. If a try may have got through before that,
  the result goes on the board instead.
- Reopening starts a new board and a new result. The old board is closed before it is forgotten.
"""

from dataclasses import dataclass, replace
from enum import Enum, auto

EDIT_INTERVAL = 2
CLAIM_SECONDS = 10
REPEAT_WITHIN = 120
ANY_TIME = 0


class Job(Enum):
    RESULT = auto()
    BOARD = auto()


@dataclass(frozen=True, slots=True)
class Posting:
    version: int = 0
    board_id: int | None = None
    old_board_id: int | None = None
    draw_at: float | None = None
    drawn_at: float | None = None
    announce_at: float | None = None
    result_id: int | None = None  # The message that shows the result, which may be the board.
    old_result_id: int | None = None  # One that no longer stands, and has yet to say so.
    tried_at: float | None = None  # Since then, the result may be out without our knowing.

    def is_due(self, job: Job, now: float) -> bool:
        due_at = self.announce_at if job is Job.RESULT else self.draw_at
        return due_at is not None and due_at <= now

    @property
    def result_is_on_board(self) -> bool:
        return self.result_id is not None and self.result_id == self.board_id

    def may_be_out(self, now: float) -> bool:
        return self.tried_at is not None and now > self.tried_at + REPEAT_WITHIN

    def belongs_on_board(self, now: float) -> bool:
        """With no board, twice is better than never. But a restore repeats nothing."""
        return self.may_be_out(now) and (self.board_id is not None or self.tried_at == ANY_TIME)

    def changed(self, now: float) -> "Posting":
        rested_at = (self.drawn_at or 0) + EDIT_INTERVAL
        return replace(self, version=self.version + 1, draw_at=max(now, rested_at))

    def ended(self, now: float) -> "Posting":
        """This alone cuts a back-off short, as an open board must not stand above a result."""
        rested = replace(self, drawn_at=self.drawn_at and min(self.drawn_at, now))
        return replace(rested.changed(now), announce_at=now)

    def reopened(self, draw_at: float) -> "Posting":
        """The old board lies above the result by now, where nobody would find it."""
        return Posting(
            self.version + 1,
            old_board_id=self.board_id or self.old_board_id,
            old_result_id=self.overruled().old_result_id,
            draw_at=draw_at,
        )

    def claimed(self, job: Job, now: float) -> "Posting":
        if job is Job.RESULT:
            return replace(self, announce_at=now + CLAIM_SECONDS)
        return replace(self, draw_at=now + CLAIM_SECONDS)

    def drawn(self, shown: "Posting", board_id: int | None, now: float) -> "Posting":
        """The board `board_id` now shows the event as it was at `shown`."""
        if self.board_id != shown.board_id:  # It was reopened meanwhile.
            return self
        draw_at = None if self.version == shown.version else now + EDIT_INTERVAL
        still_old = None if self.old_result_id == shown.old_result_id else self.old_result_id
        drawn = replace(self, board_id=board_id, old_board_id=None, old_result_id=still_old)
        if self.result_is_on_board:
            drawn = replace(drawn, result_id=board_id)
        return replace(drawn, draw_at=draw_at, drawn_at=now)

    def result_posted(self, result_id: int | None) -> "Posting":
        return replace(self, announce_at=None, result_id=result_id, tried_at=None)

    def tried(self, now: float) -> "Posting":
        return replace(self, tried_at=now) if self.tried_at is None else self

    def in_doubt(self) -> "Posting":
        """Its result may have been posted at any time."""
        return replace(self, tried_at=ANY_TIME)

    def result_put_on_board(self, now: float) -> "Posting":
        return self.result_posted(self.board_id).changed(now)

    def overruled(self) -> "Posting":
        """Another result will follow. The board's next drawing marks a posted one as void."""
        posted = None if self.result_is_on_board else self.result_id
        return replace(self.result_posted(None), old_result_id=posted or self.old_result_id)

    def abandoned(self) -> "Posting":
        return replace(self, draw_at=None, announce_at=None)

    def put_off(self, job: Job, until: float | None) -> "Posting":
        """None gives the job up."""
        if job is Job.RESULT:
            return replace(self, announce_at=self.announce_at and until)
        return replace(self, draw_at=until, drawn_at=until and until - EDIT_INTERVAL)
