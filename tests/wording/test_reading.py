import pytest
from babel.numbers import format_decimal
from hypothesis import given
from hypothesis import strategies as st

from guessbot.engine.span import LIMIT, Hint
from guessbot.wording.durations import read_duration
from guessbot.wording.language import LANGUAGES, language
from guessbot.wording.reading import Cause, Unreadable, read_number
from guessbot.wording.words import read_answer, read_chat_guess

numbers = st.integers(-LIMIT, LIMIT)
READABLE = {
    50: [" 50 ", "\u200b50\u200e", "\ufeff50\r", "+50", "050", "50?", "50 !", "50.", "¿50?"],
    7: ["7.0", "7,0", "7.00", "٧", "७", "７", "\xa07"],
    -50: ["-50", "−50", "–50", "- 50", "\u200e-\u200e50"],
    0: ["0", "-0", "000", "0.0", "0.000"],
    1000: ["1,000", "1 000", "1.000", "1'000", "1’000", "1\u202f000", "١٬٠٠٠", "1,000.00"],
    1234567: ["1,234,567", "1.234.567", "12,34,567", "1.234.567,0", "1 234 567,00"],
}
UNREADABLE = {
    Cause.EMPTY: ["", "  "],
    Cause.NOT_WHOLE: ["7.5", "1,5", "0.500", "0,001", ".5", "1,000.5", "½", "1/2", "1,00001"],
    Cause.SEVERAL: ["5 6", "5, 6", "1 00", "1-100", "50\n60"],
    Cause.GROUPING: ["1,00,0", "1,000,00", "1,0000", "1000,000", "010,000", "1.2.3", "1,000 000"],
    Cause.NOT_A_NUMBER: ["5²", "①", "fifty", "1e3", "0x10", "--5", "5-", "5%", "?", "nan", "Ⅴ"],
    Cause.TOO_LONG: ["9" * 1000, "9" * 5000],
}


@pytest.mark.parametrize(("text", "value"), [(t, v) for v, ts in READABLE.items() for t in ts])
def test_what_people_type_is_read(text, value):
    assert read_number(text) == value


@pytest.mark.parametrize(("text", "cause"), [(t, c) for c, ts in UNREADABLE.items() for t in ts])
def test_what_is_not_one_whole_number_is_refused_with_its_cause(text, cause):
    with pytest.raises(Unreadable) as refused:
        read_number(text)
    assert refused.value.cause is cause


@given(numbers, st.sampled_from([*LANGUAGES, "es-419"]))
def test_whatever_the_bot_prints_it_reads_back(number, code):
    assert read_number(language(code).number(number)) == number


@given(numbers, st.sampled_from(["hi_IN", "fr", "sv", "ar_EG", "fa", "he", "pl", "pt"]))
def test_other_countries_formats_are_read(number, locale):
    assert read_number(format_decimal(number, locale=locale, numbering_system="default")) == number


@given(st.text() | st.text("0123456789 ,.-+'²٣"))
def test_any_text_is_refused_or_read_with_its_own_digits(text):
    try:
        number = read_number(text)
    except Unreadable:
        return
    typed = "".join(str(int(char)) for char in text if char.isdecimal())
    assert typed.strip("0") == str(abs(number)).strip("0")


@pytest.mark.parametrize(
    ("hint", "texts"),
    [
        (Hint.HIGHER, ["h", "H", " higher! ", "too low"]),
        (Hint.LOWER, ["l", "Lower", "Too High!"]),
        (Hint.CORRECT, ["c", "CORRECT.", "yes"]),
    ],
)
def test_answers(hint, texts):
    assert {read_answer(text) for text in texts} == {hint}


@pytest.mark.parametrize("text", ["high", "low", "no", "", "50"])
def test_an_answer_that_could_mean_either_is_refused(text):
    with pytest.raises(Unreadable):
        read_answer(text)


def test_durations():
    texts = ["10m", "10", "2 Hours", "3d", "1h30m", "1h 30 min", "45s"]
    assert [read_duration(text) for text in texts] == [600, 600, 7200, 259200, 5400, 5400, 45]


@pytest.mark.parametrize("text", ["", "soon", "1.500h", "-5m", "5x", "30s5", "5²m", "9" * 50 + "m"])
def test_unclear_durations_are_refused(text):
    with pytest.raises(Unreadable):
        read_duration(text)


@pytest.mark.parametrize(
    "text", ["1h30", "1.5 hours", "1,5h", "1h, 30m", "1 Std. 30 Min.", "1 hour and 30 minutes"]
)
def test_an_hour_and_a_half_as_people_type_it(text):
    assert read_duration(text) == 5400


def test_weeks_and_thousands():
    assert read_duration("1w") == read_duration("6d24") == 7 * 86400
    assert list(map(read_number, ("10k", "2.5K", "-1 k"))) == [10_000, 2500, -1000]


@pytest.mark.parametrize("text", ["**500**", "500 🤞", "is it 500?", "||500||", "500 <:a_b:1>"])
def test_a_guess_in_chat(text):
    assert read_chat_guess(text) == 500


@pytest.mark.parametrize("text", ["I had 500 once", "500 is wrong", "<@500>", "<:a:500>", "🎉"])
def test_talk_is_no_guess(text):
    with pytest.raises(Unreadable):
        read_chat_guess(text)
