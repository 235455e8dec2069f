"""What the teacher's report says of a round's programs, and the files that hold them."""

import re
from collections import defaultdict

from guessbot.chat.core.archives import Streams
from guessbot.engine.programs.findings import State
from guessbot.service.classes.results import Results, Student, alphabetical
from guessbot.storage.records import Entrant
from guessbot.wording.language import Language
from guessbot.wording.layout import paragraphs
from guessbot.wording.programs import findings


def count(say: Language, results: Results) -> str:
    return say(
        "Handed in: **{handed_in}** of {joined}",
        handed_in=len(results.findings),
        joined=len(results.students),
    )


def groups(say: Language, results: Results) -> dict[str, list[Entrant]]:
    """By their best program. Those who need the teacher come first."""
    found: defaultdict[str, list[Entrant]] = defaultdict(list)
    for student in sorted(results.students, key=lambda s: (s.grade.completed, not s.program)):
        found[_group(say, student)].append(student.who)
    return found


def _group(say: Language, student: Student) -> str:
    found = student.program and student.program.findings
    if not found:
        return say("Nothing handed in")
    if found.mark is None:
        return say("No mark: please read these yourself")
    if State.UNDECIDED in found.checks.values() and student.grade.completed:
        return say("Passes, if its hints are the right way round: please check")
    if found.symptom is None:
        return say("Passes")
    symptom = findings.label(say, found.symptom)
    if student.grade.completed:
        return say("Passes: {symptom}", symptom=symptom)
    return say("Stuck: {symptom}", symptom=symptom)


def files(say: Language, results: Results) -> Streams:
    """Each student's best program, and its findings."""
    made: dict[str, list[bytes]] = {}
    for student in results.students:
        if (program := student.program) and program.findings:
            name, who = _file_name(student.who), f"{student.who.name} ({student.who.username})"
            text = paragraphs(who, findings.plain_text(say, program.findings))
            made[f"{name}.py"] = [program.source.encode(), b"\n"]
            made[f"{name}.txt"] = [text.encode(), b"\n"]
    return made


def _file_name(who: Entrant) -> str:
    """Plain letters, safe on any system. The id keeps it apart from every other name."""
    words = re.findall("[a-z0-9]+", alphabetical(who)[0]) or re.findall("[a-z0-9]+", who.username)
    return "_".join([*words, str(who.player_id)])
