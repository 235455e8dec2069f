"""Buttons already posted, and the metrics that count them, keep their meaning."""

import json

import pytest

from guessbot.chat import features  # noqa: F401  (It registers the handlers.)
from guessbot.chat.core import actions
from guessbot.chat.core.dispatch import ROUTES, route
from tests.released.write import HERE

# An id of each released shape, and its label in the metrics.
RELEASED = {
    "cancel": "cancel",
    "guess:7:1:2:-5:100": "open_guess",
    "guessed:1:2": "submit_guess",
    "quit:1:2": "press_give_up",
    "answer:1:2:h": "press_answer",
    "undo:1:2": "press_undo",
    "row:1:0:75:1:100:": "open_row",
    "row:1:1:75:1:100:h": "open_row",
    "wrote:1:2": "submit_row",
    "start:7:sneaky:1:100": "press_start",
    "show:1": "go_on",
    "over:1:2:think:1:10:": "start_over",
    "over:1:2:practice:1:10:4": "start_over",
    "review:1": "review",
    "page:1:7": "review_page",
    "step:7:1:100:73:2": "take_step",
    "learn:7:python": "turn_page",
    "join:1": "join",
    "forfeit:1:2": "ask_to_forfeit",
    "result:1": "my_result",
    "report:1": "press_report",
    "end:1": "end_round",
    "class:1:practice:1:100:3:600:False": "stop_race_and_start",
    "class:1:guess:1:100:3:600:True": "stop_race_and_start",
    "race:1:1:1000": "open_race_guess",
    "raced:1": "submit_race_guess",
    "reset": "confirm_reset",
    "export": "export",
    "delete": "ask_to_delete",
    "deleted": "delete",
}


@pytest.mark.parametrize("custom_id", RELEASED)
def test_a_released_id_keeps_its_value_and_its_label(custom_id):
    handler, action = route(custom_id)
    assert action.custom_id.startswith(custom_id) and handler.__name__ == RELEASED[custom_id]


@pytest.mark.parametrize("posted", sorted(HERE.glob("*.json")), ids=lambda path: path.stem)
def test_every_button_of_a_released_database_is_understood(posted):
    ids = [each for card in json.loads(posted.read_text()).values() for each in card.values()]
    assert ids and all(route(each)[1].custom_id.startswith(each) for each in ids)


@pytest.mark.parametrize("custom_id", ["", "quit", "quit:1", "quit:1:2:3", "answer:1:2:x", "nope"])
def test_a_malformed_id_is_not_ours(custom_id):
    assert route(custom_id) is None


def test_every_action_has_a_name_of_its_own_and_a_handler():
    defined = {
        each
        for each in vars(actions).values()
        if isinstance(each, type) and getattr(each, "name", "")
    }
    assert defined == {action for action, _handler in ROUTES.values()}
