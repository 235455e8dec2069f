"""Whatever a program is or prints, it gets an end, and findings that fit a card."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guessbot.chat.core.cards import BODY_LIMIT, Card, as_json
from guessbot.engine.bugs import Symptom
from guessbot.engine.programs import printed
from guessbot.engine.programs.findings import Findings, Ruling
from guessbot.engine.refusals import Refused
from guessbot.engine.span import LIMIT
from guessbot.sandbox.source import read_paste
from guessbot.wording.language import language
from guessbot.wording.programs import findings as words
from tests.programs.samples import GAME, GUESSER, changed, game, guesser

SCRAPS = ['"', "'", "”", "“", "\\", "```", " ", "\t", "\n", "#", "1", ",000", ".", "-", " to ", "٣"]
odd_text = st.lists(
    st.tuples(st.sampled_from(SCRAPS) | st.text(max_size=3), st.sampled_from([1, 1, 2, 400])),
    max_size=8,
).map(lambda parts: "".join(text * times for text, times in parts))
odd_values = odd_text.map(repr) | st.sampled_from(
    [
        *("f'{10**400:,}'", "f'{10**1200:,}'", "10**4000", "-10**17", "1e308", "float('nan')"),
        *("f'{10**17:,}.5'", "mid / 3", "[mid] * 500", "'1 - 10**99'", "chr(0) * 9", "'\\n' * 900"),
    ]
)
PLACES = [
    (guesser, "mid = 50\nwhile True: input({})"),
    (guesser, "mid = 50\nraise ValueError({})"),
    (guesser, changed(GUESSER, "    reply =", "    print({})\n    reply =")),
    (game, changed(GAME, "count = 0", "count = mid = 0", '"Too High"', "{}")),
    (game, changed(GAME, "count = 0", "count = mid = 0", '"Guesses:", count', "{}")),
]


@settings(max_examples=50)
@given(st.sampled_from(PLACES), odd_values)
def test_the_judge_ends_by_itself_with_findings_that_fit(place, value):
    judged, program = place
    findings = judged(program.replace("{}", value))
    assert findings.symptom not in (Symptom.JUDGE_FAILED, Symptom.OUT_OF_TIME)
    assert Findings.from_json(json.loads(json.dumps(findings.to_json()))) == findings
    assert len(words.body(language("fr"), findings)) < BODY_LIMIT


@given(odd_text)
def test_the_readers_take_any_text(text):
    with suppress(Refused):
        assert read_paste(text).strip()
    assert all(abs(number) < LIMIT**3 for number in printed.numbers(text))
    assert all(span.low < span.high for span in printed.stated_ranges(text))


@pytest.mark.parametrize("guess", ["{10**400:,}", "{10**1200:,}", "{10**400}"])
def test_a_number_too_long_for_any_game_is_no_guess(guess):
    findings = guesser(f'while True: input(f"Is it {guess}? ")')
    assert (findings.ruling, findings.symptom) == (Ruling.NOT_JUDGED, Symptom.NO_GUESS)


def test_an_escaped_quote_opens_no_string():
    assert read_paste('\\"”' + "\npass") == '\\"”' + "\npass"


@pytest.mark.parametrize("embeds", [True, False])
def test_any_card_is_cut_to_discords_limits_and_closes_its_block(embeds):
    long = "9" * 9000
    message = as_json(Card(long[:300], f"```\n{long}\n```", [], long[:300], long), embeds=embeds)
    if embeds:
        (embed,) = message["embeds"]
        parts = embed["title"], embed["author"]["name"], embed["footer"]["text"]
        assert len(embed["title"]) <= 256 and 4000 < len(embed["description"]) <= 4096
        assert len("".join(parts) + embed["description"]) <= 6000
    text = message["content"] or embed["description"]
    assert text.endswith("…\n```") and len(message["content"] or "") <= 2000
