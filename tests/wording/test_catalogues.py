import ast
import re
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

import guessbot
from guessbot.engine.refusals import Refused
from guessbot.wording.durations import _UNITS, read_duration
from guessbot.wording.language import CATALOGUES, LANGUAGES, language
from guessbot.wording.lessons import Topic, lesson
from guessbot.wording.thinking import ANSWERS
from guessbot.wording.words import _ANSWER_WORDS, _SYNONYMS, meanings, read_answer

# Where the code puts a message, and the most that Discord takes there.
LIMITS = {"button": 80, "start_button": 80, "Field": 45, "Form": 45, "Card": 256, "Passage": 256}


def calls():
    for path in Path(guessbot.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call):
                yield getattr(node.func, "id", None) or getattr(node.func, "attr", None), node.args


def messages_in_the_code():
    """Read afresh, so that a message which the extractor misses is caught too."""
    for name, arguments in calls():
        if name in (
            "say",
            "_",
            "Refused",
            *(each.__name__ for each in Refused.__subclasses__()),
        ) and isinstance(arguments[0], ast.Constant):
            yield arguments[0].value
        elif name == "plural":
            yield arguments[0].value, arguments[1].value


def catalogue(code):
    with CATALOGUES[code].open("rb") as file:
        return [message for message in read_po(file, abort_invalid=True) if message.id]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


@pytest.mark.parametrize("code", CATALOGUES)
def test_every_message_is_translated_and_none_is_left_over(code):
    translated = {m.id for m in catalogue(code) if all(forms(m.string)) and not m.fuzzy}
    assert translated == set(messages_in_the_code())


@pytest.mark.parametrize("code", CATALOGUES)
def test_fields_code_and_emphasis_match(code):
    def skeleton(text):
        return set(re.findall(r"\{.*?\}|[{}]|`.*?`", text)), text.count("**") % 2

    for message in catalogue(code):
        for translation in forms(message.string):
            assert skeleton(translation) == skeleton(forms(message.id)[-1]), translation


@pytest.mark.parametrize("code", LANGUAGES)
def test_labels_titles_and_lessons_fit_discords_limits(code):
    say, checked = language(code), 0
    for name, arguments in calls():
        label = arguments[name == "Field"] if name in LIMITS and arguments else None
        if isinstance(label, ast.Call) and isinstance(label.args[0], ast.Constant):
            assert len(say(label.args[0].value)) <= LIMITS[name], label.args[0].value
            checked += 1
    assert checked > 40
    assert all(len(lesson(say, topic).body) < 1800 for topic in Topic)


@pytest.mark.parametrize("code", LANGUAGES)
def test_typed_words_mean_the_same_in_every_language(code):
    say = language(code)
    for hint, words in _ANSWER_WORDS.items():
        for word in [hint.value, say(ANSWERS[hint]), *say(words).split(",")]:
            assert read_answer(word) is hint, word
    for name, words in _SYNONYMS.items():
        assert all(name in meanings(word) for word in say(words).split(",")), name
    for seconds, words in _UNITS.items():
        assert {read_duration(f"1{word}") for word in say(words).split(",")} == {seconds}


def test_regional_and_unknown_languages():
    numbers = [
        language(code).number(1234567) for code in ("es-ES", "es-419", "de", "fr", "ja", "en-GB")
    ]
    assert numbers == [
        "1.234.567",
        "1,234,567",
        "1.234.567",
        "1\u202f234\u202f567",
        *["1,234,567"] * 2,
    ]
    assert language("es-419")("Too High!") == language("es-ES")("Too High!") != "Too High!"
    assert language("ja")("Too High!") == "Too High!"
