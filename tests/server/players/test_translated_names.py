"""Generated names in every catalogue."""

from collections import Counter

import polib
import pytest

from saratoga._platform.errors import BadMessage
from saratoga._platform.settings import Settings
from saratoga._players.names.filter import NameFilter
from saratoga._players.names.generated import BOTS, CREATURES, MOODS
from tests.support.translated_names import CATALOGUES, bot_names, name_words, translated_names

NAMES = NameFilter(Settings(""))


def fault(name):
    try:
        return NAMES.of_player(name) != name and "It would not be stored as it is written."
    except BadMessage as error:
        return str(error)


@pytest.mark.parametrize("language", sorted(CATALOGUES))
def test_every_generated_name_is_distinct_and_may_be_taken(language):
    moods, creatures, _ = name_words(language)
    assert (len(moods), len(creatures)) == (len(MOODS), len(CREATURES))
    names = Counter(translated_names(language).values())
    assert [name for name, count in names.items() if count > 1] == []
    assert {name: why for name in names if (why := fault(name))} == {}


@pytest.mark.parametrize("language", sorted(CATALOGUES))
def test_nobody_poses_as_a_deleted_player_or_the_daily_cup(language):
    catalogue = polib.pofile(str(CATALOGUES[language]))
    assert "taken for this site" in fault(catalogue.find("Deleted player").msgstr)
    with pytest.raises(BadMessage, match="taken for this site"):
        NAMES.of_event(catalogue.find("Daily cup").msgstr, 60)


@pytest.mark.parametrize("language", sorted(CATALOGUES))
def test_every_bot_has_a_name_of_its_own(language):
    names = [name.replace("_", " ") for name in bot_names(language)]
    assert len(names) == len(set(names)) == len(BOTS)
    assert {name: why for name in names if (why := fault(name))} == {}
