"""A page can word a hint's reason and an illegal move again, from a key and values."""

import json
import pickle
import re
from importlib.resources import files

import pytest

from saratoga_engine import GAMES, Game, MoveError, hint, phrase


@pytest.mark.parametrize("name", GAMES)
def test_a_hints_key_names_its_template_and_its_values_are_faces(name):
    game = Game(name, 1)
    for _ in range(6):
        advice = pickle.loads(pickle.dumps(hint(game.seen())))  # As from the solver's process.
        template = re.sub(r"\w+[♣♦♥♠]", "{card}", advice.reason)
        assert advice.key == phrase(template).key
        assert template.format(**advice.values) == advice.reason
        if advice.move is None:
            break
        game.play(advice.move)


def test_an_illegal_move_names_the_sentence_that_the_page_has():
    sentences = json.loads((files("saratoga_engine") / "refusals.json").read_bytes())
    with pytest.raises(MoveError, match=r"^That foundation needs the A♦ next$") as raised:
        Game("freecell", 31).play("TD-F")
    assert raised.value.words.key == phrase(sentences["foundation_needs"]).key
    assert raised.value.words.values == {"card": "A♦"}
