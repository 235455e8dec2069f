"""What the teacher's report says of a round's programs, and the files that hold them."""

import re
from collections import defaultdict
from collections.abc import Iterator

from guessbot.chat.core.archives import Streams
from guessbot.chat.core.cards import cut
from guessbot.engine.programs.findings import State
from guessbot.engine.span import DEFAULT_SPAN
from guessbot.sandbox.reading import fingerprint
from guessbot.sandbox.source import OTHER_FORMATS
from guessbot.service.classes.results import Results, Student, alphabetical
from guessbot.storage.records import Entrant, Program
from guessbot.wording.language import Language
from guessbot.wording.layout import escaped, paragraphs, told_apart
from guessbot.wording.programs import findings
from guessbot.wording.watching import listing

ALIKE_ROOM = 500


def count(say: Language, results: Results) -> str:
    return say(
        "Handed in: **{handed_in}** of {joined} · Passed: **{passed}**",
        handed_in=len(results.findings),
        joined=len(results.students),
        passed=sum(student.who.finished for student in results.students),
    )


def groups(say: Language, results: Results) -> dict[str, list[Entrant]]:
    """By their latest program. Those who need the teacher come first."""
    found: defaultdict[str, list[Entrant]] = defaultdict(list)
    in_order = sorted(results.students, key=lambda s: (s.latest_passes, not s.latest))
    for student in in_order:
        for group in _groups(say, student):
            found[group].append(student.who)
    return found


def _groups(say: Language, student: Student) -> Iterator[str]:
    found, is_marked = student.latest and student.latest.findings, student.who.mark is not None
    if not found:
        yield say("Nothing handed in")
    elif found.mark is None:
        yield say("Marked by you") if is_marked else say("Not judged: please read these yourself")
    elif found.symptom and not found.passes:
        yield say("Stuck: {symptom}", symptom=findings.label(say, found.symptom))
    else:
        yield say("Passes")
    undecided = found and findings.checks_that_are(say, State.UNDECIDED, found)
    if undecided and not is_marked:
        yield say("Please check {checks} yourself", checks=undecided)


def alike(say: Language, results: Results) -> str | None:
    """Those whose best programs differ only in comments and spacing."""
    sets: defaultdict[str | None, list[str]] = defaultdict(list)
    shown = told_apart([student.who for student in results.students])
    for student, name in zip(results.students, shown, strict=True):
        if student.program and student.program.mark:
            sets[fingerprint(student.program.source)].append(escaped(name))
    listings = {fingerprint(listing(span)) for span in (DEFAULT_SPAN, results.round.span)}
    for own in listings & sets.keys():
        sets[own].append(say("my own listing"))
    same = " · ".join(" = ".join(names) for key, names in sets.items() if key and len(names) > 1)
    return same and say(
        "The same code (short programs often are): {names}", names=cut(same, ALIKE_ROOM)
    )


def files(say: Language, results: Results) -> Streams:
    """Each student's best program and their latest, with the findings."""
    made: dict[str, list[bytes]] = {}
    for student in results.students:
        for program, which in ((student.program, ""), (student.latest, ".latest")):
            if program and program.findings and not (which and program is student.program):
                name, who = file_name(student.who, program, which), student.who
                text = paragraphs(
                    f"{who.name} ({who.username})", findings.plain_text(say, program.findings)
                )
                made[name] = [program.source.encode(), b"\n"]
                made[name.rpartition(".")[0] + ".txt"] = [text.encode(), b"\n"]
    return made


def file_name(who: Entrant, program: Program, which: str = "") -> str:
    """Plain letters, safe on any system. The id keeps it apart from every other name."""
    words = re.findall("[a-z0-9]+", alphabetical(who)[0]) or re.findall("[a-z0-9]+", who.username)
    symptom = program.findings and program.findings.symptom
    other = symptom and OTHER_FORMATS.get(symptom)
    return "_".join([*words, str(who.player_id)]) + f"{which}.{other[0] if other else 'py'}"
