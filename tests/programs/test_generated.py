"""None is wrongly blamed or passed. GENERATED=1000 tries more than the suite has time for."""

import os
from random import Random

import pytest

from tests.programs.generated import a_game, a_guesser
from tests.programs.samples import failed_checks, game, guesser


@pytest.mark.parametrize("seed", range(int(os.environ.get("GENERATED", "40"))))
@pytest.mark.parametrize(("made", "judged"), [(a_guesser, guesser), (a_game, game)])
def test_the_verdict_is_the_one_that_it_was_made_to_have(made, judged, seed):
    program, failed = made(Random(seed))
    findings = judged(program)
    assert findings.ruling == ("failed" if failed else "passed"), (findings.symptom, program)
    assert failed_checks(findings)[:1] == [failed][: bool(failed)], (findings.symptom, program)
