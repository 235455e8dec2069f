"""What an event has posted, and what is due. Every change to that is made here.

An event has one current message, which is drawn from its state. An ending or a reopening posts a
new one. That takes the old one's place only once it is out, and then the old one is closed.

- Posting and editing each have their own due time, so that neither waits for the other.
- No edit is due within `EDIT_INTERVAL` of `drawn_at`. A back-off moves `drawn_at` ahead, so that
  no move can cut it short.
- Whoever takes on a job first puts its due time off a little. If they die, it falls due again.
"""

from dataclasses import dataclass, replace
from enum import Enum, auto

EDIT_INTERVAL = 2
CLAIM_SECONDS = 10
REPEAT_WITHIN = 120  # For about so long, Discord drops a post that is repeated.
ANY_TIME = 0  # When a restored copy's result may have been tried.


class Job(Enum):
    POST = auto()
    EDIT = auto()


@dataclass(frozen=True, slots=True)
class Posting:
    message_id: int | None = None
    stale_ids: tuple[int, ...] = ()  # What the next edit brings up to date, or closes.
    post_at: float | None = None
    edit_at: float | None = None
    drawn_at: float | None = None
    tried_at: float | None = None  # Since then, the result may be out without our knowing.
    version: int = 0  # Rises with each change, so that one made during a job is not missed.

    def due_at(self, job: Job) -> float | None:
        return self.post_at if job is Job.POST else self.edit_at

    def may_be_out(self, now: float) -> bool:
        return self.tried_at is not None and now > self.tried_at + REPEAT_WITHIN

    def put_off(self, job: Job, until: float | None) -> "Posting":
        return replace(self, post_at=until) if job is Job.POST else replace(self, edit_at=until)

    def changed(self, now: float) -> "Posting":
        return self._to_edit(self.message_id, now, self.version + 1)

    def renewed(self, now: float, edit_after: float) -> "Posting":
        """A new message is due. Only if that is slow to come is the old one edited first."""
        rested = replace(self, post_at=now, drawn_at=self.drawn_at and min(self.drawn_at, now))
        return rested.changed(now + edit_after)

    def posted(self, shown: "Posting", message_id: int, now: float) -> "Posting":
        """This new message shows the event as it was at `shown`."""
        replaced = self._to_edit(self.message_id, now, self.version)
        new = replace(replaced, message_id=message_id, drawn_at=now)
        return new if self.version == shown.version else new.changed(now)

    def edited(self, shown: "Posting", now: float) -> "Posting":
        """All that was stale at `shown` now shows the event as it was then."""
        is_same = (self.version, self.message_id) == (shown.version, shown.message_id)
        done = [each for each in shown.stale_ids if is_same or each != shown.message_id]
        stale = tuple(each for each in self.stale_ids if each not in done)
        edit_at = now + EDIT_INTERVAL if stale else None
        return replace(self, stale_ids=stale, edit_at=edit_at, drawn_at=now)

    def _to_edit(self, message_id: int | None, now: float, version: int) -> "Posting":
        if message_id is None:
            return replace(self, version=version)
        stale = tuple(dict.fromkeys([*self.stale_ids, message_id]))
        rested_at = max(now, (self.drawn_at or 0) + EDIT_INTERVAL)
        return replace(self, stale_ids=stale, edit_at=rested_at, version=version)
